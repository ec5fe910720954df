#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

class ProgramMissing : public std::runtime_error {
public:
    explicit ProgramMissing(const std::string& name)
        : std::runtime_error(name + " is not on PATH") {}
};

/// A program from PATH, started without a shell. It gets no Ctrl-C of ours, which would look like
/// its failure. The destructor kills it if need be.
class Process {
public:
    /// Throws ProgramMissing, or another std::runtime_error.
    Process(const std::string& name, const std::vector<std::string>& arguments);
    ~Process();

    /// To its standard input. False if it no longer reads.
    bool write(std::string_view bytes);

    /// Ends its input and waits for it. Returns nothing if it has succeeded, and else how it ended,
    /// with the start of what it printed.
    std::string finish();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace throng
