#include "throng/dis/gateway/dead_reckoning.h"

#include <algorithm>
#include <initializer_list>

namespace throng::dis {
namespace {

/// A steady turn for some time, and what it makes of a vector that is fixed in the body.
class Turn {
public:
    Turn(const Point& angular_velocity, double seconds) : seconds_(seconds) {
        const double rate = length(angular_velocity);
        // Below this, the quotients lose more digits than the turn is worth.
        if (std::abs(rate * seconds) < 1e-5) return;
        axis_ = times(angular_velocity, 1 / rate);
        angle_ = rate * seconds;
        cos_ = std::cos(angle_);
        sin_ = std::sin(angle_);
    }

    Point turned(const Point& vector) const { return mixed(vector, 1, cos_, sin_); }

    /// The integral of turned() over the time.
    Point swept(const Point& vector) const {
        if (angle_ == 0) return times(vector, seconds_);
        return times(mixed(vector, angle_, sin_, 1 - cos_), seconds_ / angle_);
    }

    /// The same for a vector that grows from zero by `rate` a second.
    Point swept_growing(const Point& rate) const {
        if (angle_ == 0) return times(rate, seconds_ * seconds_ / 2);
        return times(
            mixed(rate, angle_ * angle_ / 2, cos_ + angle_ * sin_ - 1, sin_ - angle_ * cos_),
            seconds_ * seconds_ / (angle_ * angle_));
    }

private:
    /// Weighs the part along the axis, the part across it, and that part turned by a right angle.
    Point mixed(const Point& vector, double along, double across, double aside) const {
        return plus(
            plus(times(axis_, dot(axis_, vector) * (along - across)), times(vector, across)),
            times(cross(axis_, vector), aside));
    }

    double seconds_;
    Point axis_{};
    double angle_ = 0;
    double cos_ = 1;
    double sin_ = 0;
};

bool is_among(Reckoning reckoning, std::initializer_list<Reckoning> list) {
    return std::find(list.begin(), list.end(), reckoning) != list.end();
}

}  // namespace

Reckoner::Reckoner(const Kinematics& motion)
    : motion_(motion), attitude_(Attitude::of(motion.orientation)) {}

Estimate Reckoner::after(double seconds) const {
    using enum Reckoning;
    const Reckoning kind = motion_.reckoning;
    Estimate estimate{motion_.location, {}, attitude_.forward};
    if (kind < fpw || kind > fvb) return estimate;

    const bool rotates = is_among(kind, {rpw, rvw, rpb, rvb});
    const bool in_body = kind >= fpb;
    const Turn turn(rotates || in_body ? motion_.angular_velocity : Point{}, seconds);
    if (rotates) estimate.forward = attitude_.to_earth(turn.turned({1, 0, 0}));

    const Point acceleration =
        is_among(kind, {rvw, fvw, rvb, fvb}) ? motion_.acceleration : Point{};
    estimate.velocity = plus(motion_.velocity, times(acceleration, seconds));
    Point way = times(plus(motion_.velocity, estimate.velocity), seconds / 2);
    if (in_body) {
        estimate.velocity = attitude_.to_earth(turn.turned(estimate.velocity));
        way = attitude_.to_earth(
            plus(turn.swept(motion_.velocity), turn.swept_growing(acceleration)));
    }
    estimate.location = plus(estimate.location, way);
    return estimate;
}

}  // namespace throng::dis
