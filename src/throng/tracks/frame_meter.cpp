#include "throng/tracks/frame_meter.h"

#include <algorithm>
#include <cmath>

#include "throng/measure/group_state.h"
#include "throng/measure/groups.h"
#include "throng/measure/nearest.h"

namespace throng {
namespace {

Point direction_of(const Point& vector) {
    const double size = std::hypot(vector[0], vector[1], vector[2]);
    return size > 0 ? Point{vector[0] / size, vector[1] / size, vector[2] / size} : Point{};
}

}  // namespace

FrameMeter::FrameMeter(const TrackInfo& info, bool stored_headings,
                       std::optional<double> group_distance)
    : info_(info),
      stored_headings_(stored_headings),
      group_distance_(group_distance),
      host_(resolved({.threads = 1})),
      sorter_(host_),
      points_(host_, info.dimensions, static_cast<std::size_t>(info.dimensions)),
      movers_(host_, info.dimensions, 2 * static_cast<std::size_t>(info.dimensions)) {}

MeasuredFrame FrameMeter::measure(const TrackFrame& frame, const TrackFrame* next) {
    added_ = 0;
    find_motion(frame, next);
    frame_world(frame);
    add("present", static_cast<double>(frame.positions.size()));
    const Order order = order_of(frame);
    add("polarization", order.polarization);
    add("rotation", order.rotation);
    measure_positions(frame);

    double total = 0;
    double count = 0;
    for (const double speed : speeds_) {
        if (std::isnan(speed)) continue;
        total += speed;
        ++count;
    }
    add("speed", count > 0 ? std::optional(total / count) : std::nullopt);
    add("heading_x", order.heading[0]);
    add("heading_y", order.heading[1]);
    if (info_.dimensions == 3) add("heading_z", order.heading[2]);
    for (const GroupState state : group_states) add(name_of(state), share_in(state, order));
    return {frame, headings_, speeds_, nearest_, metrics_};
}

void FrameMeter::add(const char* name, std::optional<double> value) {
    if (added_ == metrics_.size()) metrics_.push_back({name});
    metrics_[added_++].value = value;
}

void FrameMeter::find_motion(const TrackFrame& frame, const TrackFrame* next) {
    const std::size_t count = frame.positions.size();
    headings_.assign(count, Point{});
    speeds_.assign(count, NAN);
    if (stored_headings_)
        std::transform(frame.headings.begin(), frame.headings.end(), headings_.begin(),
                       direction_of);
    for (std::size_t i = 0; i < frame.speeds.size(); ++i)
        speeds_[i] = frame.speeds[i] * info_.scale * info_.fps.value_or(1);
    if (!next) return;
    const double duration =
        static_cast<double>(next->number - frame.number) / info_.fps.value_or(1);
    std::size_t later = 0;
    for (std::size_t i = 0; i < count; ++i) {
        while (later < next->individuals.size() && next->individuals[later] < frame.individuals[i])
            ++later;
        if (later == next->individuals.size()) return;
        if (next->individuals[later] != frame.individuals[i]) continue;
        const Point step = offset_in(info_, frame.positions[i], next->positions[later]);
        if (!info_.has_own_speeds) speeds_[i] = length(step) / duration;
        if (!stored_headings_) headings_[i] = direction_of(step);
    }
}

/// A wrapped run keeps its world. Other frames get a walled one that just holds them, so a place is
/// exact to a billionth of the group's extent. Scaling by a power of two adds no error.
void FrameMeter::frame_world(const TrackFrame& frame) {
    Scenery box{.dimensions = info_.dimensions, .wraps = info_.world && info_.world->wraps};
    Point extent{};
    corner_ = {};
    if (info_.world && box.wraps) {
        extent = times(info_.world->size, info_.scale);
    } else if (!frame.positions.empty()) {
        Point far = corner_ = frame.positions.front();
        for (const Point& position : frame.positions) {
            for (std::size_t axis = 0; axis < far.size(); ++axis) {
                corner_[axis] = std::min(corner_[axis], position[axis]);
                far[axis] = std::max(far[axis], position[axis]);
            }
        }
        extent = minus(far, corner_);
    }
    const double longest = std::max({extent[0], extent[1], extent[2], 1e-100});
    unit_ = std::ldexp(1.0, std::ilogb(longest) + 1);
    for (int axis = 0; axis < box.dimensions; ++axis)
        box.size[axis] = box.wraps ? std::max(extent[axis] / unit_, 1e-9) : 1;
    world_ = World::of(box);
}

Place FrameMeter::place_of(const Point& position) const {
    Point point = times(minus(position, corner_), 1 / unit_);
    if (world_.wraps)
        for (int axis = 0; axis < world_.dimensions; ++axis)
            point[axis] = std::fmod(point[axis], world_.size[axis]);
    return world_.place(point);
}

Order FrameMeter::order_of(const TrackFrame& frame) {
    const auto axes = static_cast<std::size_t>(info_.dimensions);
    movers_.resize(frame.positions.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < frame.positions.size(); ++i) {
        if (headings_[i] == Point{}) continue;
        movers_.set_place(count, place_of(frame.positions[i]));
        for (std::size_t axis = 0; axis < axes; ++axis)
            movers_.columns[axes + axis][count] = bits_of(static_cast<float>(headings_[i][axis]));
        ++count;
    }
    movers_.resize(count);
    return measure_order(host_.workers(), world_, movers_, axes);
}

void FrameMeter::measure_positions(const TrackFrame& frame) {
    const std::size_t count = frame.positions.size();
    points_.resize(count);
    for (std::size_t i = 0; i < count; ++i) points_.set_place(i, place_of(frame.positions[i]));
    // About a row for each even spacing, and a single one for a handful.
    const auto share = 1 / static_cast<double>(std::max<std::size_t>(count, 1));
    const double spacing =
        info_.dimensions == 3 ? 1 / std::ceil(std::cbrt(1 / share)) : std::sqrt(share);
    sorter_.sort(world_, count <= 32 ? 2 : 2 * spacing, points_);

    const Spacing distances = measure_spacing(host_, world_, points_, &nearest_);
    for (double& distance : nearest_) distance *= unit_;
    const auto scaled = [&](std::optional<double> value) { return value ? *value * unit_ : value; };
    add("nearest_distance", scaled(distances.mean));
    add("median_nearest_distance", scaled(distances.median));
    if (!group_distance_) return;
    std::optional<double> groups;
    if (count > 0)
        groups =
            count_groups(host_, world_, points_, std::clamp(*group_distance_ / unit_, 1e-15, 2.0));
    add("groups", groups);
}

}  // namespace throng
