#pragma once

#include <cmath>
#include <cstddef>

#include "throng/simulation/frame.h"

namespace throng::draw {

/// A place on the page, from its top left corner, with y down. A page is about 1000 *dots* wide
/// whatever its pixels, so that pictures of all sizes look alike.
struct Spot {
    double x = 0;
    double y = 0;
};

struct Box {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    double right() const { return left + width; }
    double bottom() const { return top + height; }
    Spot center() const { return {left + width / 2, top + height / 2}; }
};

template <class Number>
Point point_at(const std::vector<Number>& coordinates, std::size_t index, int dimensions) {
    const Number* first = &coordinates[index * static_cast<std::size_t>(dimensions)];
    return {first[0], first[1], dimensions == 3 ? first[2] : Number{0}};
}

inline Point moved(const Point& from, const Point& direction, double distance = 1) {
    return {from[0] + direction[0] * distance, from[1] + direction[1] * distance,
            from[2] + direction[2] * distance};
}

/// The largest of ..., 0.5, 1, 2, 5, 10, ... that is at most `limit`, which must be positive.
inline double round_number_below(double limit) {
    const double power = std::pow(10.0, std::floor(std::log10(limit)));
    if (limit >= 5 * power) return 5 * power;
    return limit >= 2 * power ? 2 * power : power;
}

}  // namespace throng::draw
