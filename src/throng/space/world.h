#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "throng/core/portable.h"
#include "throng/simulation/scenery.h"

namespace throng {

/// A position as fractions of the world, one word an axis. The difference of two, read as signed,
/// is exactly the shortest offset. A world that wraps spans 2³² counts; one with walls spans 2³¹.
using Place = std::array<Word, 3>;

/// Converts between world units and places.
struct World {
    int dimensions = 2;
    bool wraps = true;
    bool round = false;
    Point size{};
    Point unit{};                       ///< world units a count
    std::array<float, 3> float_unit{};  ///< the same, as kernels use it

    static World of(const Scenery& scenery) {
        World world{scenery.dimensions, scenery.wraps, scenery.round, scenery.size};
        for (int axis = 0; axis < world.dimensions; ++axis) {
            world.unit[axis] = world.size[axis] * (world.wraps ? 0x1p-32 : 0x1p-31);
            world.float_unit[axis] = static_cast<float>(world.unit[axis]);
        }
        return world;
    }

    /// Whether a point lies in the world's box, its edges included.
    bool spans(const Point& point) const {
        for (int axis = 0; axis < dimensions; ++axis)
            if (!(point[axis] >= 0 && point[axis] <= size[axis])) return false;
        return true;
    }

    THRONG_ANYWHERE Point point(const Place& place) const {
        return {place[0] * unit[0], place[1] * unit[1], place[2] * unit[2]};
    }

    /// The nearest place. A point within a few worlds of the box wraps, or stops at the wall.
    THRONG_ANYWHERE Place place(const Point& point) const {
        Place place{};
        for (int axis = 0; axis < dimensions; ++axis) {
            auto count = static_cast<std::int64_t>(std::floor(point[axis] / unit[axis] + 0.5));
            if (!wraps && count < 0) count = 0;
            if (!wraps && count > INT32_MAX) count = INT32_MAX;
            place[axis] = static_cast<Word>(count);
        }
        return place;
    }

    /// The shortest offset, in world units.
    THRONG_ANYWHERE Point offset(const Place& from, const Place& to) const {
        Point offset{};
        for (int axis = 0; axis < dimensions; ++axis)
            offset[axis] = static_cast<std::int32_t>(to[axis] - from[axis]) * unit[axis];
        return offset;
    }

    THRONG_ANYWHERE double shortest_side() const {
        return std::fmin(std::fmin(size[0], size[1]), size[dimensions - 1]);
    }
    THRONG_ANYWHERE double longest_side() const {
        return std::fmax(std::fmax(size[0], size[1]), size[2]);
    }
};

THRONG_ANYWHERE inline Point plus(const Point& a, const Point& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
THRONG_ANYWHERE inline Point minus(const Point& a, const Point& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
THRONG_ANYWHERE inline Point times(const Point& a, double factor) {
    return {a[0] * factor, a[1] * factor, a[2] * factor};
}
THRONG_ANYWHERE inline double dot(const Point& a, const Point& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
THRONG_ANYWHERE inline double length(const Point& a) {
    return std::sqrt(dot(a, a));
}

}  // namespace throng
