#include <algorithm>
#include <cmath>

#include "throng/agents/neighbors/one_by_one.h"
#include "throng/agents/views/views.h"

namespace throng {
namespace {

constexpr double most_cells = 512;    // along a side
constexpr double enough_cells = 128;  // for smooth edges
constexpr double most_lines = 2e7;

/// The terrain's own cells, unless there are too many, or so few that each is split.
Raster empty_viewshed(const Engine& engine, std::size_t observers) {
    const Scenery& scenery = engine.environment.obstacles().scenery();
    const double unit = engine.model.world.longest_side() / 256;
    double width = scenery.size[0] / unit;
    double height = scenery.size[1] / unit;
    if (engine.model.ground_hides && !engine.model.obstacles_hide) {
        width = scenery.terrain->heights.width;
        height = scenery.terrain->heights.height;
        // Odd, so that one has the cell's own center.
        const double parts = 2 * std::floor(enough_cells / std::max(width, height) / 2) + 1;
        width *= parts;
        height *= parts;
    }
    const double affordable =
        std::max(most_lines / static_cast<double>(observers + 1), std::sqrt(most_lines));
    const double scale = std::min(
        {1.0, most_cells / std::max(width, height), std::sqrt(affordable / (width * height))});
    Raster raster{static_cast<Word>(std::ceil(width * scale)),
                  static_cast<Word>(std::ceil(height * scale))};
    raster.values.resize(std::size_t{raster.width} * raster.height);
    return raster;
}

/// In a crowd, one agent of each cell looks for all who stand there.
void thin_out_crowd(const World& world, const Raster& cells, std::vector<Place>& observers) {
    if (static_cast<double>(observers.size() * cells.values.size()) <= most_lines) return;
    const auto cell_of = [&](const Place& place) {
        const Point point = world.point(place);
        return std::pair(std::floor(point[0] / world.size[0] * cells.width),
                         std::floor(point[1] / world.size[1] * cells.height));
    };
    std::sort(observers.begin(), observers.end(), [&](const Place& a, const Place& b) {
        return std::pair(cell_of(a), a) < std::pair(cell_of(b), b);
    });
    observers.erase(
        std::unique(observers.begin(), observers.end(),
                    [&](const Place& a, const Place& b) { return cell_of(a) == cell_of(b); }),
        observers.end());
}

}  // namespace

Raster viewshed_of(const Engine& engine, std::size_t species) {
    const World& world = engine.model.world;
    std::vector<Place> observers;
    for (const std::size_t member : engine.model.species[species].friends) {
        const OnHost agents = engine.agents(member);
        for (Word slot = 0; slot < agents->count(); ++slot)
            observers.push_back(agents->place(slot));
    }
    Raster seen = empty_viewshed(engine, observers.size());
    thin_out_crowd(world, seen, observers);

    const Obstacles& obstacles = engine.environment.obstacles();
    engine.host->workers().for_each(seen.height, [&](std::size_t row) {
        std::size_t last = 0;  // who saw the cell before is likely to see this one
        for (Word column = 0; column < seen.width; ++column) {
            const Place place = world.place(
                {(column + 0.5) / seen.width * world.size[0],
                 (1 - (static_cast<double>(row) + 0.5) / seen.height) * world.size[1], 0});
            float& value = seen.values[row * seen.width + column];
            for (std::size_t tried = 0; value == 0 && tried < observers.size(); ++tried) {
                if (is_in_sight(obstacles.surfaces(), engine.model.obstacles_hide, observers[last],
                                place)) {
                    value = 1;
                } else {
                    last = (last + 1) % observers.size();
                }
            }
        }
    });
    return seen;
}

}  // namespace throng
