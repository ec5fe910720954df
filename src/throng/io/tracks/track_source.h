#pragma once

// TrackSource, TrackOptions and TrackInfo are in tracks/tracks.h, which the browser has too.

#include <array>
#include <filesystem>
#include <memory>
#include <string>

#include "throng/tracks/tracks.h"

namespace throng {

// Each of these returns a source that is calibrated by `options`, or throws InputError or
// Cancelled.

/// A table, a .npy, a .npz, HDF5, a folder with a file for each individual, or a recorded run.
/// The content tells which. A pickled .npy is refused, and never executed.
std::unique_ptr<TrackSource> open_tracks(const std::filesystem::path& path,
                                         const TrackOptions& options);

/// The same for a folder, HDF5 or a .npz, which cannot be read from bytes; null for all else.
std::unique_ptr<TrackSource> open_track_container(const std::string& path,
                                                  const TrackOptions& options);

/// Whether `path` is what open_tracks() reads, and no scenario: for a command that takes both.
bool looks_like_tracks(const std::filesystem::path& path);

/// compared_tracks() of that path.
std::unique_ptr<TrackSource> open_compared_tracks(const std::filesystem::path& path,
                                                  const TrackOptions& options,
                                                  const TrackInfo& first,
                                                  const TrackOptions& first_options);

/// `values` has the `shape` frames × individuals × axes, in C order, and must outlive the source.
/// NaN or inf is a gap. To compare it with other tracks, call its match().
std::unique_ptr<TrackSource> tracks_of_array(const double* values,
                                             const std::array<std::size_t, 3>& shape,
                                             const std::string& name, const TrackOptions& options);

}  // namespace throng
