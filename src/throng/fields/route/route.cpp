#include "throng/fields/route/route.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/fields/route/travel_time.h"

namespace throng {
namespace {

constexpr double most_nodes = 1 << 29;

double nodes_along(const World& world, int axis, double cell) {
    return std::max<double>(RouteGrid::fewest, std::floor(world.size[axis] / cell + 0.5));
}

/// The cells along each axis of the raster that matters most; zeros if there is none.
std::array<double, 2> leading_raster(const Scenery& scenery) {
    const auto cells = [](const auto& raster) {
        return std::array<double, 2>{1.0 * raster.width, 1.0 * raster.height};
    };
    if (scenery.map) return cells(*scenery.map);
    return scenery.terrain ? cells(scenery.terrain->heights) : std::array<double, 2>{};
}

RouteGrid grid_for(const Scenery& scenery, double cell) {
    RouteGrid grid{World::of(scenery)};
    std::array<double, 2> counts{};
    for (int axis = 0; axis < 2; ++axis) {
        counts[axis] = nodes_along(grid.world, axis, cell);
        // With a whole number of nodes to each cell of a map, every street of it holds a row.
        const double cells = leading_raster(scenery)[axis];
        if (cells == 0 || cells > counts[axis]) continue;
        counts[axis] = cells * std::max(std::floor(counts[axis] / cells + 0.5),
                                        std::ceil(RouteGrid::fewest / cells));
    }
    const bool fits = cell > 0 && counts[0] * counts[1] <= most_nodes;
    if (!fits) {
        throw InputError(fmt::format("a cell of {} gives the route over {} cells; use a larger one",
                                     cell, most_nodes));
    }
    for (int axis = 0; axis < 2; ++axis) {
        grid.count[axis] = static_cast<int>(counts[axis]);
        grid.spacing[axis] = scenery.size[axis] / counts[axis];
    }
    return grid;
}

Place checked_goal(const Obstacles& obstacles, const Point& goal) {
    const World& world = obstacles.surfaces().world;
    const auto refuse = [&](const char* where) {
        return InputError(fmt::format("the goal [{:.9g}, {:.9g}] is {}; choose a free place",
                                      goal[0], goal[1], where));
    };
    if (!world.spans(goal) || gap_to_wall(world, goal).distance < 0)
        throw refuse("outside the world");
    if (!obstacles.is_free(world.place(goal))) {
        throw refuse(obstacles.scenery().impassable
                         ? "in an obstacle, or on terrain that is too steep or has no data"
                         : "in or on an obstacle");
    }
    return world.place(goal);
}

/// Marks the squares of four nodes within which their ways may be blended.
void mark_smooth(const RouteGrid& grid, TravelTimes& field) {
    constexpr float least_cosine = 0.9F;
    const auto is_smooth = [&](const Node& node) {
        const std::array<int, 4> corners{grid.index(node), grid.index(beside(node, 0)),
                                         grid.index(beside(node, 1)), grid.index(beside(node, 2))};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const int a = corners[i];
            if (a < 0 || field.is_near_obstacle[a] != 0) return false;
            if ((field.bits[a] & (NodeBits::reached | NodeBits::last | NodeBits::to_passage)) !=
                NodeBits::reached)
                return false;
            for (std::size_t j = 0; j < i; ++j) {
                const int b = corners[j];
                if (float_of(field.way_x[a]) * float_of(field.way_x[b]) +
                        float_of(field.way_y[a]) * float_of(field.way_y[b]) <
                    least_cosine)
                    return false;
            }
        }
        return true;
    };
    for (int y = 0; y < grid.count[1]; ++y)
        for (int x = 0; x < grid.count[0]; ++x)
            if (is_smooth({x, y})) field.bits[grid.index({x, y})] |= NodeBits::smooth;
}

Raster raster_of(const RouteGrid& grid, const std::vector<double>& times) {
    Raster raster{static_cast<Word>(grid.count[0]), static_cast<Word>(grid.count[1])};
    raster.values.reserve(times.size());
    for (int y = grid.count[1] - 1; y >= 0; --y) {
        for (int x = 0; x < grid.count[0]; ++x) {
            const double time = times[grid.index({x, y})];
            raster.values.push_back(std::isfinite(time) ? static_cast<float>(time) : NAN);
        }
    }
    return raster;
}

}  // namespace

Route::Route(Device& device, const Obstacles& on_host, const Point& goal, double cell)
    : outlines_(device, on_host, Obstacles::Keep::outlines),
      grid_(grid_for(on_host.scenery(), cell)),
      goal_(checked_goal(on_host, goal)),
      straight_within_(grid_.cell() * (on_host.surfaces().has_terrain ? 2.25 : 3.75)),
      bits_(device),
      way_x_(device),
      way_y_(device),
      passages_(device),
      passage_starts_(device),
      passage_entries_(device),
      node_times_(device) {
    const Passages passages = find_passages(on_host, grid_, grid_.world.point(goal_));
    // The cell of a node that heads for the goal lies wholly where agents do too.
    TravelTimes field =
        travel_times(on_host, grid_, passages, goal_, straight_within_ - 0.75 * grid_.cell());
    mark_smooth(grid_, field);
    bits_ = Column(device, field.bits);
    way_x_ = Column(device, field.way_x);
    way_y_ = Column(device, field.way_y);
    times_ = raster_of(grid_, field.times);
    if (passages.points.empty()) return;
    const PassageIndex index = index_passages(passages, grid_);
    passages_ = Buffer<PassagePoint>(device, field.passages);
    passage_starts_ = Column(device, index.starts);
    passage_entries_ = Column(device, index.entries);
    std::vector<Word> times;
    times.reserve(field.times.size());
    for (const double time : field.times) times.push_back(bits_of(static_cast<float>(time)));
    node_times_ = Column(device, times);
}

double Route::default_cell(const Scenery& scenery) {
    const auto cell_of = [&](const auto& raster) {
        return std::min(scenery.size[0] / raster.width, scenery.size[1] / raster.height);
    };
    double cell = World::of(scenery).longest_side() / 256;
    if (scenery.map) cell = std::min(cell, cell_of(*scenery.map));
    if (scenery.terrain) cell = std::min(cell, cell_of(scenery.terrain->heights));
    // Nodes cannot line up with both, and what one leaves of the other's cell is narrower.
    if (scenery.map && scenery.impassable) cell /= 2;
    return std::max(cell, std::sqrt(scenery.size[0] * scenery.size[1]) / 2048);
}

double Route::bytes_for(const World& world, double cell) {
    // Lining up with a map adds at most a third along each axis.
    constexpr double bytes_a_node = 52.0 * 16 / 9;
    return bytes_a_node * nodes_along(world, 0, cell) * nodes_along(world, 1, cell);
}

RouteView Route::view() const {
    return {grid_,
            outlines_.surfaces(),
            goal_,
            straight_within_,
            outlines_.scenery().terrain != nullptr,
            bits_.data(),
            {way_x_.data(), way_y_.data()},
            passages_.size() > 0 ? passages_.data() : nullptr,
            passage_starts_.data(),
            passage_entries_.data(),
            node_times_.data()};
}

bool Route::has_way_from(const Point& point) const {
    const auto [column, row] = grid_.nearest(point);
    return !std::isnan(times_.values[std::size_t{times_.height - 1 - row} * times_.width + column]);
}

Layer Route::layer() const {
    return {"Travel time", "world units on the flat", times_, {}, grid_.world.size};
}

}  // namespace throng
