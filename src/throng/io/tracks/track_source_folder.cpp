#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/io/tracks/track_files.h"
#include "throng/tracks/track_rows.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

bool is_archive(const fs::path& file) {
    return lowercase(file.extension().string()) == ".npz";
}

/// The numbers at the ends of the names, as in video_id3.npz, if the names differ only in those.
/// Else the names.
std::vector<std::string> labels_of(const std::vector<fs::path>& files, TrackInfo& info) {
    std::vector<std::string> names;
    std::vector<std::string> numbers;
    std::set<std::string> starts;
    for (const fs::path& file : files) {
        names.push_back(file.filename().string());
        const std::string stem = file.stem().string();
        const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
        numbers.push_back(stem.substr(digits));
        starts.insert(stem.substr(0, digits));
    }
    const std::set<std::string> different(numbers.begin(), numbers.end());
    if (different.size() == files.size() && !different.contains("") && starts.size() == 1)
        return numbers;
    if (starts.size() > 1)
        info.notes.push_back(fmt::format(
            "{}: the files {} and {} are taken as individuals of one recording; give each "
            "recording a folder of its own",
            info.name, excerpt(*starts.begin() + "..."), excerpt(*starts.rbegin() + "...")));
    return names;
}

/// TRex puts these beside the positions, and `throng measure --out` the last.
bool holds_other_data(const fs::path& file) {
    const std::string name = file.filename().string();
    for (const char* kind : {"_posture_", "_recognition_", "_statistics", "_tracklet_images",
                             "_visual_field_", "_heatmap_"})
        if (name.find(kind) != std::string::npos) return true;
    return name.starts_with('.') || name == "metrics.csv" || name == "metrics-compared.csv";
}

}  // namespace

std::vector<fs::path> track_files_in(const fs::path& folder) {
    std::error_code ignored;
    for (const char* name : {"tracks.h5", "trajectories.h5", "trajectories/trajectories.h5"})
        if (fs::is_regular_file(folder / name, ignored)) return {folder / name};
    if (fs::exists(folder / "checkpoint.throng", ignored)) return {};

    std::vector<fs::path> archives;
    std::vector<fs::path> tables;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (!entry.is_regular_file(ignored) || holds_other_data(entry.path())) continue;
        const std::string ending = lowercase(entry.path().extension().string());
        if (ending == ".npz") archives.push_back(entry.path());
        if (ending == ".csv" || ending == ".tsv") tables.push_back(entry.path());
    }
    if (error)
        throw InputError(fmt::format("{}: cannot read it: {}", folder.string(), error.message()));
    std::vector<fs::path> files = archives.empty() ? std::move(tables) : std::move(archives);
    std::sort(files.begin(), files.end());
    return files;
}

std::unique_ptr<TrackSource> folder_tracks(const fs::path& folder,
                                           const std::vector<fs::path>& files,
                                           const TrackOptions& options) {
    TrackRows rows(folder.string(), scratch_file());
    TrackInfo& info = rows.info;
    const std::vector<std::string> labels = labels_of(files, info);
    std::optional<TrackInfo> first;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (options.go_on && !options.go_on()) throw Cancelled();
        const std::string name = files[index].string();
        const std::uint32_t individual = rows.individual({"", labels[index]});
        rows.files.push_back(name);
        if (is_archive(files[index]))
            read_npz_individual(files[index], options, individual, rows);
        else
            read_track_table(pieces_of(stored_file(name)), name, options, individual, rows);
        if (!first) first = info;
        const auto is_same = [](const auto& a, const auto& b) {
            return a.first == b.first && lowercase(a.second) == lowercase(b.second);
        };
        if (!std::equal(info.columns.begin(), info.columns.end(), first->columns.begin(),
                        first->columns.end(), is_same))
            throw InputError(fmt::format(
                "{}: its columns are not those of {}; expected files of one kind in a folder", name,
                rows.files.front()));
    }
    std::set<std::string> told;
    std::erase_if(info.notes, [&](const std::string& note) { return !told.insert(note).second; });
    info.kind = fmt::format("folder of {} {}", files.size(),
                            is_archive(files.front()) ? ".npz files" : "tables");
    return tracks_of_rows(std::move(rows), options);
}

}  // namespace throng
