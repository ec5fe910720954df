#pragma once

#include <filesystem>
#include <string>

namespace throng::server {

/// Opens an address in the user's browser, with xdg-open. Every user of the machine can read a
/// program's arguments, so the browser gets a private file that leads there.
class BrowserHandover {
public:
    /// Throws std::runtime_error if it cannot. The address must need no escaping in HTML.
    explicit BrowserHandover(const std::string& address);
    ~BrowserHandover();
    BrowserHandover(const BrowserHandover&) = delete;
    BrowserHandover& operator=(const BrowserHandover&) = delete;

private:
    std::filesystem::path folder_;
};

}  // namespace throng::server
