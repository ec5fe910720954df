#include "throng/space/outlines.h"

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"

namespace throng {
namespace {

constexpr std::size_t max_map_edges = 4'000'000;

/// Calls `visit(shift)` for each whole number of worlds that brings `bounds` over `target`.
template <class Visit>
void for_each_image(const Scenery& scenery, const Bounds& bounds, const Bounds& target,
                    const Visit& visit) {
    std::array<int, 3> first{};
    std::array<int, 3> last{};
    for (int axis = 0; axis < scenery.dimensions && scenery.wraps; ++axis) {
        const double size = scenery.size[axis];
        first[axis] = static_cast<int>(std::ceil((target.low[axis] - bounds.high[axis]) / size));
        last[axis] = static_cast<int>(std::floor((target.high[axis] - bounds.low[axis]) / size));
    }
    for (int z = first[2]; z <= last[2]; ++z)
        for (int y = first[1]; y <= last[1]; ++y)
            for (int x = first[0]; x <= last[0]; ++x)
                visit(Point{x * scenery.size[0], y * scenery.size[1], z * scenery.size[2]});
}

/// Rows count from the bottom. Beyond a wall is solid, so no gap opens between it and the map.
bool is_solid(const Scenery& scenery, const SolidMap& map, std::int64_t column, std::int64_t row) {
    const std::int64_t width = map.width;
    const std::int64_t height = map.height;
    if (column < 0 || column >= width || row < 0 || row >= height) {
        if (!scenery.wraps || width == 0 || height == 0) return true;
        column = (column + width) % width;
        row = (row + height) % height;
    }
    return map.solid[(height - 1 - row) * width + column] != 0;
}

/// Adds the borders between solid and free cells that run along one axis, joined where straight.
void add_map_edges(const Scenery& scenery, const SolidMap& map, int along,
                   std::vector<Shape>& shapes) {
    const int across = 1 - along;
    const std::array<std::int64_t, 2> cells{map.width, map.height};
    const auto solid = [&](std::int64_t i, std::int64_t line) {
        return along == 0 ? is_solid(scenery, map, i, line) : is_solid(scenery, map, line, i);
    };
    const auto corner = [&](std::int64_t i, std::int64_t line) {
        Point point{};
        point[along] =
            scenery.size[along] * static_cast<double>(i) / static_cast<double>(cells[along]);
        point[across] =
            scenery.size[across] * static_cast<double>(line) / static_cast<double>(cells[across]);
        return point;
    };
    // The outer lines of a walled world are its walls; a wrapped world has one seam for the two.
    for (std::int64_t line = scenery.wraps ? 0 : 1; line < cells[across]; ++line) {
        std::int64_t begin = 0;
        for (std::int64_t i = 0; i <= cells[along]; ++i) {
            if (i < cells[along] && solid(i, line) != solid(i, line - 1)) continue;
            if (i > begin) shapes.push_back({corner(begin, line), corner(i, line)});
            begin = i + 1;
        }
        if (shapes.size() > max_map_edges) {
            throw InputError(&map == scenery.impassable.get()
                                 ? "the terrain's solid cells have over 4 million wall pieces; "
                                   "raise terrain.max_slope, or use coarser heights"
                                 : "the map has over 4 million wall pieces; use a drawing with "
                                   "plain dark areas, "
                                   "not a photograph");
        }
    }
}

Bounds bounds_of(const std::vector<Point>& points) {
    Bounds bounds{points.front(), points.front()};
    for (const Point& point : points) {
        for (int axis = 0; axis < 3; ++axis) {
            bounds.low[axis] = std::min(bounds.low[axis], point[axis]);
            bounds.high[axis] = std::max(bounds.high[axis], point[axis]);
        }
    }
    return bounds;
}

}  // namespace

Bounds bounds_of(const Shape& shape) {
    if (shape.radius == 0) return bounds_of(std::vector{shape.a, shape.b});
    const Point reach{shape.radius, shape.radius, shape.radius};
    return {minus(shape.a, reach), plus(shape.a, reach)};
}

std::vector<Shape> outline_shapes(const Scenery& scenery) {
    std::vector<Shape> shapes;
    for (const SolidMap* map : {scenery.map.get(), scenery.impassable.get()}) {
        if (!map) continue;
        add_map_edges(scenery, *map, 0, shapes);
        add_map_edges(scenery, *map, 1, shapes);
    }
    for (const Disc& disc : scenery.discs) shapes.push_back({disc.center, {}, disc.radius});
    for (const Polygon& polygon : scenery.polygons) {
        const Point* a = &polygon.back();
        for (const Point& b : polygon) {
            if (length(minus(b, *a)) > 0) shapes.push_back({*a, b});
            a = &b;
        }
    }

    std::vector<Shape> images;
    for (const Shape& shape : shapes) {
        for_each_image(scenery, bounds_of(shape), {{}, scenery.size}, [&](const Point& shift) {
            images.push_back({plus(shape.a, shift), plus(shape.b, shift), shape.radius});
        });
    }
    return images;
}

bool encloses(const Polygon& polygon, const Point& point) {
    bool inside = false;
    const Point* a = &polygon.back();
    for (const Point& b : polygon) {
        if (((*a)[1] > point[1]) != (b[1] > point[1])) {
            const double share = (point[1] - b[1]) / ((*a)[1] - b[1]);
            if (point[0] < b[0] + share * ((*a)[0] - b[0])) inside = !inside;
        }
        a = &b;
    }
    return inside;
}

bool is_inside_outline(const Scenery& scenery, const Point& point) {
    for (const SolidMap* map : {scenery.map.get(), scenery.impassable.get()}) {
        if (map && is_solid(scenery, *map,
                            static_cast<std::int64_t>(point[0] / scenery.size[0] * map->width),
                            static_cast<std::int64_t>(point[1] / scenery.size[1] * map->height)))
            return true;
    }
    bool inside = false;
    for (const Polygon& polygon : scenery.polygons) {
        for_each_image(scenery, bounds_of(polygon), {point, point}, [&](const Point& shift) {
            inside = inside || encloses(polygon, minus(point, shift));
        });
    }
    return inside;
}

}  // namespace throng
