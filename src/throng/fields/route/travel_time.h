#pragma once

#include <cstdint>
#include <vector>

#include "throng/fields/route/passages.h"
#include "throng/fields/route/route_view.h"
#include "throng/space/obstacles.h"

namespace throng {

/// Which neighbors of a grid are in plain view of each other, for each node.
struct Links {
    std::vector<std::uint8_t> blocked;  ///< a bit for each side; it holds for a node that is free
    std::vector<std::uint8_t> is_near_obstacle;  ///< 1 within one and a half cells
};

/// Tests each link against the true outlines, so that no wall is too thin to count. The surfaces
/// must be on the host.
Links find_links(const Surfaces& surfaces, const RouteGrid& grid);

/// For each node of a grid.
struct TravelTimes {
    std::vector<double> times;  ///< in world units on the flat; infinite where there is no way
    std::vector<Word> bits;     ///< NodeBits, all but `smooth`
    std::vector<Word> way_x;    ///< floats
    std::vector<Word> way_y;
    std::vector<std::uint8_t> is_near_obstacle;
    std::vector<PassagePoint> passages;  ///< for each of Passages::points
};

/// Marches outward from the goal, starting at the nodes that see it from within `radius`.
/// The obstacles must be on the host.
TravelTimes travel_times(const Obstacles& obstacles, const RouteGrid& grid,
                         const Passages& passages, const Place& goal, double radius);

}  // namespace throng
