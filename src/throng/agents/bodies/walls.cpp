#include "throng/agents/bodies/walls.h"

#include <algorithm>
#include <vector>

#include "throng/agents/bodies/bodies.h"
#include "throng/core/exponential.h"

namespace throng {
namespace {

constexpr double wall_push = 5;
constexpr int most_slides = 3;

/// Each side of the world, disc and edge that is nearer than `range`.
const std::vector<Gap>& walls_within(const Surfaces& surfaces, const Point& point, double range) {
    thread_local std::vector<Gap> walls;
    thread_local std::vector<const Shape*> met;
    walls.clear();
    met.clear();
    const auto add = [&](const Gap& gap) {
        if (gap.distance < range) walls.push_back(gap);
    };
    const World& world = surfaces.world;
    if (world.round) add(gap_to_wall(world, point));
    for (int axis = 0; axis < world.dimensions && !world.wraps && !world.round; ++axis) {
        Point inward{};
        inward[axis] = 1;
        add({point[axis], inward});
        add({world.size[axis] - point[axis], times(inward, -1)});
    }
    const Point reach{range, range, range};
    for_each_shape(surfaces, point, times(reach, -1), reach,
                   [&](const Shape& shape, const Point& from) {
                       if (std::find(met.begin(), met.end(), &shape) != met.end()) return;
                       const Gap gap = gap_to(shape, from);
                       if (gap.distance < range) met.push_back(&shape);
                       add(gap);
                   });
    return walls;
}

/// A round wall curves toward the body, so its tangent does not bound a move.
Point within_round_wall(const World& world, const Point& point, const Point& move, double radius) {
    const Gap end = gap_to_wall(world, plus(point, move));
    const double least = std::min(radius, gap_to_wall(world, point).distance);
    return end.distance < least ? plus(move, times(end.normal, least - end.distance)) : move;
}

}  // namespace

Point move_among_walls(const Surfaces& surfaces, const Point& point, Point way, double stride,
                       double radius, double falloff) {
    const double felt = radius + Body::falloffs_felt * falloff;
    const std::vector<Gap>& walls = walls_within(surfaces, point, std::max(felt, radius + stride));
    for (const Gap& wall : walls)
        if (wall.distance < felt)
            way = plus(
                way,
                times(wall.normal,
                      wall_push * exponential(std::min((radius - wall.distance) / falloff, 40.0))));
    if (length(way) == 0) return {};

    // A wall lies wholly behind its tangent, so a move that keeps clear of that keeps clear of it.
    Point move = times(way, stride / length(way));
    const auto room = [&](const Gap& wall) { return std::max(wall.distance - radius, 0.0); };
    for (int slide = 0; slide < most_slides; ++slide)
        for (const Gap& wall : walls)
            if (const double excess = -dot(move, wall.normal) - room(wall); excess > 0)
                move = plus(move, times(wall.normal, excess));
    if (surfaces.world.round) move = within_round_wall(surfaces.world, point, move, radius);
    for (const Gap& wall : walls)
        if (const double closing = -dot(move, wall.normal); closing > room(wall) + stride * 1e-9)
            move = times(move, room(wall) / closing);
    return move;
}

}  // namespace throng
