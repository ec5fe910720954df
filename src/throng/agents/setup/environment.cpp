#include "throng/agents/setup/environment.h"

#include <fmt/core.h>

#include <cmath>

#include "throng/agents/scripts/patches.h"
#include "throng/agents/setup/scenery.h"
#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/space/terrain.h"

namespace throng {
namespace {

Obstacles read_obstacles(Device& host, const Settings& settings, const Model& model,
                         const EnvironmentFiles& files) {
    std::vector<Point> goals;
    for (const auto& entry : model.goals()) goals.push_back(entry.first);
    Scenery scenery = read_scenery(settings, files.map, goals);
    if (const auto heights = files.rasters.find(heights_key()); heights != files.rasters.end()) {
        const Value& limit = settings.get("terrain.max_slope");
        set_terrain(scenery, *heights->second, limit.is_none() ? INFINITY : limit.number(),
                    model.ground_hides ? std::optional(settings.get("terrain.eye_height").number())
                                       : std::nullopt);
    }
    const char* cause = files.map ? "obstacles.map" : "terrain.heights";
    try {
        return {host, std::move(scenery)};
    } catch (const InputError& error) {
        settings.refuse(cause, error.what());
    }
}

std::vector<Word> rows_from_the_bottom(const Raster& raster) {
    std::vector<Word> values;
    values.reserve(raster.values.size());
    for (std::size_t row = raster.height; row-- > 0;) {
        for (std::size_t column = 0; column < raster.width; ++column) {
            const float value = raster.values[row * raster.width + column];
            values.push_back(bits_of(std::isnan(value) ? 0 : value));
        }
    }
    return values;
}

bool has_only_straight_ways(const Scenery& scenery) {
    return scenery.dimensions == 3 ||
           (scenery.discs.empty() && scenery.polygons.empty() && !scenery.map && !scenery.terrain);
}

}  // namespace

Environment::Environment(Device& host, Device& device, const Settings& settings, const Model& model,
                         const EnvironmentFiles& files, const ExecutionOptions& execution)
    : obstacles_(read_obstacles(host, settings, model, files)) {
    if (!device.is_host()) gpu_obstacles_.emplace(device, obstacles_);
    plan_routes(device, settings, model, execution);
    if (!model.patches.empty()) check_room(settings, model, execution, {0});
    for (const Patch& patch : model.patches) open_cells_.push_back(open_cells(obstacles_, patch));
    for (const auto& [key, raster] : files.rasters) {
        if (key == heights_key()) continue;
        flows_.emplace(
            key, FlowPart{GridLayout::of_raster(model.world.wraps, raster->width, raster->height),
                          Column(device, rows_from_the_bottom(*raster))});
    }
}

void Environment::plan_routes(Device& device, const Settings& settings, const Model& model,
                              const ExecutionOptions& execution) {
    const std::map<Point, std::string> goals = model.goals();
    for (const auto& [goal, path] : goals) {
        if (const std::string where = where_unfree(obstacles_, goal); !where.empty())
            settings.refuse(path, where);
    }
    if (goals.empty() || has_only_straight_ways(obstacles_.scenery())) return;

    const double cell = Route::default_cell(obstacles_.scenery());
    const double bytes = static_cast<double>(goals.size()) * Route::bytes_for(model.world, cell);
    if (const auto allowed = static_cast<double>(execution.memory_bytes); bytes > allowed) {
        settings.refuse(goals.begin()->second,
                        fmt::format("the ways to {} places need about {} of memory, and this "
                                    "process may use {}",
                                    goals.size(), format_bytes(bytes), format_bytes(allowed)));
    }
    for (const auto& entry : goals)
        routes_.try_emplace(entry.first, device, obstacles_, entry.first, cell);
}

const Route* Environment::route_to(const Point& goal) const {
    return routes_.empty() ? nullptr : &routes_.at(goal);
}

RasterView Environment::flow(const RasterKey& key) const {
    const FlowPart& part = flows_.at(key);
    return {part.layout, part.values.data()};
}

}  // namespace throng
