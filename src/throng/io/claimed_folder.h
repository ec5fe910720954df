#pragma once

#include <filesystem>
#include <span>
#include <string>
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

/// Those of `names` that the folder has, even as a link that leads nowhere.
std::vector<std::string> files_among(const std::filesystem::path& folder,
                                     std::span<const char* const> names);

/// Throws InputError unless `found`, the files of earlier results, is empty.
void require_no_results(const std::filesystem::path& folder, const std::vector<std::string>& found);

}  // namespace throng
