#include "throng/agents/setup/scenery.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "throng/core/random.h"
#include "throng/core/trig.h"
#include "throng/space/surfaces.h"

namespace throng {
namespace {

/// Obstacles may reach over an edge, but one far outside the world is surely a slip.
void check_near_world(const Settings& settings, const std::string& path, const Scenery& scenery,
                      const Point& point, double radius) {
    for (int axis = 0; axis < scenery.dimensions; ++axis) {
        const double size = scenery.size[axis];
        if (point[axis] + radius >= -size && point[axis] - radius <= 2 * size) continue;
        settings.refuse(path, fmt::format("{} is far outside the world, whose size is {}",
                                          describe_point(point, scenery.dimensions),
                                          describe_point(scenery.size, scenery.dimensions)));
    }
}

/// A free point with round coordinates near `point`, to suggest; nothing if a search finds none.
std::optional<Point> free_point_near(const Obstacles& obstacles, const Point& point) {
    constexpr int rings = 200;
    const World& world = obstacles.surfaces().world;
    const double step = std::exp2(std::round(std::log2(world.longest_side() / rings)));
    for (int ring = 1; ring <= rings; ++ring) {
        for (int ray = 0; ray < 8 * ring; ++ray) {
            const CosSin way = cos_sin(ray / (8.0 * ring));
            const Point near{std::round(point[0] / step + ring * way.cos) * step,
                             std::round(point[1] / step + ring * way.sin) * step, point[2]};
            if (world.spans(near) && obstacles.is_free(world.place(near))) return near;
        }
    }
    return std::nullopt;
}

void check_radius(const Settings& settings, const std::string& path, const World& world,
                  double radius) {
    const double most = world.wraps ? world.shortest_side() : 100 * world.longest_side();
    if (radius > 0 && radius <= most) return;
    settings.refuse(
        path,
        fmt::format("a radius in this world must be above 0 and at most {}, not {}", most, radius));
}

void add_given_discs(const Settings& settings, Scenery& scenery) {
    const std::string path = "obstacles.discs";
    for (const Value& item : settings.get(path).list()) {
        Value::List numbers = item.list();
        if (static_cast<int>(numbers.size()) != scenery.dimensions + 1) {
            settings.refuse(path, fmt::format("expected [x, y, {}radius], not {}",
                                              scenery.dimensions == 3 ? "z, " : "", to_toml(item)));
        }
        const double radius = numbers.back().number();
        numbers.pop_back();
        const Point center = read_point(settings, path, numbers, scenery.dimensions);
        check_radius(settings, path, World::of(scenery), radius);
        check_near_world(settings, path, scenery, center, radius);
        scenery.discs.push_back({center, radius});
    }
}

/// Each disc has draws of its own, so a higher count adds discs and moves none.
void add_random_discs(const Settings& settings, const std::vector<Point>& spared,
                      Scenery& scenery) {
    constexpr Word most_obstacle_trials = 1000;
    const World world = World::of(scenery);
    const auto count = static_cast<Word>(settings.get("obstacles.count").whole());
    const double radius = settings.get("obstacles.radius").number();
    if (count > 0) check_radius(settings, "obstacles.radius", world, radius);
    const RandomKey random_key{static_cast<std::uint64_t>(settings.get("seed").whole())};
    const auto is_allowed = [&](const Point& center) {
        const auto is_covered = [&](const Point& point) {
            return world.spans(point) &&
                   length(world.offset(world.place(center), world.place(point))) <= 1.001 * radius;
        };
        return gap_to_wall(world, center).distance >= 0 &&
               std::none_of(spared.begin(), spared.end(), is_covered);
    };
    for (Word disc = 0; disc < count; ++disc) {
        Point center{};
        for (Word trial = 0; trial == 0 || (trial < most_obstacle_trials && !is_allowed(center));
             ++trial) {
            const auto random = draw_words(random_key, Purpose::obstacle_position, disc, trial);
            for (int axis = 0; axis < world.dimensions; ++axis)
                center[axis] = fraction_of(random[axis]) * world.size[axis];
        }
        scenery.discs.push_back({center, radius});
    }
}

/// Whether the corners do not all lie on one line.
bool has_area(const Polygon& polygon) {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const Point a = minus(polygon[i - 1], polygon[0]);
        const Point b = minus(polygon[i], polygon[0]);
        if (a[0] * b[1] != a[1] * b[0]) return true;
    }
    return false;
}

void add_polygons(const Settings& settings, Scenery& scenery) {
    const std::string path = "obstacles.polygons";
    for (const Value& item : settings.get(path).list()) {
        Polygon polygon;
        for (const Value& corner : item.list()) {
            polygon.push_back(read_point(settings, path, corner, 2));
            check_near_world(settings, path, scenery, polygon.back(), 0);
        }
        if (!has_area(polygon)) {
            settings.refuse(path, fmt::format("polygon {} has no area; give three or more corners "
                                              "that are not on one line",
                                              scenery.polygons.size() + 1));
        }
        scenery.polygons.push_back(std::move(polygon));
    }
}

}  // namespace

std::string describe_point(const Point& point, int dimensions) {
    return dimensions == 2 ? fmt::format("[{:.9g}, {:.9g}]", point[0], point[1])
                           : fmt::format("[{:.9g}, {:.9g}, {:.9g}]", point[0], point[1], point[2]);
}

Point read_point(const Settings& settings, const std::string& path, const Value& value,
                 int dimensions) {
    if (std::cmp_not_equal(value.list().size(), dimensions)) {
        settings.refuse(path, fmt::format("a point of this world is [x, y{}], not {}",
                                          dimensions == 3 ? ", z" : "", to_toml(value)));
    }
    Point point{};
    for (int axis = 0; axis < dimensions; ++axis) point[axis] = value.list()[axis].number();
    return point;
}

void require_plane(const Settings& settings, const std::string& path) {
    if (const Value& size = settings.get("world.size"); size.is_list() && size.list().size() == 3)
        settings.refuse(path, "only 2-D worlds can have this");
}

std::string where_unfree(const Obstacles& obstacles, const Point& point) {
    const World& world = obstacles.surfaces().world;
    const auto is = [&](const std::string& where) {
        return describe_point(point, world.dimensions) + " is " + where;
    };
    if (!world.spans(point))
        return is("outside the world, whose size is " +
                  describe_point(world.size, world.dimensions));
    if (obstacles.is_free(world.place(point))) return "";
    if (gap_to_wall(world, point).distance < 0) return is("outside the round wall");
    const auto free = free_point_near(obstacles, point);
    return is(obstacles.scenery().impassable
                  ? "in or on an obstacle, or on ground that is too steep or has no data"
                  : "in or on an obstacle") +
           (free ? " (" + describe_point(*free, world.dimensions) + " is free)" : "");
}

Scenery read_empty_world(const Settings& settings) {
    const Value size =
        settings.is_set("world.size") ? settings.get("world.size") : Value::List{100.0, 100.0};
    Scenery scenery;
    scenery.dimensions = static_cast<int>(size.list().size());
    if (scenery.dimensions != 2 && scenery.dimensions != 3)
        settings.refuse("world.size", "expected [x, y] or [x, y, z], not " + to_toml(size));
    scenery.size = read_point(settings, "world.size", size, scenery.dimensions);
    scenery.round = settings.get("world.shape").text() == "round";
    scenery.wraps = settings.get("world.edges").text() == "wrap" && !scenery.round;

    const World world = World::of(scenery);
    if (scenery.round && world.shortest_side() != world.longest_side())
        settings.refuse("world.size", "a round world needs equal sides, not " + to_toml(size));
    if (world.longest_side() > 1e7 * world.shortest_side())
        settings.refuse("world.size", "one side may be at most 10^7 times another");
    if (scenery.dimensions == 3) {
        const char* problem =
            "only 2-D worlds can have this; in 3-D, give spheres as obstacles.discs";
        if (settings.is_set("obstacles.map")) settings.refuse("obstacles.map", problem);
        if (!settings.get("obstacles.polygons").list().empty())
            settings.refuse("obstacles.polygons", problem);
    }
    return scenery;
}

Scenery read_scenery(const Settings& settings, std::shared_ptr<const SolidMap> map,
                     const std::vector<Point>& spared) {
    Scenery scenery = read_empty_world(settings);
    scenery.map = std::move(map);
    add_given_discs(settings, scenery);
    add_random_discs(settings, spared, scenery);
    add_polygons(settings, scenery);
    return scenery;
}

}  // namespace throng
