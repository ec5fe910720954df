#pragma once

// Geometry by brute force, which shares no code with the engine's, for judging it.

#include <algorithm>
#include <cmath>
#include <vector>

#include "throng/simulation/scenery.h"

namespace throng::plain {

inline Point sum(const Point& a, const Point& b, double factor = 1) {
    return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}
inline Point scaled(const Point& a, double factor) {
    return sum({}, a, factor);
}
inline double inner(const Point& a, const Point& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
inline double norm(const Point& a) {
    return std::sqrt(inner(a, a));
}

inline double distance(const Point& a, const Point& b) {
    return norm(sum(a, b, -1));
}

inline Point offset(const Scenery& scenery, const Point& from, const Point& to) {
    Point d = sum(to, from, -1);
    for (int axis = 0; axis < scenery.dimensions && scenery.wraps; ++axis)
        d[axis] = std::remainder(d[axis], scenery.size[axis]);
    return d;
}

/// From the nearest point of a segment to `point`.
inline Point from_segment(const Point& a, const Point& b, const Point& point) {
    const Point edge = sum(b, a, -1);
    const Point away = sum(point, a, -1);
    if (norm(edge) == 0) return away;
    return sum(away, edge, -std::clamp(inner(away, edge) / inner(edge, edge), 0.0, 1.0));
}

/// Obstacles with each solid cell of a map as a square, and with all their images around a torus.
class Solids {
public:
    explicit Solids(const Scenery& scenery) : scenery_(scenery) {
        std::vector<Polygon> polygons = scenery.polygons;
        if (scenery.map) add_cells(*scenery.map, polygons);
        const int laps = scenery.wraps ? 1 : 0;
        const int z_laps = scenery.dimensions == 3 ? laps : 0;
        for (int x = -laps; x <= laps; ++x)
            for (int y = -laps; y <= laps; ++y)
                for (int z = -z_laps; z <= z_laps; ++z)
                    add_images(polygons,
                               {x * scenery.size[0], y * scenery.size[1], z * scenery.size[2]});
    }

    struct Surface {
        double gap;
        Point normal;
    };

    /// Every wall, disc and edge, the nearest first.
    std::vector<Surface> surfaces(const Point& point) const {
        std::vector<Surface> all;
        const auto add = [&](const Point& away, double radius, double sign) {
            all.push_back({sign * (norm(away) - radius), scaled(away, sign / norm(away))});
        };
        for (const Disc& disc : discs_) add(sum(point, disc.center, -1), disc.radius, 1);
        for (const Polygon& polygon : polygons_)
            for (std::size_t i = 0; i < polygon.size(); ++i)
                add(from_segment(polygon[i], polygon[(i + 1) % polygon.size()], point), 0, 1);
        if (scenery_.round) add(sum(point, scenery_.size, -0.5), scenery_.size[0] / 2, -1);
        for (int axis = 0; axis < scenery_.dimensions && !scenery_.wraps && !scenery_.round;
             ++axis) {
            Point inward{};
            inward[axis] = 1;
            all.push_back({point[axis], inward});
            all.push_back({scenery_.size[axis] - point[axis], scaled(inward, -1)});
        }
        std::sort(all.begin(), all.end(),
                  [](const Surface& a, const Surface& b) { return a.gap < b.gap; });
        return all;
    }

    bool is_free(const Point& point) const {
        const auto all = surfaces(point);
        if (!all.empty() && all.front().gap < 0) return false;
        return std::none_of(polygons_.begin(), polygons_.end(), [&](const Polygon& polygon) {
            return crossings(polygon, point, sum(point, {1e4, 1234.567, 0})) % 2 == 1;
        });
    }

    bool is_crossed(const Point& from, const Point& move) const {
        const Point to = sum(from, move);
        for (const Disc& disc : discs_)
            if (norm(from_segment(from, to, disc.center)) < disc.radius) return true;
        return std::any_of(polygons_.begin(), polygons_.end(), [&](const Polygon& polygon) {
            return crossings(polygon, from, to) > 0;
        });
    }

private:
    static int crossings(const Polygon& polygon, const Point& from, const Point& to) {
        const auto is_left = [](const Point& a, const Point& b, const Point& p) {
            return (b[0] - a[0]) * (p[1] - a[1]) > (b[1] - a[1]) * (p[0] - a[0]);
        };
        int count = 0;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Point& a = polygon[i];
            const Point& b = polygon[(i + 1) % polygon.size()];
            if (is_left(a, b, from) != is_left(a, b, to) &&
                is_left(from, to, a) != is_left(from, to, b))
                ++count;
        }
        return count;
    }

    void add_cells(const SolidMap& map, std::vector<Polygon>& polygons) const {
        const auto corner = [&](double column, double row) {
            return Point{column * scenery_.size[0] / map.width,
                         (map.height - row) * scenery_.size[1] / map.height, 0};
        };
        for (unsigned row = 0; row < map.height; ++row)
            for (unsigned column = 0; column < map.width; ++column)
                if (map.solid[row * map.width + column] != 0)
                    polygons.push_back({corner(column, row), corner(column + 1, row),
                                        corner(column + 1, row + 1), corner(column, row + 1)});
    }

    void add_images(std::vector<Polygon> polygons, const Point& shift) {
        for (const Disc& disc : scenery_.discs)
            discs_.push_back({sum(disc.center, shift), disc.radius});
        for (Polygon& polygon : polygons) {
            for (Point& corner : polygon) corner = sum(corner, shift);
            polygons_.push_back(polygon);
        }
    }

    Scenery scenery_;
    std::vector<Disc> discs_;
    std::vector<Polygon> polygons_;
};

}  // namespace throng::plain
