#include "throng/tracks/measure/frame_meter.h"

#include <algorithm>
#include <cmath>

#include "throng/measure/group_state.h"
#include "throng/measure/groups.h"
#include "throng/measure/nearest.h"

namespace throng {
namespace {

/// Over those for whom it is not NaN.
template <class Value>
std::optional<double> mean_over(const FrameMotion& motion, const Value& value_of) {
    double total = 0;
    double count = 0;
    for (const Mover& mover : motion.movers) {
        const double value = value_of(mover);
        if (std::isnan(value)) continue;
        total += value;
        ++count;
    }
    return count > 0 ? std::optional(total / count) : std::nullopt;
}

}  // namespace

FrameMeter::FrameMeter(const TrackInfo& info, std::optional<double> group_distance,
                       std::optional<Tank> tank)
    : info_(info),
      group_distance_(group_distance),
      tank_(tank),
      host_(resolved({.threads = 1})),
      sorter_(host_),
      points_(host_, info.dimensions, static_cast<std::size_t>(info.dimensions)),
      movers_(host_, info.dimensions, 2 * static_cast<std::size_t>(info.dimensions)) {}

const std::vector<Metric>& FrameMeter::measure(const FrameMotion& motion) {
    added_ = 0;
    add("present", static_cast<double>(motion.movers.size()));
    const Order order = order_of(motion);
    add("polarization", order.polarization);
    add("rotation", order.rotation);
    measure_positions(motion);
    add("speed", mean_over(motion, [](const Mover& mover) { return mover.speed; }));
    add("heading_x", order.heading[0]);
    add("heading_y", order.heading[1]);
    if (info_.dimensions == 3) add("heading_z", order.heading[2]);
    for (const GroupState state : group_states) add(name_of(state), share_in(state, order));
    add("absolute_turning_rate", mean_over(motion, [&](const Mover& mover) {
            return std::abs(motion.turning_rate(mover, 1));
        }));
    add("acceleration",
        mean_over(motion, [&](const Mover& mover) { return length(motion.acceleration(mover)); }));
    if (tank_)
        add("wall_gap", mean_over(motion, [&tank = *tank_](const Mover& mover) {
                return std::max(tank.nearest_wall(mover.position).gap, 0.0);
            }));
    return metrics_;
}

void FrameMeter::add(const char* name, std::optional<double> value) {
    if (added_ == metrics_.size()) metrics_.push_back({name});
    metrics_[added_++].value = value;
}

/// A wrapped run keeps its world. Other frames get a walled one that just holds them, so a place is
/// exact to a billionth of the group's extent. Scaling by a power of two adds no error.
void FrameMeter::frame_world(const FrameMotion& motion) {
    Scenery box{.dimensions = info_.dimensions, .wraps = info_.world && info_.world->wraps};
    Point extent{};
    corner_ = {};
    if (info_.world && box.wraps) {
        extent = times(info_.world->size, info_.scale);
    } else if (!motion.movers.empty()) {
        Point far = corner_ = motion.movers.front().position;
        for (const Mover& mover : motion.movers) {
            for (std::size_t axis = 0; axis < far.size(); ++axis) {
                corner_[axis] = std::min(corner_[axis], mover.position[axis]);
                far[axis] = std::max(far[axis], mover.position[axis]);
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

Order FrameMeter::order_of(const FrameMotion& motion) {
    frame_world(motion);
    const auto axes = static_cast<std::size_t>(info_.dimensions);
    movers_.resize(motion.movers.size());
    std::size_t count = 0;
    for (const Mover& mover : motion.movers) {
        if (mover.heading == Point{}) continue;
        movers_.set_place(count, place_of(mover.position));
        for (std::size_t axis = 0; axis < axes; ++axis)
            movers_.columns[axes + axis][count] = bits_of(static_cast<float>(mover.heading[axis]));
        ++count;
    }
    movers_.resize(count);
    return measure_order(host_.workers(), world_, movers_, axes);
}

void FrameMeter::measure_positions(const FrameMotion& motion) {
    const std::size_t count = motion.movers.size();
    points_.resize(count);
    for (std::size_t i = 0; i < count; ++i)
        points_.set_place(i, place_of(motion.movers[i].position));
    // About a row for each even spacing, and a single one for a handful.
    const auto share = 1 / static_cast<double>(std::max<std::size_t>(count, 1));
    const double spacing =
        info_.dimensions == 3 ? 1 / std::ceil(std::cbrt(1 / share)) : std::sqrt(share);
    sorter_.sort(world_, count <= 32 ? 2 : 2 * spacing, points_);

    const Spacing distances = measure_spacing(host_, world_, points_);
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
