#pragma once

// What the readers of the several kinds of tracks share.

#include <filesystem>
#include <memory>

#include "throng/formats/text_file.h"
#include "throng/tracks/npy.h"
#include "throng/tracks/rows/track_rows.h"

namespace throng {

/// A regular file, which stays open while a copy of the result lives. Throws InputError.
StoredBytes stored_file(const std::filesystem::path& path);

ByteSource pieces_of(StoredBytes bytes);

/// A file in the temporary folder that is made at the first use, and never has a name for long.
std::unique_ptr<Scratch> scratch_file();

std::unique_ptr<TrackSource> hdf5_tracks(const std::filesystem::path& path,
                                         const TrackOptions& options);

std::unique_ptr<TrackSource> npz_tracks(const std::filesystem::path& path,
                                        const TrackOptions& options);

/// Adds a .npz with an array for each column, as TRex writes one for each individual.
void read_npz_individual(const std::filesystem::path& path, const TrackOptions& options,
                         std::uint32_t individual, TrackRows& rows);

/// Whether it is such a .npz. Throws InputError if it is damaged.
bool npz_has_positions(const std::filesystem::path& path, const TrackOptions& options);

/// The files with a folder's tracks, by name: that of a run or of a session of idtracker.ai, else
/// its .npz files, else its tables.
std::vector<std::filesystem::path> track_files_in(const std::filesystem::path& folder);

/// `files` are several of those.
std::unique_ptr<TrackSource> folder_tracks(const std::filesystem::path& folder,
                                           const std::vector<std::filesystem::path>& files,
                                           const TrackOptions& options);

}  // namespace throng
