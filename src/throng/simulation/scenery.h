#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "throng/simulation/raster.h"

namespace throng {

/// World units, from the lower left corner, with y up. z is 0 in 2-D.
using Point = std::array<double, 3>;

/// A sphere in 3-D.
struct Disc {
    Point center{};
    double radius = 0;
};

/// Corners in order; the last is joined to the first.
using Polygon = std::vector<Point>;

/// A raster of obstacles, stretched over the world.
struct SolidMap {
    static constexpr std::uint32_t max_side = 16384;

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> solid;  ///< 1 or 0, row by row from the top
};

/// The ground of a 2-D world.
struct Terrain {
    Raster heights;                    ///< meters, stretched over the world
    double max_slope = 0;              ///< rise over run; infinite for no limit
    std::optional<double> eye_height;  ///< meters; given if the ground hides agents
};

/// The world and what stands still in it. In a wrapped world, an obstacle that reaches over an
/// edge goes on at the opposite one.
struct Scenery {
    int dimensions = 2;
    Point size{};
    bool wraps = true;
    bool round = false;  ///< the wall is the circle or sphere that touches the box's sides
    std::vector<Disc> discs;
    std::vector<Polygon> polygons;
    std::shared_ptr<const SolidMap> map;     ///< null if there is none
    std::shared_ptr<const Terrain> terrain;  ///< null on level ground
    /// The terrain's cells that have no data or are too steep; null if there are none.
    std::shared_ptr<const SolidMap> impassable;
};

}  // namespace throng
