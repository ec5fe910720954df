#include <algorithm>

#include "throng/fields/route/travel_time.h"

namespace throng {
namespace {

constexpr int block_side = 8;  // nodes that share one search for shapes

std::uint8_t sides_blocked_by(const Shape& shape, const RouteGrid& grid, const Point& from,
                              double skin) {
    Word sides = 0;
    for (Word side = 0; side < 8; ++side) {
        const Node step = beside({}, side);
        const Point move{step[0] * grid.spacing[0], step[1] * grid.spacing[1], 0};
        const Contact contact = shape.radius > 0 ? contact_with_disc(shape, from, move, skin)
                                                 : contact_with_edge(shape, from, move, skin);
        if (contact.share <= 1) sides |= 1U << side;
    }
    return static_cast<std::uint8_t>(sides);
}

void block_by_shapes(const Surfaces& surfaces, const RouteGrid& grid, const Node& first,
                     Links& links) {
    const Node last{std::min(first[0] + block_side, grid.count[0]) - 1,
                    std::min(first[1] + block_side, grid.count[1]) - 1};
    const double near = 1.5 * grid.cell();
    const Point half = times(minus(grid.point(last), grid.point(first)), 0.5);
    const Point center = plus(grid.point(first), half);
    const Point reach = plus(half, {near, near, 0});

    // A shape comes once for each bucket that it touches.
    std::vector<std::pair<const Shape*, Point>> shapes;
    for_each_shape(surfaces, center, times(reach, -1), reach,
                   [&](const Shape& shape, const Point& from) {
                       if (gap_to(shape, from).distance <= length(half) + near)
                           shapes.emplace_back(&shape, minus(from, center));
                   });
    std::sort(shapes.begin(), shapes.end());
    shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());

    for (const auto& [shape, shift] : shapes) {
        for (int y = first[1]; y <= last[1]; ++y) {
            for (int x = first[0]; x <= last[0]; ++x) {
                const Point from = plus(grid.point({x, y}), shift);
                const double gap = gap_to(*shape, from).distance;
                if (gap > near || gap < 0) continue;
                const int index = grid.index({x, y});
                links.is_near_obstacle[index] = 1;
                links.blocked[index] |= sides_blocked_by(*shape, grid, from, surfaces.skin);
            }
        }
    }
}

/// The walls enclose a convex room, so only a link that ends beyond them is blocked.
void block_by_walls(const RouteGrid& grid, Links& links) {
    const double near = 1.5 * grid.cell();
    for (int y = 0; y < grid.count[1]; ++y) {
        for (int x = 0; x < grid.count[0]; ++x) {
            if (gap_to_wall(grid.world, grid.point({x, y})).distance > near) continue;
            for (Word side = 0; side < 8; ++side) {
                if (gap_to_wall(grid.world, grid.point(beside({x, y}, side))).distance <= 0)
                    links.blocked[grid.index({x, y})] |= 1U << side;
            }
        }
    }
}

}  // namespace

Links find_links(const Surfaces& surfaces, const RouteGrid& grid) {
    Links links{std::vector<std::uint8_t>(grid.size()), std::vector<std::uint8_t>(grid.size())};
    if (!surfaces.exist) return links;
    for (int y = 0; y < grid.count[1]; y += block_side)
        for (int x = 0; x < grid.count[0]; x += block_side)
            block_by_shapes(surfaces, grid, {x, y}, links);
    if (!grid.world.wraps) block_by_walls(grid, links);
    return links;
}

}  // namespace throng
