#pragma once

#include <array>
#include <deque>
#include <vector>

#include "throng/stats/distances.h"
#include "throng/tracks/measure/even_sample.h"
#include "throng/tracks/measure/neighbors.h"
#include "throng/tracks/measure_tracks.h"

namespace throng::report {

/// What a report needs of a set of tracks, in memory that does not grow with the frames.
class TrackSample {
public:
    struct Crowd {
        std::vector<Point> positions;
        std::vector<Point> headings;
        std::vector<double> speeds;
        std::vector<double> nearest;
    };
    struct Order {
        double polarization = 0;
        double rotation = 0;
    };
    /// Sums over a stretch of frames.
    struct Stretch {
        double frames = 0;
        double number = 0;
        Order order;
    };

    explicit TrackSample(const TrackInfo& info);

    void add(const MeasuredFrame& measured);

    const EvenSample<Crowd>& crowds() const { return crowds_; }
    const EvenSample<Order>& orders() const { return orders_; }
    const std::vector<Stretch>& stretches() const { return stretches_; }
    /// The last frames, with the first of their individuals.
    const std::deque<TrackFrame>& ending() const { return ending_; }

private:
    void add_to_ending(const TrackFrame& frame);

    NeighborSweep sweep_;
    std::int64_t first_frame_;
    double frames_a_stretch_;
    EvenSample<Crowd> crowds_{150'000};
    EvenSample<Order> orders_{3000};
    std::vector<Stretch> stretches_;
    std::deque<TrackFrame> ending_;
    std::size_t ending_points_ = 0;
};

/// A set of tracks as the figures need it.
struct TrackSet {
    std::string label;
    const TrackMeasures& measures;
    const TrackSample& sample;
    std::vector<double> speeds;   ///< of the sample, rising
    std::vector<double> nearest;  ///< the same
};

TrackSet track_set(std::string label, const TrackMeasures& measures, const TrackSample& sample);

}  // namespace throng::report
