#pragma once

#include <memory>

#include "throng/tracks/tracks.h"

namespace throng {

/// The tracks in a table or a .npy. `bytes` must outlive the source. Throws InputError.
std::unique_ptr<TrackSource> tracks_of_bytes(std::string_view bytes, const std::string& name,
                                             const TrackOptions& options);

}  // namespace throng
