#include "throng/io/tracks/track_source.h"

#include <algorithm>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/io/files.h"
#include "throng/io/memory.h"
#include "throng/io/tracks/track_files.h"
#include "throng/tracks/table/file_set.h"
#include "throng/tracks/table/header_rows.h"
#include "throng/tracks/track_array.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view hdf5_signature = "\x89HDF";
constexpr std::string_view zip_signature = "PK\x03\x04";

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

std::string start_of(const StoredBytes& bytes) {
    std::string start(std::min<std::uint64_t>(bytes.size, 8), '\0');
    bytes.read(0, start.size(), start.data());
    return start;
}

std::unique_ptr<TrackSource> open_folder(const fs::path& folder, const TrackOptions& options) {
    const std::vector<fs::path> files = track_files_in(folder);
    if (files.empty() && is_file(folder / "checkpoint.throng"))
        throw InputError(folder.string() +
                         ": this run has no tracks.h5; run it again with --record 1");
    if (files.empty())
        throw InputError(folder.string() +
                         ": this folder holds no tracks; expected a .npz or .csv file for each "
                         "individual, a trajectories.h5, or a run's tracks.h5");
    return files.size() == 1 ? open_tracks(files[0], options)
                             : folder_tracks(folder, files, options);
}

/// A pipe cannot be read twice, so it is held.
StoredBytes stored_input(const fs::path& path) {
    if (is_file(path)) return stored_file(path);
    const auto bytes = std::make_shared<std::string>(read_file(path, usable_memory() / 2));
    return {bytes->size(), [bytes](std::uint64_t offset, std::size_t count, char* into) {
                bytes->copy(into, count, offset);
            }};
}

}  // namespace

std::unique_ptr<TrackSource> open_track_container(const std::string& path,
                                                  const TrackOptions& options) {
    if (is_folder(path)) return open_folder(path, options);
    if (!is_file(path)) return nullptr;
    const std::string start = start_of(stored_file(path));
    if (start.starts_with(hdf5_signature)) return hdf5_tracks(path, options);
    if (start.starts_with(zip_signature)) return npz_tracks(open_npz(path), options, scratch_file);
    return nullptr;
}

std::unique_ptr<TrackSource> open_tracks(const fs::path& path, const TrackOptions& options) {
    const std::string name = path.string();
    if (auto tracks = open_track_container(name, options)) return tracks;
    StoredBytes bytes = stored_input(path);
    if (start_of(bytes).starts_with(npy_signature))
        return array_tracks(track_array_of({std::move(bytes), name}), {name, "NumPy array"},
                            options);
    const std::string attributes = attributes_beside(name);
    return tracks_of_file_set({{name, [&bytes] { return pieces_of(bytes); }}}, name, options,
                              {scratch_file},
                              is_file(attributes) ? read_file(attributes, 1U << 26U) : "");
}

bool looks_like_tracks(const fs::path& path) {
    if (is_folder(path)) return !track_files_in(path).empty();
    if (!is_file(path)) return false;
    const std::string ending = lowercase(path.extension().string());
    const std::string start = start_of(stored_file(path));
    if (ending == ".txt" && table_has_positions(pieces_of(stored_file(path)), {})) return true;
    return ending == ".csv" || ending == ".tsv" || start.starts_with(npy_signature) ||
           start.starts_with(hdf5_signature) || start.starts_with(zip_signature);
}

std::unique_ptr<TrackSource> open_compared_tracks(const fs::path& path, const TrackOptions& options,
                                                  const TrackInfo& first,
                                                  const TrackOptions& first_options) {
    return compared_tracks([&](const TrackOptions& own) { return open_tracks(path, own); }, options,
                           first, first_options);
}

std::unique_ptr<TrackSource> tracks_of_array(const double* values,
                                             const std::array<std::size_t, 3>& shape,
                                             const std::string& name, const TrackOptions& options) {
    return array_tracks(track_array_of(values, shape), {name, "array"}, options);
}

}  // namespace throng
