#pragma once

// How individuals move from frame to frame. Angles are in degrees, seen from above, and positive to
// the animal's own left. Time is in seconds, or without a frame rate in frame numbers.

#include <cmath>

#include "throng/space/world.h"
#include "throng/tracks/tracks.h"

namespace throng {

/// The size of a run's wrapped world, times `scale`; infinite along an axis that does not wrap.
Point period_of(const TrackInfo& info, double scale);
inline Point period_of(const TrackInfo& info) {
    return period_of(info, info.scale);
}

/// The shortest.
inline Point offset_in(const Point& period, const Point& from, const Point& to) {
    Point offset = minus(to, from);
    for (std::size_t axis = 0; axis < offset.size(); ++axis)
        if (2 * std::abs(offset[axis]) > period[axis])
            offset[axis] = std::remainder(offset[axis], period[axis]);
    return offset;
}

/// 1 if a turn from x towards y is one to the left, and −1 in film, whose y points down.
double left_sign(const TrackInfo& info);

/// From −180 to 180; NaN if either points nowhere when seen from above.
double angle_between(const Point& from, const Point& to, double left_sign);

/// Looks up rising individuals among those of a frame.
class IndividualFinder {
public:
    explicit IndividualFinder(const std::vector<std::uint32_t>& individuals)
        : individuals_(individuals) {}

    std::optional<std::size_t> find(std::uint32_t individual) {
        while (index_ < individuals_.size() && individuals_[index_] < individual) ++index_;
        if (index_ == individuals_.size() || individuals_[index_] != individual)
            return std::nullopt;
        return index_++;
    }

private:
    const std::vector<std::uint32_t>& individuals_;
    std::size_t index_ = 0;
};

/// An individual in a frame.
struct Mover {
    Point position{};
    Point heading{};                ///< of length 1, or zero if unknown
    Point last_heading{};           ///< in the frame before
    Point velocity{NAN, NAN, NAN};  ///< of the step to the next frame
    Point last_velocity{NAN, NAN, NAN};
    double speed = NAN;
};

/// The individuals of a frame.
struct FrameMotion {
    std::int64_t number = 0;
    double interval = 1;  ///< the time since the frame before
    std::vector<Mover> movers;

    // Both are NaN where a step is lacking.
    double turning_rate(const Mover& mover, double left_sign) const {
        return angle_between(mover.last_heading, mover.heading, left_sign) / interval;
    }
    Point acceleration(const Mover& mover) const {
        return times(minus(mover.velocity, mover.last_velocity), 1 / interval);
    }
};

/// Calls `visit` for each frame from the first, with three frames in memory. The movers are in the
/// order of the frame's individuals.
void follow_motion(TrackSource& tracks, bool stored_headings,
                   const std::function<void(const TrackFrame&, const FrameMotion&)>& visit);

}  // namespace throng
