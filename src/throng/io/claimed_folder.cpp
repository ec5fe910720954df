#include "throng/io/claimed_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "throng/core/error.h"
#include "throng/io/files.h"

namespace throng {

namespace fs = std::filesystem;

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
    descriptor_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ < 0) fail_to_write(path_, errno);
    // Any other error means a file system without locks, where the run can still go ahead.
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        made_.clear();
        throw InputError(path_.string() +
                         ": another run is writing into this folder; wait, or choose another");
    }
}

void ClaimedFolder::release() {
    // rmdir leaves a folder that holds anything.
    for (; !made_.empty(); made_.pop_back()) rmdir(made_.back().c_str());
    if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace throng
