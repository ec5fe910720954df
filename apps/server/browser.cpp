#include "server/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "throng/io/files.h"

namespace throng::server {
namespace {

namespace fs = std::filesystem;

bool open_in_browser(const fs::path& page) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    // In a group of its own, the browser outlives a Ctrl-C.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    std::string program = "xdg-open";
    std::string argument = page;
    std::array<char*, 3> words{program.data(), argument.data(), nullptr};
    pid_t id = 0;
    const int error = posix_spawnp(&id, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error == 0) std::thread([id] { waitpid(id, nullptr, 0); }).detach();
    return error == 0;
}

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
        if (!open_in_browser(page)) throw std::runtime_error("xdg-open is missing");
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
