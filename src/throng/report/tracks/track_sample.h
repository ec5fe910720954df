#pragma once

#include <array>
#include <deque>
#include <vector>

#include "throng/tracks/measure_tracks.h"

namespace throng::report {

/// Every so many of the items that it is offered; ever fewer, so that their weight stays bounded.
template <class Item>
class EvenSample {
public:
    explicit EvenSample(std::size_t max_weight) : max_weight_(max_weight) {}

    /// `make` is called only for an item that is kept.
    template <class Make>
    void offer(std::size_t weight, const Make& make) {
        if (offered_++ % stride_ != 0) return;
        items_.push_back(make());
        weights_.push_back(weight);
        for (weight_ += weight; weight_ > max_weight_ && items_.size() > 2;) halve();
    }

    const std::vector<Item>& items() const { return items_; }
    std::size_t stride() const { return stride_; }

private:
    void halve() {
        const std::size_t kept = (items_.size() + 1) / 2;
        weight_ = weights_[0];
        for (std::size_t i = 1; i < kept; ++i) {
            items_[i] = std::move(items_[2 * i]);
            weight_ += weights_[i] = weights_[2 * i];
        }
        items_.resize(kept);
        weights_.resize(kept);
        stride_ *= 2;
    }

    std::size_t max_weight_;
    std::size_t weight_ = 0;
    std::size_t offered_ = 0;
    std::size_t stride_ = 1;
    std::vector<Item> items_;
    std::vector<std::size_t> weights_;
};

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

/// Of rising values; NaN if there are none.
double quantile(const std::vector<double>& values, double share);

}  // namespace throng::report
