#pragma once

#include "throng/space/world.h"

namespace throng::dis {

inline Point cross(const Point& a, const Point& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// A body's axes, as Earth-centered unit vectors.
struct Attitude {
    Point forward;
    Point right;
    Point down;

    /// From psi about z, then theta about the new y, then phi about the newest x.
    static Attitude of(const Point& angles);
    Point angles() const;

    Point to_earth(const Point& in_body) const;
};

/// A point near the Earth's surface.
struct Spot {
    Point location;  ///< Earth-centered
    Point up;        ///< the ellipsoid's normal through it
    double height;   ///< meters above the ellipsoid

    static Spot at(const Point& location);
};

/// Lays a flat world on WGS 84. Local x and y are the meters east and north in the plane that
/// touches at the origin. z is the height above the origin's, so level ground follows the Earth.
class Geodesy {
public:
    /// How far from the origin a world may reach, in meters along an axis.
    static constexpr double max_reach = 1e6;

    /// Degrees, degrees and meters.
    Geodesy(double latitude, double longitude, double height);

    Spot to_earth(const Point& local) const;
    /// Not finite for a spot on the far side of the Earth.
    Point to_local(const Spot& spot) const;

    /// A velocity or a direction at a spot.
    Point to_local(const Spot& spot, const Point& vector) const;

    /// Of a body at a spot that faces `heading` and does not bank.
    Attitude attitude(const Spot& spot, const Point& heading) const;

private:
    Point origin_;
    Point east_;
    Point north_;
    Point up_;
    double height_;
};

}  // namespace throng::dis
