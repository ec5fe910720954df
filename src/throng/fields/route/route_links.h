#pragma once

#include <cstdint>
#include <vector>

#include "throng/fields/route/route_view.h"

namespace throng {

/// Which neighbors of a grid are in plain view of each other, for each node.
struct Links {
    std::vector<std::uint8_t> blocked;  ///< a bit for each side; it holds for a node that is free
    std::vector<std::uint8_t> is_near_obstacle;  ///< 1 within one and a half cells
};

/// Tests each link against the true outlines, so that no wall is too thin to count. The surfaces
/// must be on the host.
Links find_links(const Surfaces& surfaces, const RouteGrid& grid);

}  // namespace throng
