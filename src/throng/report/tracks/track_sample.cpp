#include "throng/report/tracks/track_sample.h"

#include <algorithm>
#include <cmath>

namespace throng::report {
namespace {

constexpr double max_stretches = 300;
constexpr std::ptrdiff_t max_paths = 100;
constexpr std::size_t max_path_points = 6000;
constexpr std::size_t max_path_frames = 600;

}  // namespace

TrackSample::TrackSample(const TrackInfo& info) : first_frame_(info.first_frame) {
    const auto step = static_cast<double>(info.frame_step);
    const auto span = static_cast<double>(info.last_frame - info.first_frame) + step;
    frames_a_stretch_ = step * std::ceil(span / step / max_stretches);
    stretches_.resize(static_cast<std::size_t>(span / frames_a_stretch_) + 1);
}

void TrackSample::add(const MeasuredFrame& measured) {
    const TrackFrame& frame = measured.frame;
    if (frame.positions.empty()) return;
    add_to_ending(frame);

    Order order{NAN, NAN};
    for (const Metric& metric : measured.metrics) {
        if (metric.name == "polarization") order.polarization = metric.value.value_or(NAN);
        if (metric.name == "rotation") order.rotation = metric.value.value_or(NAN);
    }
    if (std::isnan(order.rotation)) return;
    orders_.offer(1, [&] { return order; });
    Stretch& stretch = stretches_.at(static_cast<std::size_t>(
        static_cast<double>(frame.number - first_frame_) / frames_a_stretch_));
    ++stretch.frames;
    stretch.number += static_cast<double>(frame.number - first_frame_);
    stretch.order.polarization += order.polarization;
    stretch.order.rotation += order.rotation;
}

void TrackSample::add_to_ending(const TrackFrame& frame) {
    const std::ptrdiff_t count = std::min(std::ssize(frame.positions), max_paths);
    ending_.push_back({frame.number,
                       {frame.individuals.begin(), frame.individuals.begin() + count},
                       {frame.positions.begin(), frame.positions.begin() + count}});
    ending_points_ += ending_.back().positions.size();
    while (ending_points_ > max_path_points || ending_.size() > max_path_frames) {
        ending_points_ -= ending_.front().positions.size();
        ending_.pop_front();
    }
}

std::string sample_words(const Observations& observed) {
    return observed.stride == 1 ? "all frames" : "one frame in " + std::to_string(observed.stride);
}

}  // namespace throng::report
