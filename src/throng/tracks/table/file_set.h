#pragma once

// The files of a folder, whether on a disk or dropped on the studio.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "throng/tracks/rows/track_rows.h"

namespace throng {

struct TrackFile {
    std::string name;                  ///< for messages
    std::function<ByteSource()> open;  ///< from its start, as often as is needed
};

/// What a machine with a disk adds.
struct FileSetTools {
    ScratchMaker scratch;
    /// Adds the .npz of that name as one individual.
    std::function<void(const std::string&, std::uint32_t individual, TrackRows&)> read_archive;
    /// Whether that .npz has arrays of positions.
    std::function<bool(const std::string&)> archive_has_positions;
};

/// Where a session of idtracker.ai has its tracks, from its own folder or one within; best first.
const std::vector<std::string>& session_files();

/// Of a folder's files, by their paths within it, those that may hold its tracks, in order: that
/// of a session of idtracker.ai, else its .npz files, else its tables.
std::vector<std::string> choose_track_files(std::vector<std::string> names);

/// Where idtracker.ai tells the frame rate and the calibration of the table at this path; empty
/// for any other table.
std::string attributes_beside(const std::string& table);

/// One table of any layout, or several tables or .npz files with an individual each. `attributes`
/// is the content of attributes_beside(), if any. Throws InputError or Cancelled.
std::unique_ptr<TrackSource> tracks_of_file_set(std::vector<TrackFile> files,
                                                const std::string& folder,
                                                const TrackOptions& options,
                                                const FileSetTools& tools,
                                                std::string_view attributes = {});

}  // namespace throng
