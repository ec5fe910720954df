#include <fmt/core.h>

#include "throng/core/error.h"
#include "throng/io/tracks/track_files.h"
#include "throng/tracks/table/file_set.h"

namespace throng {

namespace fs = std::filesystem;

std::vector<fs::path> track_files_in(const fs::path& folder) {
    std::error_code ignored;
    if (fs::is_regular_file(folder / "tracks.h5", ignored)) return {folder / "tracks.h5"};
    std::vector<std::string> names;
    for (const std::string& name : session_files())
        if (fs::is_regular_file(folder / name, ignored)) names.push_back(name);
    if (fs::exists(folder / "checkpoint.throng", ignored) && names.empty()) return {};

    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
        if (entry.is_regular_file(ignored)) names.push_back(entry.path().filename().string());
    if (error)
        throw InputError(fmt::format("{}: cannot read it: {}", folder.string(), error.message()));
    std::vector<fs::path> files;
    for (const std::string& name : choose_track_files(std::move(names)))
        files.push_back(folder / name);
    return files;
}

std::unique_ptr<TrackSource> folder_tracks(const fs::path& folder,
                                           const std::vector<fs::path>& files,
                                           const TrackOptions& options) {
    std::vector<TrackFile> set;
    set.reserve(files.size());
    for (const fs::path& file : files)
        set.push_back({file.string(), [&file] { return pieces_of(stored_file(file)); }});
    return tracks_of_file_set(std::move(set), folder.string(), options, {scratch_file, open_npz});
}

}  // namespace throng
