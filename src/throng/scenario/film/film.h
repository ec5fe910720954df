#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "throng/tracks/measure/observables.h"
#include "throng/tracks/measure/prepare.h"

namespace throng {

/// Tracks in memory, real or simulated, as they were before any smoothing. Copies share the frames.
struct Film {
    TrackInfo info;  ///< its `scale` is 1, and it has no headings or speeds of its own
    std::shared_ptr<const std::vector<TrackFrame>> frames;
    std::optional<Tank> tank;
    double smoothing = 0;               ///< frames, as smoothed() takes them
    std::string tank_source = "world";  ///< as in PreparedTracks

    /// From the first frame to the last, with those that are lacking.
    std::int64_t length() const {
        return (frames->back().number - frames->front().number) / info.frame_step + 1;
    }

    /// The frames with indices from `first` up to `end`.
    Film part(std::size_t first, std::size_t end) const;

    /// With the smoothing.
    std::shared_ptr<TrackSource> tracks() const;

    PreparedTracks prepared(std::string label = "") const {
        return {tracks(), tank, tank_source, smoothing, std::move(label)};
    }

    /// From frames with up to so many positions.
    Observations observed(const std::vector<int>& lags, std::size_t max_positions) const;
};

/// The first frames of `tracks`, as far as they have up to `max_positions`; `is_cut` tells whether
/// there are more. Throws InputError for tracks without a position.
Film hold_film(std::shared_ptr<TrackSource> tracks, Preparation preparation,
               std::size_t max_positions, bool& is_cut);

/// The box around all positions: its lowest corner and its highest.
std::pair<Point, Point> bounds_of(const Film& film);

}  // namespace throng
