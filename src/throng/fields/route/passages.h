#pragma once

#include <vector>

#include "throng/fields/route/route_view.h"
#include "throng/space/obstacles.h"

namespace throng {

/// Points off a route's grid, in and before the gaps that are too narrow to be sure of a node.
struct Passages {
    /// To a point or a node in plain view.
    struct Link {
        Word to = 0;
        Point move{};
    };

    std::vector<Point> points;  ///< none, or the goal and then the others
    std::vector<std::vector<Link>> to_points;
    std::vector<std::vector<Link>> to_nodes;
};

/// The obstacles must be on the host.
Passages find_passages(const Obstacles& obstacles, const RouteGrid& grid, const Point& goal);

/// For each node, the points that an agent near it may have to head for: those nearby, and the ends
/// of the links that pass.
struct PassageIndex {
    std::vector<Word> starts;  ///< each node's first entry, and then their count
    std::vector<Word> entries;
};

PassageIndex index_passages(const Passages& passages, const RouteGrid& grid);

}  // namespace throng
