#pragma once

#include <array>
#include <deque>
#include <vector>

#include "throng/tracks/measure_tracks.h"

namespace throng::report {

/// What a report needs beside the observations, in memory that does not grow with the frames.
class TrackSample {
public:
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

    const EvenSample<Order>& orders() const { return orders_; }
    const std::vector<Stretch>& stretches() const { return stretches_; }
    /// The last frames, with the first of their individuals.
    const std::deque<TrackFrame>& ending() const { return ending_; }

private:
    void add_to_ending(const TrackFrame& frame);

    std::int64_t first_frame_;
    double frames_a_stretch_;
    EvenSample<Order> orders_{3000};
    std::vector<Stretch> stretches_;
    std::deque<TrackFrame> ending_;
    std::size_t ending_points_ = 0;
};

/// "all frames", "one frame in 4"
std::string sample_words(const Observations& observed);

}  // namespace throng::report
