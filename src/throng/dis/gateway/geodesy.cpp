#include "throng/dis/gateway/geodesy.h"

#include <numbers>

namespace throng::dis {
namespace {

constexpr double major_axis = 6378137;
constexpr double flattening = 1 / 298.257223563;
constexpr double minor_axis = major_axis * (1 - flattening);
constexpr double eccentricity_squared = flattening * (2 - flattening);
constexpr double radians_a_degree = std::numbers::pi / 180;

Point unit(const Point& vector) {
    return times(vector, 1 / length(vector));
}

/// The y axis once psi has turned it, and theta has left it alone.
Point level_right(double psi) {
    return {-std::sin(psi), std::cos(psi), 0};
}

}  // namespace

Attitude Attitude::of(const Point& angles) {
    const auto [psi, theta, phi] = angles;
    const Point forward{std::cos(theta) * std::cos(psi), std::cos(theta) * std::sin(psi),
                        -std::sin(theta)};
    const Point level = level_right(psi);
    const Point right =
        plus(times(level, std::cos(phi)), times(cross(forward, level), std::sin(phi)));
    return {forward, right, cross(forward, right)};
}

Point Attitude::angles() const {
    const double psi = std::atan2(forward[1], forward[0]);
    const double theta = std::atan2(-forward[2], std::hypot(forward[0], forward[1]));
    // Facing north on the equator, any psi will do. Phi is thus measured from the one chosen.
    const Point level = level_right(psi);
    return {psi, theta, std::atan2(dot(right, cross(forward, level)), dot(right, level))};
}

Point Attitude::to_earth(const Point& in_body) const {
    return plus(times(forward, in_body[0]),
                plus(times(right, in_body[1]), times(down, in_body[2])));
}

// Bowring's formula (1976), with each angle held as its cosine and sine.
Spot Spot::at(const Point& location) {
    const auto [x, y, z] = location;
    const double from_axis = std::sqrt(x * x + y * y);
    const Point reduced = unit({from_axis * minor_axis, z * major_axis, 0});
    const auto cubed = [](double part) { return part * part * part; };
    const Point latitude =
        unit({from_axis - eccentricity_squared * major_axis * cubed(reduced[0]),
              z + eccentricity_squared * major_axis / (1 - flattening) * cubed(reduced[1]), 0});
    const double cos = latitude[0];
    const double sin = latitude[1];
    const double outward = from_axis > 0 ? cos / from_axis : 0;
    return {
        location,
        {x * outward, y * outward, sin},
        from_axis * cos + z * sin - major_axis * std::sqrt(1 - eccentricity_squared * sin * sin)};
}

Geodesy::Geodesy(double latitude, double longitude, double height) : height_(height) {
    const double sin = std::sin(latitude * radians_a_degree);
    const double cos = std::cos(latitude * radians_a_degree);
    east_ = level_right(longitude * radians_a_degree);
    up_ = {cos * east_[1], -cos * east_[0], sin};
    north_ = cross(up_, east_);
    const double to_axis = major_axis / std::sqrt(1 - eccentricity_squared * sin * sin);
    origin_ = times(up_, to_axis + height);
    origin_[2] -= eccentricity_squared * to_axis * sin;
}

Spot Geodesy::to_earth(const Point& local) const {
    const auto [x, y, z] = local;
    const double drop = (x * x + y * y) / (2 * major_axis);
    Point location =
        plus(origin_, plus(plus(times(east_, x), times(north_, y)), times(up_, z - drop)));
    // Newton's method. Once a step is below a meter, what it leaves is below 10⁻⁸ m.
    for (int round = 0;; ++round) {
        const Spot spot = Spot::at(location);
        const double lift = (height_ + z - spot.height) / dot(spot.up, up_);
        location = plus(location, times(up_, lift));
        if (std::abs(lift) < 1 || round == 8) return {location, spot.up, height_ + z};
    }
}

Point Geodesy::to_local(const Spot& spot) const {
    if (!(dot(spot.up, up_) > 0)) return {NAN, NAN, NAN};
    const Point offset = minus(spot.location, origin_);
    return {dot(offset, east_), dot(offset, north_), spot.height - height_};
}

Point Geodesy::to_local(const Spot& spot, const Point& vector) const {
    return {dot(vector, east_), dot(vector, north_), dot(vector, spot.up)};
}

Attitude Geodesy::attitude(const Spot& spot, const Point& heading) const {
    const Point in_plane = plus(times(east_, heading[0]), times(north_, heading[1]));
    const double rise = (heading[2] - dot(in_plane, spot.up)) / dot(up_, spot.up);
    const Point forward = unit(plus(in_plane, times(up_, rise)));
    Point right = cross(forward, spot.up);
    if (dot(right, right) < 1e-12) right = cross(forward, north_);
    right = unit(right);
    return {forward, right, cross(forward, right)};
}

}  // namespace throng::dis
