#include "throng/tracks/measure/motion.h"

#include "throng/core/trig.h"

namespace throng {
namespace {

Point direction_of(const Point& vector) {
    double size = length(vector);
    if (size < 1e-150 || size > 1e150) size = std::hypot(vector[0], vector[1], vector[2]);
    return size > 0 ? Point{vector[0] / size, vector[1] / size, vector[2] / size} : Point{};
}

double time_between(const TrackInfo& info, const TrackFrame& earlier, const TrackFrame& later) {
    return static_cast<double>(later.number - earlier.number) / info.fps.value_or(1);
}

void take_stored(const TrackInfo& info, const TrackFrame& frame, bool stored_headings,
                 FrameMotion& motion) {
    motion.number = frame.number;
    motion.movers.clear();
    for (const Point& position : frame.positions) motion.movers.push_back({position});
    for (std::size_t i = 0; stored_headings && i < frame.headings.size(); ++i)
        motion.movers[i].heading = direction_of(frame.headings[i]);
    for (std::size_t i = 0; i < frame.speeds.size(); ++i)
        motion.movers[i].speed = frame.speeds[i] * info.scale * info.fps.value_or(1);
}

/// Completes `motion` with the steps to the next frame, and hands them on to its movers.
void take_steps(const TrackInfo& info, const TrackFrame& frame, const TrackFrame& next,
                bool stored_headings, FrameMotion& motion, FrameMotion& later) {
    const Point period = period_of(info);
    later.interval = time_between(info, frame, next);
    IndividualFinder in_next(next.individuals);
    for (std::size_t i = 0; i < motion.movers.size(); ++i) {
        const std::optional<std::size_t> found = in_next.find(frame.individuals[i]);
        if (!found) continue;
        Mover& mover = motion.movers[i];
        const Point step = offset_in(period, mover.position, next.positions[*found]);
        mover.velocity = times(step, 1 / later.interval);
        if (!info.has_own_speeds) mover.speed = length(step) / later.interval;
        if (!stored_headings) mover.heading = direction_of(step);
        later.movers[*found].last_heading = mover.heading;
        later.movers[*found].last_velocity = mover.velocity;
    }
}

}  // namespace

Point period_of(const TrackInfo& info, double scale) {
    Point period{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    if (info.world && info.world->wraps)
        for (int axis = 0; axis < info.dimensions; ++axis)
            period[axis] = info.world->size[axis] * scale;
    return period;
}

double left_sign(const TrackInfo& info) {
    return info.y_down ? -1 : 1;
}

double angle_between(const Point& from, const Point& to, double left_sign) {
    const double ahead = from[0] * to[0] + from[1] * to[1];
    const double left = left_sign * (from[0] * to[1] - from[1] * to[0]);
    return ahead == 0 && left == 0 ? NAN : 360 * angle_of(ahead, left);
}

void follow_motion(TrackSource& tracks, bool stored_headings,
                   const std::function<void(const TrackFrame&, const FrameMotion&)>& visit) {
    const TrackInfo& info = tracks.info();
    TrackFrame frame;
    TrackFrame next;
    FrameMotion motion;
    FrameMotion later;
    tracks.rewind();
    bool has_next = tracks.next(next);
    if (has_next) take_stored(info, next, stored_headings, later);
    while (has_next) {
        std::swap(frame, next);
        std::swap(motion, later);
        has_next = tracks.next(next);
        if (has_next) take_stored(info, next, stored_headings, later);
        if (has_next && info.are_adjacent(frame.number, next.number))
            take_steps(info, frame, next, stored_headings, motion, later);
        visit(frame, motion);
    }
}

}  // namespace throng
