#pragma once

// A route as kernels read it, and how one agent finds its way where the route is not smooth.

#include <algorithm>
#include <cmath>

#include "throng/space/surfaces.h"

namespace throng {

/// A node of a route, by column and row from the lower left. It stands at the center of its cell.
/// In a wrapped world it may be counted past the seam.
using Node = std::array<int, 2>;

/// The neighbor on one of eight sides, counted counterclockwise from the east.
THRONG_ANYWHERE inline Node beside(const Node& node, Word side) {
    // Two bits a side hold the step plus one.
    return {node[0] + static_cast<int>((0x901AU >> (2 * side)) & 3U) - 1,
            node[1] + static_cast<int>((0x01A9U >> (2 * side)) & 3U) - 1};
}

/// The nodes of a route.
struct RouteGrid {
    World world;
    Node count{};  ///< at least `fewest` each
    Point spacing{};

    static constexpr int fewest = 16;

    THRONG_ANYWHERE std::size_t size() const {
        return static_cast<std::size_t>(count[0]) * count[1];
    }
    THRONG_ANYWHERE double cell() const { return std::max(spacing[0], spacing[1]); }

    /// Negative beyond a wall. The node may be at most one world away.
    THRONG_ANYWHERE int index(Node node) const {
        for (int axis = 0; axis < 2; ++axis) {
            if (node[axis] >= 0 && node[axis] < count[axis]) continue;
            if (!world.wraps) return -1;
            node[axis] += node[axis] < 0 ? count[axis] : -count[axis];
        }
        return node[1] * count[0] + node[0];
    }

    THRONG_ANYWHERE Point point(const Node& node) const {
        return {(node[0] + 0.5) * spacing[0], (node[1] + 0.5) * spacing[1], 0};
    }

    THRONG_ANYWHERE Node nearest(const Point& point) const {
        return {std::clamp(static_cast<int>(point[0] / spacing[0]), 0, count[0] - 1),
                std::clamp(static_cast<int>(point[1] / spacing[1]), 0, count[1] - 1)};
    }
};

/// The bits of a node's word.
struct NodeBits {
    static constexpr Word next_side = 7;  ///< of the neighbor that follows on the way to the goal
    static constexpr Word reached = 8;    ///< the goal can be reached from here
    static constexpr Word last = 16;      ///< the goal itself follows
    /// No obstacle is near this node or the three to its upper right, and their ways agree.
    static constexpr Word smooth = 32;
    /// From this bit on, one a side: that neighbor is in view, and comes earlier than this node.
    static constexpr Word first_earlier = 64;
    static constexpr Word to_passage = 1U << 14U;  ///< a PassagePoint follows, and no neighbor
};

/// A point off the grid, in or before a narrow gap: see passages.h.
struct PassagePoint {
    Point at{};
    Point onward{};             ///< the move to the point or the node that follows
    double time = INFINITY;     ///< to the goal
    bool is_short_cut = false;  ///< the way from some node leads through it
};

struct RouteView {
    RouteGrid grid;
    Surfaces surfaces;
    Place goal{};
    double straight_within = 0;  ///< of the goal; an agent that sees it from there heads for it
    bool over_terrain = false;
    const Word* bits = nullptr;
    std::array<const Word*, 2> way{};  ///< floats: each node's unit vector
    // Null where there is no narrow gap.
    const PassagePoint* passages = nullptr;
    const Word* passage_starts = nullptr;  ///< see PassageIndex
    const Word* passage_entries = nullptr;
    const Word* times = nullptr;  ///< floats, by node
};

/// The share of a move that can be made before an obstacle stops it; above 1 if none does.
THRONG_ANYWHERE inline double free_share(const Surfaces& surfaces, const Point& from,
                                         const Point& move) {
    return surfaces.exist ? first_contact(surfaces, from, move, surfaces.skin).share : INFINITY;
}

/// Finds the nearest node in plain view of `point` from which the goal can be reached.
THRONG_ANYWHERE inline bool find_node(const RouteView& route, const Point& point, Node& found) {
    constexpr int most_rings = 3;
    const Node center = route.grid.nearest(point);
    double least = INFINITY;
    for (int ring = 0; ring <= most_rings && least == INFINITY; ++ring) {
        for (int y = -ring; y <= ring; ++y) {
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                const Node node{center[0] + x, center[1] + y};
                const int index = route.grid.index(node);
                if (index < 0 || (route.bits[index] & NodeBits::reached) == 0) continue;
                const Point offset = minus(route.grid.point(node), point);
                if (dot(offset, offset) >= least) continue;
                if (free_share(route.surfaces, point, offset) <= 1) continue;
                least = dot(offset, offset);
                found = node;
            }
        }
    }
    return least < INFINITY;
}

/// From a crevice too narrow to hold a node: the longest straight move to a place that sees one.
THRONG_ANYWHERE inline Point way_out_of_crevice(const RouteView& route, const Point& point) {
    constexpr int reach = 8;  // cells
    const World& world = route.grid.world;
    Point best{};
    for (int ray = 0; ray < 8 * reach; ++ray) {
        const int quarter = ray / (2 * reach);
        Point move{reach, static_cast<double>(ray % (2 * reach) - reach), 0};
        for (int turn = 0; turn < quarter; ++turn) move = {-move[1], move[0], 0};
        move = times(move,
                     reach * std::min(route.grid.spacing[0], route.grid.spacing[1]) / length(move));
        move = times(move, 0.9 * std::min(1.0, free_share(route.surfaces, point, move)));
        if (dot(move, move) <= dot(best, best)) continue;
        if (gap_to_wall(world, plus(point, move)).distance < 0) continue;
        Node node{};
        if (find_node(route, world.point(world.place(plus(point, move))), node)) best = move;
    }
    return best;
}

THRONG_ANYWHERE inline Point to_goal_from(const RouteView& route, const Node& node) {
    const World& world = route.grid.world;
    return world.offset(world.place(route.grid.point(node)), route.goal);
}

/// A node's way as seen from a point nearby. It is aimed at a spot as far off as the goal, which
/// in the open is the goal.
THRONG_ANYWHERE inline Point fine_way(const RouteView& route, const Point& point,
                                      const Node& node) {
    const int index = route.grid.index(node);
    const Point way{float_of(route.way[0][index]), float_of(route.way[1][index]), 0};
    return plus(minus(route.grid.point(node), point),
                times(way, length(to_goal_from(route, node))));
}

THRONG_ANYWHERE inline bool is_clear(const RouteView& route, const Point& point, const Point& way,
                                     double distance) {
    return free_share(route.surfaces, point, times(way, distance / length(way))) > 1;
}

/// Heads for the farthest of the next few nodes that is in plain view, which no obstacle can
/// hinder. Where the fine way leads much the same way, that is taken.
THRONG_ANYWHERE inline Point way_on_the_flat(const RouteView& route, const Point& point,
                                             Node node) {
    constexpr int lookahead = 3;
    const Point fine = fine_way(route, point, node);
    std::array<Point, lookahead + 1> offsets{minus(route.grid.point(node), point)};
    int count = 0;
    for (Word bits = 0; count < lookahead && (bits & NodeBits::last) == 0; ++count) {
        bits = route.bits[route.grid.index(node)];
        if ((bits & NodeBits::to_passage) != 0) break;
        if ((bits & NodeBits::last) != 0) {
            offsets[count + 1] = plus(offsets[count], to_goal_from(route, node));
        } else {
            node = beside(node, bits & NodeBits::next_side);
            offsets[count + 1] = minus(route.grid.point(node), point);
        }
    }
    int seen = count;
    while (seen > 0 && free_share(route.surfaces, point, offsets[seen]) <= 1) --seen;
    const Point& safe = offsets[seen];
    const bool agrees = seen == count && dot(fine, safe) > 0.8 * length(fine) * length(safe);
    return agrees && is_clear(route, point, fine, length(safe)) ? fine : safe;
}

/// Over terrain the ways of neighbors can be opposed, and a short cut can lead into a cell that
/// sends a walker back. So the fine way is bent until it leaves the cell for an earlier one.
THRONG_ANYWHERE inline Point way_over_terrain(const RouteView& route, const Point& point,
                                              const Node& node) {
    const RouteGrid& grid = route.grid;
    const Word bits = route.bits[grid.index(node)];
    const Word side = bits & NodeBits::next_side;
    const bool is_last = (bits & NodeBits::last) != 0;
    const Point center = minus(grid.point(node), point);
    const Point next = is_last ? plus(center, to_goal_from(route, node))
                               : minus(grid.point(beside(node, side)), point);
    if (free_share(route.surfaces, point, next) <= 1) return center;
    const Node own = grid.nearest(point);
    if (is_last || side % 2 == 1 || own[0] != node[0] || own[1] != node[1]) return next;

    Point way = fine_way(route, point, node);
    const auto to_border = [&](int axis) {
        return center[axis] + (way[axis] > 0 ? 0.5 : -0.5) * grid.spacing[axis];
    };
    const int exit = std::abs(to_border(0) * way[1]) < std::abs(to_border(1) * way[0]) ? 0 : 1;
    if ((bits & (NodeBits::first_earlier << (2 * exit + (way[exit] > 0 ? 0 : 4)))) == 0) {
        // Through the next node's side, close to the corner that the way is bound for.
        const int along = side % 4 == 0 ? 0 : 1;
        const int across = 1 - along;
        way[across] = center[across] + (way[across] > 0 ? 0.45 : -0.45) * grid.spacing[across];
        way[along] = center[along] + (side < 4 ? 0.55 : -0.55) * grid.spacing[along];
    }
    return is_clear(route, point, way, length(next)) ? way : next;
}

/// The way by the best PassagePoint in view; zero if the grid's `node`, which may be null, serves.
THRONG_ANYWHERE inline Point way_by_passage(const RouteView& route, const Place& place,
                                            const Node* node) {
    const RouteGrid& grid = route.grid;
    const Point point = grid.world.point(place);
    const int own = grid.index(grid.nearest(point));
    const int index = node ? grid.index(*node) : 0;
    const Point to_node = node ? minus(grid.point(*node), point) : Point{};
    const bool has_no_way = node == nullptr || (route.bits[index] & NodeBits::to_passage) != 0;
    const double node_time = float_of(route.times[index]);

    bool is_passing = false;  // an agent in a gap may still see the nodes behind it
    double least = INFINITY;
    Point best{};
    Point onward{};
    for (Word entry = route.passage_starts[own]; entry < route.passage_starts[own + 1]; ++entry) {
        const PassagePoint& passage = route.passages[route.passage_entries[entry]];
        if (passage.time == INFINITY) continue;
        const Point offset = grid.world.offset(place, grid.world.place(passage.at));
        const double time = passage.time + length(offset);
        const bool is_ahead = passage.is_short_cut && passage.time < node_time &&
                              length(offset) < 4 * grid.cell() &&
                              time < node_time + length(to_node) + grid.cell();
        if (time >= least && (is_passing || !is_ahead)) continue;
        if (free_share(route.surfaces, point, offset) <= 1) continue;
        is_passing = is_passing || is_ahead;
        if (time >= least) continue;
        least = time;
        best = offset;
        onward = plus(offset, passage.onward);
    }
    if (!has_no_way && !is_passing) return {};
    if (least == INFINITY) return to_node;
    return free_share(route.surfaces, point, onward) > 1 ? onward : best;
}

/// The way from any place, of any length; zero if there is none.
THRONG_ANYWHERE inline Point careful_way(const RouteView& route, const Place& place) {
    const World& world = route.grid.world;
    const Point point = world.point(place);
    const Point to_goal = world.offset(place, route.goal);
    if (length(to_goal) <= route.straight_within && free_share(route.surfaces, point, to_goal) > 1)
        return to_goal;
    Node node{};
    const bool has_node = find_node(route, point, node);
    if (route.passages) {
        const Point way = way_by_passage(route, place, has_node ? &node : nullptr);
        if (dot(way, way) > 0) return way;
    }
    if (has_node)
        return route.over_terrain ? way_over_terrain(route, point, node)
                                  : way_on_the_flat(route, point, node);
    // Room on every side means a region that is cut off, and no crevice.
    const double room = route.grid.cell();
    if (!route.surfaces.exist || nearest_surface(route.surfaces, point, room).distance >= room)
        return {};
    return way_out_of_crevice(route, point);
}

}  // namespace throng
