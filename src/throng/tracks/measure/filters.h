#pragma once

// Tracks that are made of other tracks. Each rewinds its source, so those that share a source are
// read one after the other.

#include <memory>

#include "throng/tracks/tracks.h"

namespace throng {

/// By the frames' numbers, with both ends.
struct FrameRange {
    std::optional<std::int64_t> first;
    std::optional<std::int64_t> last;
};

/// Reads "100:400", "100:" or ":400". `option` names it in messages. Throws InputError.
FrameRange parse_frames(std::string_view text, std::string_view option = "--frames");

/// Those frames, with the individuals that they hold. Reads them once, to count both.
/// Throws InputError if they hold no position.
std::unique_ptr<TrackSource> window_of(std::shared_ptr<TrackSource> tracks, const FrameRange& range,
                                       std::string_view option = "--frames");

/// Each path under a Gaussian with a standard deviation of `sigma` frames, cut off at 3 sigma.
/// Near a gap or an end the window narrows on both sides, so an even, straight motion stays as it
/// is. Stored headings and speeds are dropped. Throws InputError for a `sigma` out of range.
std::unique_ptr<TrackSource> smoothed(std::shared_ptr<TrackSource> tracks, double sigma,
                                      std::string_view option = "--smooth");

/// Frames in memory, which several threads may share. next() multiplies them by `info.scale`.
/// The frames' count and first and last numbers are filled in, and `individuals` if it is too low.
std::unique_ptr<TrackSource> tracks_of_frames(
    TrackInfo info, std::shared_ptr<const std::vector<TrackFrame>> frames);

}  // namespace throng
