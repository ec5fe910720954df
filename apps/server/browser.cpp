#include "server/browser.h"

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <thread>

#include "throng/io/files.h"
#include "throng/io/process.h"

namespace throng::server {
namespace {

namespace fs = std::filesystem;

/// mkdtemp lets only this user in.
fs::path make_private_folder() {
    // Ubuntu's browsers are snaps, which have a /tmp of their own, and read only the home folder.
    const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): nothing sets it
    const bool has_snaps = home != nullptr && fs::exists(fs::path(home) / "snap");
    std::string name = (has_snaps ? home : fs::temp_directory_path()) / "throng-studio-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
        throw std::system_error(errno, std::generic_category(), "cannot make " + name);
    return name;
}

}  // namespace

BrowserHandover::BrowserHandover(const std::string& address) : folder_(make_private_folder()) {
    try {
        const fs::path page = folder_ / "open.html";
        write_file(page, R"(<!doctype html><meta http-equiv="refresh" content="0; url=)" + address +
                             R"("><title>throng</title><a href=")" + address +
                             R"(">Open the studio</a>)");
        fs::permissions(page, fs::perms::owner_read | fs::perms::owner_write);
        // It may last as long as the browser, and longer than this program.
        std::thread([opener = std::make_shared<Process>("xdg-open", std::vector{page.string()})] {
            opener->finish();
        }).detach();
    } catch (...) {
        fs::remove_all(folder_);
        throw;
    }
}

BrowserHandover::~BrowserHandover() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

}  // namespace throng::server
