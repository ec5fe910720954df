#include "throng/studio/obstacle_changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "throng/core/error.h"
#include "throng/studio/protocol/plain.h"
#include "throng/studio/views/offsets.h"

namespace throng::studio {
namespace {

constexpr const char* discs_path = "obstacles.discs";
constexpr const char* polygons_path = "obstacles.polygons";
/// Of each list, as TOML. With both at this, a saved scenario is still within its limit.
constexpr std::size_t most_bytes = 400'000;

/// With their formulas.
Value::List given_items(const Settings& settings, const char* path) {
    if (!takes_obstacles(settings)) throw InputError("this model has no obstacles");
    const auto given = settings.given().values.find(path);
    return given == settings.given().values.end() ? Value::List{} : given->second.value.list();
}

SetParameter grown(const char* path, Value::List items) {
    SetParameter edit{path, std::move(items)};
    if (to_toml(edit.value).size() <= most_bytes) return edit;
    throw InputError(fmt::format("{}: {} are too many to list in a scenario; use fewer, or a map",
                                 path, edit.value.list().size()));
}

Value disc_value(const Disc& disc, int dimensions) {
    Value::List numbers(disc.center.begin(), disc.center.begin() + dimensions);
    numbers.emplace_back(disc.radius);
    return numbers;
}

bool touches(const Polygon& polygon, double x, double y, double radius) {
    bool is_inside = false;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Point& a = polygon[corner];
        const Point& b = polygon[(corner + 1) % polygon.size()];
        const double dx = b[0] - a[0];
        const double dy = b[1] - a[1];
        if (dx == 0 && dy == 0) continue;
        const double along =
            std::clamp(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
        if (std::hypot(a[0] + along * dx - x, a[1] + along * dy - y) <= radius) return true;
        if ((a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * dx / dy) is_inside = !is_inside;
    }
    return is_inside;
}

bool touches_any_image(const Scenery& world, const Polygon& polygon, const Point& center,
                       double radius) {
    const int reach = world.wraps ? 1 : 0;
    for (int across = -reach; across <= reach; ++across)
        for (int up = -reach; up <= reach; ++up)
            if (touches(polygon, center[0] + across * world.size[0], center[1] + up * world.size[1],
                        radius))
                return true;
    return false;
}

}  // namespace

bool takes_obstacles(const Settings& settings) {
    return settings.find(discs_path) != nullptr;
}

SetParameters with_discs(const Settings& settings, const Scenery& world,
                         const std::vector<Point>& centers, double radius) {
    Value::List discs = given_items(settings, discs_path);
    if (centers.empty()) return {};
    for (const Point& center : centers)
        discs.push_back(disc_value({folded(world, center), radius}, world.dimensions));
    return {{grown(discs_path, std::move(discs))}};
}

SetParameters with_polygon(const Settings& settings, const std::vector<Point>& corners) {
    Value::List polygons = given_items(settings, polygons_path);
    polygons.push_back(
        list_of(corners, [](const Point& corner) { return Value::List{corner[0], corner[1]}; }));
    return {{grown(polygons_path, std::move(polygons))}};
}

SetParameters without_obstacles(const Settings& settings, const Scenery& scenery,
                                const Point& center, double radius) {
    const auto is_hit = [&](const Disc& disc) {
        return distance_in(scenery, center, disc.center.data()) <= radius + disc.radius;
    };
    // The scenery lists the given discs first, and then the random ones.
    const Value::List given = given_items(settings, discs_path);
    const auto random = scenery.discs.begin() + std::ssize(given);
    SetParameters edit;
    Value::List discs;
    for (std::size_t index = 0; index < given.size(); ++index)
        if (!is_hit(scenery.discs[index])) discs.push_back(given[index]);
    if (std::any_of(random, scenery.discs.end(), is_hit)) {
        for (auto disc = random; disc != scenery.discs.end(); ++disc)
            if (!is_hit(*disc)) discs.push_back(disc_value(*disc, scenery.dimensions));
        edit.values = {{"obstacles.count", 0}, grown(discs_path, std::move(discs))};
    } else if (discs.size() < given.size()) {
        edit.values = {{discs_path, std::move(discs)}};
    }

    const Value::List outlines = given_items(settings, polygons_path);
    Value::List polygons;
    for (std::size_t index = 0; index < outlines.size(); ++index)
        if (!touches_any_image(scenery, scenery.polygons[index], folded(scenery, center), radius))
            polygons.push_back(outlines[index]);
    if (polygons.size() < outlines.size()) edit.values.push_back({polygons_path, polygons});
    return edit;
}

}  // namespace throng::studio
