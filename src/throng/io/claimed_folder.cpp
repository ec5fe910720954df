#include "throng/io/claimed_folder.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/io/files.h"

namespace throng {

namespace fs = std::filesystem;

constexpr const char* lock_name = ".throng-lock";

ClaimedFolder::ClaimedFolder(fs::path path) : path_(std::move(path)) {
    if (path_.empty()) throw InputError("the name of the result folder is empty");
    try {
        fs::path folder;
        for (const fs::path& part : path_) make(folder /= part);
        lock();
    } catch (...) {
        release();
        throw;
    }
}

ClaimedFolder::~ClaimedFolder() {
    release();
}

void ClaimedFolder::make(const fs::path& folder) {
    std::error_code error;
    if (fs::is_directory(folder, error)) return;
    if (fs::create_directory(folder, error)) made_.push_back(folder);
    if (error == std::errc::file_exists)
        throw InputError(folder.string() + ": this is a file; results need a folder");
    if (error) fail_to_write(path_, error.value());
}

void ClaimedFolder::lock() {
    for (;;) {
        const int descriptor =
            open((path_ / lock_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor < 0) fail_to_write(path_, errno);
        const Locking locking = try_lock(descriptor);
        // On a file system without locks, the run can still go ahead.
        if (locking == Locking::taken || locking == Locking::unsupported) {
            descriptor_ = descriptor;
            return;
        }
        close(descriptor);
        if (locking == Locking::removed) continue;
        made_.clear();
        throw InputError(path_.string() +
                         ": another run is writing into this folder; wait, or choose another");
    }
}

void ClaimedFolder::release() {
    if (descriptor_ >= 0) {
        unlink((path_ / lock_name).c_str());
        close(descriptor_);
    }
    // rmdir leaves a folder that holds anything.
    for (; !made_.empty(); made_.pop_back()) rmdir(made_.back().c_str());
}

std::vector<std::string> files_among(const fs::path& folder, std::span<const char* const> names) {
    std::vector<std::string> found;
    std::error_code ignored;
    for (const char* name : names)
        if (fs::exists(fs::symlink_status(folder / name, ignored))) found.emplace_back(name);
    return found;
}

void require_no_results(const fs::path& folder, const std::vector<std::string>& found) {
    if (found.empty()) return;
    throw InputError(folder.string() + ": this folder already holds results (" +
                     join_words(found, "and") + "); choose another, or replace them with --force");
}

}  // namespace throng
