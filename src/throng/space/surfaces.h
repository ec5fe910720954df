#pragma once

// Questions about walls and obstacles, for one agent at a time. Kernels first look up the
// clearance, and ask these only of the few agents that are near a surface.

#include <algorithm>
#include <cmath>

#include "throng/space/grid.h"

namespace throng {

/// A disc or sphere around `a` if it has a radius; else the edge from `a` to `b`.
struct Shape {
    Point a{};
    Point b{};
    double radius = 0;
};

/// A Shape for lanes, which find the nearest of a few.
struct Outline {
    Place center{};
    std::array<float, 2> half{};  ///< from the center to an edge's end
    float per_square = 0;         ///< 1 / |half|², or 0 for a disc
    float radius = 0;
};

/// The terrain's slopes, in rows from the bottom.
struct Slopes {
    // Tobler's hiking function: speed follows exp(−decay × |slope − best|).
    static constexpr float best = -0.05F;
    static constexpr float decay = 3.5F;

    GridLayout layout;
    std::array<const Word*, 2> rise{};  ///< floats: rise over run along x and y, both in meters
    std::array<float, 2> stretch{};     ///< meters a world unit along each, the greater made 1
};

/// The ground, where it hides agents.
struct Relief {
    /// Floats: meters above the lowest cell, in rows from the bottom. A border of one cell repeats
    /// the edge, or in a wrapped world the opposite one. Null if the ground hides nobody.
    const Word* heights = nullptr;
    std::array<Word, 2> cells{};  ///< without the border
    float eye_height = 0;         ///< meters
    RasterView open;  ///< from anywhere in a cell, nobody nearer than this is hidden; world units
};

/// Walls, obstacles and terrain, as kernels read them.
struct Surfaces {
    bool exist = false;  ///< whether there is any wall or obstacle
    World world;
    /// A move ends at least this far from an obstacle, in world units: a few counts, so that no
    /// rounding can put an agent inside.
    double skin = 0;
    GridLayout buckets;               ///< never folded
    const Word* starts = nullptr;     ///< each bucket's first entry
    const Word* entries = nullptr;    ///< indexes of the shapes that touch a bucket
    const Shape* shapes = nullptr;    ///< with a copy for each side of a seam
    const Word* clearance = nullptr;  ///< floats: no surface is nearer to any point of a bucket
    /// One for each shape, if they are few, lie in the world and span under half of a wrapped one.
    const Outline* outlines = nullptr;
    Word shape_count = 0;

    bool has_terrain = false;
    Slopes slopes;
    Relief relief;
};

/// The distance to a surface, and the unit vector away from it.
struct Gap {
    double distance = 0;
    Point normal{};
};

/// The distance is negative inside a disc.
THRONG_ANYWHERE inline Gap gap_to(const Shape& shape, const Point& point) {
    Point away = minus(point, shape.a);
    if (shape.radius == 0) {
        const Point edge = minus(shape.b, shape.a);
        away = minus(away, times(edge, std::clamp(dot(away, edge) / dot(edge, edge), 0.0, 1.0)));
    }
    const double distance = length(away);
    return {distance - shape.radius, distance > 0 ? times(away, 1 / distance) : Point{}};
}

THRONG_ANYWHERE inline Gap gap_to_wall(const World& world, const Point& point) {
    if (world.round) {
        const Gap outward = gap_to({times(world.size, 0.5), {}, world.size[0] / 2}, point);
        return {-outward.distance, times(outward.normal, -1)};
    }
    Gap nearest{INFINITY};
    for (int axis = 0; axis < world.dimensions && !world.wraps; ++axis) {
        const bool lower = point[axis] <= world.size[axis] / 2;
        const double distance = lower ? point[axis] : world.size[axis] - point[axis];
        if (distance >= nearest.distance) continue;
        nearest = {distance};
        nearest.normal[axis] = lower ? 1 : -1;
    }
    return nearest;
}

/// Calls `visit(shape, point)` for each shape that may touch the box from `point + low` to
/// `point + high`, some more than once. Across a seam, the point is moved to the shape's side.
template <class Visit>
THRONG_ANYWHERE void for_each_shape(const Surfaces& surfaces, const Point& point, const Point& low,
                                    const Point& high, const Visit& visit) {
    const World& world = surfaces.world;
    std::array<int, 3> cells{1, 1, 1};
    std::array<int, 3> first{};
    std::array<int, 3> last{};
    for (int axis = 0; axis < world.dimensions; ++axis) {
        cells[axis] = static_cast<int>(surfaces.buckets.cells[axis]);
        const double per_unit = cells[axis] / world.size[axis];
        const double least = world.wraps ? -cells[axis] : 0;
        const double most = (world.wraps ? 2 : 1) * cells[axis] - 1;
        const auto bucket = [&](double offset) {
            return static_cast<int>(
                std::clamp(std::floor((point[axis] + offset) * per_unit), least, most));
        };
        first[axis] = bucket(low[axis]);
        last[axis] = bucket(high[axis]);
    }
    const auto lap = [&](int axis, int index) {
        return static_cast<int>(index >= cells[axis]) - static_cast<int>(index < 0);
    };
    for (int z = first[2]; z <= last[2]; ++z) {
        for (int y = first[1]; y <= last[1]; ++y) {
            const int row = (z - lap(2, z) * cells[2]) * cells[1] + y - lap(1, y) * cells[1];
            const Word* starts = surfaces.starts + std::ptrdiff_t{row} * cells[0];
            for (int x_lap = lap(0, first[0]); x_lap <= lap(0, last[0]); ++x_lap) {
                const int from = std::max(first[0] - x_lap * cells[0], 0);
                const int to = std::min(last[0] - x_lap * cells[0] + 1, cells[0]);
                const Point shifted = minus(
                    point,
                    {x_lap * world.size[0], lap(1, y) * world.size[1], lap(2, z) * world.size[2]});
                for (Word entry = starts[from]; entry < starts[to]; ++entry)
                    visit(surfaces.shapes[surfaces.entries[entry]], shifted);
            }
        }
    }
}

/// The same, for the shapes that a move may touch.
template <class Visit>
THRONG_ANYWHERE void for_each_shape_along(const Surfaces& surfaces, const Point& from,
                                          const Point& move, const Visit& visit) {
    Point low{};
    Point high{};
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(move[axis], 0.0) - 2 * surfaces.skin;
        high[axis] = std::max(move[axis], 0.0) + 2 * surfaces.skin;
    }
    for_each_shape(surfaces, from, low, high, [&](const Shape& shape, const Point& start) {
        for (int axis = 0; axis < 2 && shape.radius == 0; ++axis)
            if (std::max(shape.a[axis], shape.b[axis]) < start[axis] + low[axis] ||
                std::min(shape.a[axis], shape.b[axis]) > start[axis] + high[axis])
                return;
        visit(shape, start);
    });
}

/// The nearest obstacle if it is nearer than `within`, which is returned otherwise.
THRONG_ANYWHERE inline Gap gap_to_obstacle(const Surfaces& surfaces, const Point& point,
                                           Gap within) {
    // The box grows from a bucket's width, so that a long range costs little among obstacles.
    const double bucket = surfaces.world.size[0] / surfaces.buckets.cells[0];
    double half = std::fmin(within.distance, 2 * bucket);
    for (;; half = std::fmin(within.distance, 2 * half)) {
        const Point reach{half, half, half};
        for_each_shape(surfaces, point, times(reach, -1), reach,
                       [&](const Shape& shape, const Point& from) {
                           const Gap gap = gap_to(shape, from);
                           if (gap.distance < within.distance) within = gap;
                       });
        if (!(half < within.distance && half < surfaces.world.longest_side())) return within;
    }
}

/// The nearest obstacle or wall at a gap below `range`; else `range`, with a zero normal.
THRONG_ANYWHERE inline Gap nearest_surface(const Surfaces& surfaces, const Point& point,
                                           double range) {
    const Gap wall = gap_to_wall(surfaces.world, point);
    return gap_to_obstacle(surfaces, point, wall.distance < range ? wall : Gap{range});
}

/// Where a move first comes within the skin of a shape.
struct Contact {
    double share = INFINITY;  ///< of the move; above 1 for no contact
    Point normal{};
    double height = 0;  ///< of the move's end above the surface's tangent; negative behind it
};

THRONG_ANYWHERE inline Contact contact_with_disc(const Shape& disc, const Point& from,
                                                 const Point& move, double skin) {
    const Point away = minus(from, disc.a);
    const double closing = -dot(away, move);
    const double outside = dot(away, away) - (disc.radius + skin) * (disc.radius + skin);
    const double discriminant = closing * closing - dot(move, move) * outside;
    if (closing <= 0 || discriminant < 0) return {};
    const double share = std::max(0.0, outside / (closing + std::sqrt(discriminant)));
    const Point radial = plus(away, times(move, share));
    const Point normal = times(radial, 1 / length(radial));
    return {share, normal, dot(plus(away, move), normal) - disc.radius};
}

THRONG_ANYWHERE inline Contact contact_with_edge(const Shape& edge, const Point& from,
                                                 const Point& move, double skin) {
    const double span = length(minus(edge.b, edge.a));
    const Point along = times(minus(edge.b, edge.a), 1 / span);
    const Point away = minus(from, edge.a);
    Point normal{-along[1], along[0], 0};
    if (dot(away, normal) < 0) normal = times(normal, -1);
    const double start = dot(away, normal);
    const double end = start + dot(move, normal);
    if (end >= skin || end >= start) return {};
    // The part of the move that runs inside the skin must overlap the edge.
    const double enters = std::max(0.0, (start - skin) / (start - end));
    const double leaves = std::min(1.0, start / (start - end));
    const double first = dot(away, along) + enters * dot(move, along);
    const double last = dot(away, along) + leaves * dot(move, along);
    if (std::max(first, last) < -skin || std::min(first, last) > span + skin) return {};
    return {enters, normal, end};
}

THRONG_ANYWHERE inline Contact first_contact(const Surfaces& surfaces, const Point& from,
                                             const Point& move, double skin) {
    Contact first;
    for_each_shape_along(surfaces, from, move, [&](const Shape& shape, const Point& start) {
        const Contact contact = shape.radius > 0 ? contact_with_disc(shape, start, move, skin)
                                                 : contact_with_edge(shape, start, move, skin);
        if (contact.share < first.share) first = contact;
    });
    return first;
}

THRONG_ANYWHERE inline bool blocks_sight(const Surfaces& surfaces, const Place& from,
                                         const Place& to) {
    const World& world = surfaces.world;
    // Thinner than any agent's gap, yet enough to seal the joint between two edges.
    const double skin = surfaces.skin / 16;
    return first_contact(surfaces, world.point(from), world.offset(from, to), skin).share <= 1;
}

/// Where a move ends: the part that would enter a surface is dropped, and the part along it kept.
/// The straight line to the result is what was tested, so it crosses nothing.
THRONG_ANYWHERE inline Place slide(const Surfaces& surfaces, const Place& from, Point move) {
    const World& world = surfaces.world;
    const Point start = world.point(from);
    constexpr int most_surfaces = 4;  // beyond that the agent is wedged in a corner, and stays
    for (int met = 0; met <= most_surfaces; ++met) {
        Point end = plus(start, move);
        if (world.round) {
            const Gap wall = gap_to_wall(world, end);
            if (wall.distance < surfaces.skin)
                end = plus(end, times(wall.normal, surfaces.skin - wall.distance));
        }
        const Place to = world.place(end);
        move = world.offset(from, to);
        const Contact contact = first_contact(surfaces, start, move, surfaces.skin);
        if (contact.share > 1) return to;
        move = plus(move, times(contact.normal, 2 * surfaces.skin - contact.height));
    }
    return from;
}

}  // namespace throng
