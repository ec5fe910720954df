#pragma once

// What the readers of the several kinds of tracks share.

#include <filesystem>
#include <memory>

#include "throng/formats/text_file.h"
#include "throng/tracks/npz.h"

namespace throng {

/// A regular file, which stays open while a copy of the result lives. Throws InputError.
StoredBytes stored_file(const std::filesystem::path& path);

ByteSource pieces_of(StoredBytes bytes);

/// A file in the temporary folder that is made at the first use, and never has a name for long.
std::unique_ptr<Scratch> scratch_file();

std::unique_ptr<TrackSource> hdf5_tracks(const std::filesystem::path& path,
                                         const TrackOptions& options);

/// Throws InputError.
NpzArchive open_npz(const std::string& path);

/// The files with a folder's tracks, by name: that of a run or of a session of idtracker.ai, else
/// its .npz files, else its tables.
std::vector<std::filesystem::path> track_files_in(const std::filesystem::path& folder);

/// `files` are several of those.
std::unique_ptr<TrackSource> folder_tracks(const std::filesystem::path& folder,
                                           const std::vector<std::filesystem::path>& files,
                                           const TrackOptions& options);

}  // namespace throng
