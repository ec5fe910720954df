#pragma once

// The files of a folder, whether on a disk or dropped on the studio.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "throng/tracks/npz.h"

namespace throng {

struct TrackFile {
    std::string name;                  ///< for messages
    std::function<ByteSource()> open;  ///< from its start, as often as is needed
};

struct FileSetTools {
    ScratchMaker scratch;  ///< empty without a disk
    std::function<NpzArchive(const std::string& name)> open_archive;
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
