#pragma once

#include <array>
#include <memory>

#include "throng/tracks/npy.h"
#include "throng/tracks/tracks.h"

namespace throng {

/// Positions as frames × individuals × axes, wherever they are kept. Its maker has checked that
/// there is data behind the shape.
struct TrackArray {
    std::vector<std::uint64_t> shape;
    /// Gives whole frames in C order.
    std::function<void(std::uint64_t first, std::size_t frames, double* into)> read;
    /// It is best read in multiples of so many frames.
    std::uint64_t grain = 1;
};

/// `info` has the name, the kind, and what else the file tells. Throws InputError for another
/// shape.
std::unique_ptr<TrackSource> array_tracks(TrackArray array, TrackInfo info,
                                          const TrackOptions& options);

TrackArray track_array_of(NpyArray array);
/// `values` are in C order, and must outlive the result.
TrackArray track_array_of(const double* values, const std::array<std::size_t, 3>& shape);

}  // namespace throng
