#pragma once

#include <filesystem>
#include <vector>

namespace throng {

/// A folder that no other throng process writes into while this object lives. It is made if it is
/// missing, and removed again if it is left empty.
class ClaimedFolder {
public:
    /// Throws InputError if the folder cannot be made or is claimed already.
    explicit ClaimedFolder(std::filesystem::path path);
    ~ClaimedFolder();
    ClaimedFolder(const ClaimedFolder&) = delete;
    ClaimedFolder& operator=(const ClaimedFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    void make(const std::filesystem::path& folder);
    void lock();
    void release();

    std::filesystem::path path_;
    std::vector<std::filesystem::path> made_;  // outermost first
    int descriptor_ = -1;                      // of the lock file
};

}  // namespace throng
