#include "throng/fields/route/passages.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace throng {
namespace {

constexpr double narrow_cells = 2;  // any wider gap holds a line of nodes
constexpr int node_rings = 2;       // within which a point is linked to nodes
constexpr std::size_t links_along_a_surface = 5;

/// Rises from 0 to 4 around the circle, with no trigonometry.
double pseudo_angle(const Point& way) {
    const double share = way[0] / (std::abs(way[0]) + std::abs(way[1]) + 1e-300);
    return way[1] >= 0 ? 1 - share : 3 + share;
}

/// Calls `visit(index, node)` for the nodes within `rings` of the one nearest to `point`.
template <class Visit>
void for_each_node_near(const RouteGrid& grid, const Point& point, int rings, const Visit& visit) {
    const Node center = grid.nearest(point);
    for (int y = center[1] - rings; y <= center[1] + rings; ++y)
        for (int x = center[0] - rings; x <= center[0] + rings; ++x)
            if (const int index = grid.index({x, y}); index >= 0)
                visit(static_cast<Word>(index), Node{x, y});
}

/// The narrowest place between two shapes has an edge's end or a disc on one side. A way through a
/// passage goes from one such place to the next along one of its walls.
class PassageFinder {
public:
    PassageFinder(const Obstacles& obstacles, const RouteGrid& grid, const Point& goal)
        : obstacles_(obstacles),
          surfaces_(obstacles.surfaces()),
          grid_(grid),
          narrow_(narrow_cells * grid.cell()) {
        add_point(goal, narrow_);
    }

    void search_from(const Shape& shape) {
        search_around(shape.a, shape.radius);
        if (shape.radius == 0) search_around(shape.b, 0);
    }

    Passages finish() {
        if (found_.points.size() == 1) return {};
        for (auto& [surface, points] : along_) {
            std::sort(points.begin(), points.end());
            const std::size_t count = points.size();
            for (std::size_t i = 0; i < count; ++i)
                for (std::size_t ahead = 1; ahead <= links_along_a_surface && ahead < count;
                     ++ahead)
                    link(points[i].second, points[(i + ahead) % count].second);
        }
        found_.to_nodes.resize(found_.points.size());
        for (Word point = 1; point < found_.points.size(); ++point) link_to_nodes(point);
        return std::move(found_);
    }

private:
    void search_around(const Point& center, double radius) {
        const auto try_gap = [&](const Gap& gap) {
            const double width = gap.distance - radius;
            // An agent keeps a skin from each side, and needs some room between.
            if (width > 8 * surfaces_.skin && width < narrow_)
                add_gap(minus(center, times(gap.normal, radius + width / 2)), gap.normal, width);
        };
        const Point reach{radius + narrow_, radius + narrow_, 0};
        for_each_shape(
            surfaces_, center, times(reach, -1), reach,
            [&](const Shape& other, const Point& from) { try_gap(gap_to(other, from)); });
        try_gap(gap_to_wall(grid_.world, center));
    }

    void add_gap(const Point& middle, const Point& across, double width) {
        const World& world = grid_.world;
        if (!world.wraps && !world.spans(middle)) return;
        const Place place = world.place(middle);
        const Point at = world.point(place);
        // Anything nearer has a narrower gap of its own.
        if (nearest_surface(surfaces_, at, width).distance < 0.45 * width) return;
        if (!known_.insert(place).second || !obstacles_.is_free(place)) return;
        const Word gap = add_point(at, width);

        // Between curved sides, no node may be in view until the gap has widened.
        for (const double side : {-1.0, 1.0}) {
            const Point along{-across[1] * side, across[0] * side, 0};
            double distance = grid_.cell();
            while (distance < 64 * grid_.cell() && is_widening(at, along, distance, width))
                distance *= 2;
            const Point move = times(
                along,
                distance * std::min(1.0, free_share(surfaces_, at, times(along, distance)) / 2));
            if (length(move) < width / 4 || gap_to_wall(world, plus(at, move)).distance <= 0)
                continue;
            link(gap, add_point(world.point(world.place(plus(at, move))), 0), move);
        }
    }

    bool is_widening(const Point& from, const Point& along, double distance, double width) const {
        if (2 * distance > grid_.world.shortest_side() / 4) return false;
        const double room =
            nearest_surface(surfaces_, plus(from, times(along, distance)), narrow_).distance;
        return room > 0.501 * width && room < narrow_ / 2 &&
               free_share(surfaces_, from, times(along, 4 * distance)) > 1;
    }

    /// Also lists it along each surface within `reach`, or as near as the nearest two if that is 0.
    Word add_point(const Point& at, double reach) {
        const auto point = static_cast<Word>(found_.points.size());
        found_.points.push_back(at);
        found_.to_points.emplace_back();
        if (reach == 0) reach = 2 * nearest_surface(surfaces_, at, narrow_ / 2).distance;
        std::map<const Shape*, double> places;
        const Point box{reach, reach, 0};
        for_each_shape(
            surfaces_, at, times(box, -1), box, [&](const Shape& shape, const Point& from) {
                if (gap_to(shape, from).distance > reach) return;
                const Point offset = minus(from, shape.a);
                places[&shape] =
                    shape.radius > 0 ? pseudo_angle(offset) : dot(offset, minus(shape.b, shape.a));
            });
        if (gap_to_wall(grid_.world, at).distance <= reach)
            places[nullptr] = pseudo_angle(minus(at, times(grid_.world.size, 0.5)));
        for (const auto& [shape, place] : places)
            along_[shape ? shape - surfaces_.shapes : -1].emplace_back(place, point);
        return point;
    }

    void link(Word from, Word to, const Point& move) {
        if (!linked_.emplace(std::min(from, to), std::max(from, to)).second) return;
        if (free_share(surfaces_, found_.points[from], move) <= 1) return;
        found_.to_points[from].push_back({to, move});
        found_.to_points[to].push_back({from, times(move, -1)});
    }

    void link(Word from, Word to) {
        const World& world = grid_.world;
        link(from, to,
             world.offset(world.place(found_.points[from]), world.place(found_.points[to])));
    }

    void link_to_nodes(Word point) {
        const Point& at = found_.points[point];
        for_each_node_near(grid_, at, node_rings, [&](Word index, const Node& node) {
            const Point move = minus(grid_.point(node), at);
            if (gap_to_wall(grid_.world, grid_.point(node)).distance > 0 &&
                free_share(surfaces_, at, move) > 1)
                found_.to_nodes[point].push_back({index, move});
        });
    }

    const Obstacles& obstacles_;
    const Surfaces& surfaces_;
    const RouteGrid& grid_;
    double narrow_;
    Passages found_;
    std::set<Place> known_;
    std::set<std::pair<Word, Word>> linked_;
    /// By shape, and −1 for the walls: where along it each point lies.
    std::map<std::ptrdiff_t, std::vector<std::pair<double, Word>>> along_;
};

/// Whether the only obstacles are one raster's cells, each of which holds a node.
bool is_lined_up(const Scenery& scenery, const RouteGrid& grid) {
    if (!scenery.discs.empty() || !scenery.polygons.empty() || scenery.round ||
        (scenery.map && scenery.impassable))
        return false;
    const SolidMap* map = scenery.map ? scenery.map.get() : scenery.impassable.get();
    return map == nullptr || (grid.count[0] % map->width == 0 && grid.count[1] % map->height == 0);
}

}  // namespace

Passages find_passages(const Obstacles& obstacles, const RouteGrid& grid, const Point& goal) {
    if (is_lined_up(obstacles.scenery(), grid)) return {};
    PassageFinder finder(obstacles, grid, goal);
    for (std::size_t shape = 0; shape < obstacles.shape_count(); ++shape)
        finder.search_from(obstacles.surfaces().shapes[shape]);
    return finder.finish();
}

PassageIndex index_passages(const Passages& passages, const RouteGrid& grid) {
    if (passages.points.empty()) return {};
    std::vector<std::pair<Word, Word>> pairs;  // a node and a point
    const double stride = std::min(grid.spacing[0], grid.spacing[1]);
    for (Word point = 0; point < passages.points.size(); ++point) {
        std::set<Word> nodes;
        const auto add = [&](Word index, const Node& /*node*/) { nodes.insert(index); };
        const Point& at = passages.points[point];
        for_each_node_near(grid, at, node_rings + 1, add);
        for (const Passages::Link& link : passages.to_points[point]) {
            const int strides = static_cast<int>(length(link.move) / stride);
            for (int taken = 1; taken <= strides; ++taken) {
                const Point on_the_way = plus(at, times(link.move, 1.0 * taken / strides));
                for_each_node_near(grid, grid.world.point(grid.world.place(on_the_way)), 1, add);
            }
        }
        for (const Word node : nodes) pairs.emplace_back(node, point);
    }
    std::sort(pairs.begin(), pairs.end());
    PassageIndex index{std::vector<Word>(grid.size() + 1)};
    for (const auto& [node, point] : pairs) {
        ++index.starts[node + 1];
        index.entries.push_back(point);
    }
    std::partial_sum(index.starts.begin(), index.starts.end(), index.starts.begin());
    return index;
}

}  // namespace throng
