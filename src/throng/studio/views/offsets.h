#pragma once

#include <cmath>

#include "throng/simulation/scenery.h"

namespace throng::studio {

/// The same place within the world's box if it wraps, and in its plane if it is flat.
inline Point folded(const Scenery& world, Point point) {
    if (world.dimensions == 2) point[2] = 0;
    for (int axis = 0; world.wraps && axis < world.dimensions; ++axis)
        point[axis] -= std::floor(point[axis] / world.size[axis]) * world.size[axis];
    return point;
}

/// The shortest way. `to` has a number for each dimension.
inline double distance_in(const Scenery& world, const Point& from, const double* to) {
    double square = 0;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        double offset = to[axis] - from[axis];
        if (world.wraps) offset -= std::round(offset / world.size[axis]) * world.size[axis];
        square += offset * offset;
    }
    return std::sqrt(square);
}

}  // namespace throng::studio
