#include "throng/space/obstacles.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "throng/space/outlines.h"
#include "throng/space/relief.h"
#include "throng/space/terrain.h"

namespace throng {
namespace {

using Index = std::array<std::int64_t, 3>;

/// The buckets of a world: roughly square, a few for each shape.
class Buckets {
public:
    Buckets(const World& world, const std::vector<Shape>& shapes) : world_(world) {
        // No finer than an eighth of the shapes' usual extent, so that each touches few buckets.
        double extents = 0;
        for (const Shape& shape : shapes) {
            const Bounds bounds = bounds_of(shape);
            const double extent =
                std::min(length(minus(bounds.high, bounds.low)), world.longest_side());
            extents += extent * extent;
        }
        const auto count = static_cast<double>(shapes.size());
        double side = shapes.size() > 100 ? std::sqrt(extents / count) / 8 : 0;
        side = std::max(side, world.longest_side() / 4096);
        const double budget = std::clamp(4 * count, world.dimensions == 2 ? 4096.0 : 32768.0, 4e6);
        for (;; side *= 1.1) {
            for (int axis = 0; axis < world.dimensions; ++axis) {
                cells_[axis] = static_cast<std::int64_t>(std::ceil(world.size[axis] / side));
                sides_[axis] = world.size[axis] / static_cast<double>(cells_[axis]);
            }
            if (static_cast<double>(size()) <= budget) break;
        }
    }

    std::size_t size() const { return cells_[0] * cells_[1] * cells_[2]; }
    double half_diagonal() const { return length(sides_) / 2; }

    GridLayout layout() const {
        GridLayout layout;
        for (int axis = 0; axis < world_.dimensions; ++axis) {
            layout.cells[axis] = static_cast<Word>(cells_[axis]);
            layout.fold[axis] = world_.wraps ? 0 : 1;
        }
        return layout;
    }

    /// Calls `visit(bucket, center)` for the buckets that overlap `bounds`.
    template <class Visit>
    void for_each_in(const Bounds& bounds, const Visit& visit) const {
        Index first{};
        Index last{};
        for (int axis = 0; axis < world_.dimensions; ++axis) {
            const auto bucket = [&](double coordinate) {
                return static_cast<std::int64_t>(std::clamp(std::floor(coordinate / sides_[axis]),
                                                            0.0,
                                                            static_cast<double>(cells_[axis] - 1)));
            };
            first[axis] = bucket(bounds.low[axis]);
            last[axis] = bucket(bounds.high[axis]);
        }
        const auto middle = [&](int axis, std::int64_t i) {
            return (static_cast<double>(i) + 0.5) * sides_[axis];
        };
        for (std::int64_t z = first[2]; z <= last[2]; ++z)
            for (std::int64_t y = first[1]; y <= last[1]; ++y)
                for (std::int64_t x = first[0]; x <= last[0]; ++x)
                    visit((z * cells_[1] + y) * cells_[0] + x,
                          Point{middle(0, x), middle(1, y), middle(2, z)});
    }

    /// Given 0 for the buckets that hold a shape and infinity for the rest, makes each value a
    /// lower bound on the distance from that bucket to a shape.
    void spread_distances(std::vector<double>& distances) const {
        std::vector<std::size_t> ring;
        for (std::size_t bucket = 0; bucket < size(); ++bucket)
            if (distances[bucket] == 0) ring.push_back(bucket);
        double side = INFINITY;
        for (int axis = 0; axis < world_.dimensions; ++axis)
            if (cells_[axis] > 1) side = std::min(side, sides_[axis]);
        for (int between = 0; !ring.empty(); ++between) {
            std::vector<std::size_t> next;
            for (const std::size_t bucket : ring) {
                for_each_beside(bucket, [&](std::size_t beside) {
                    if (std::isfinite(distances[beside])) return;
                    distances[beside] = between * side;
                    next.push_back(beside);
                });
            }
            ring = std::move(next);
        }
    }

private:
    template <class Visit>
    void for_each_beside(std::size_t bucket, const Visit& visit) const {
        const auto flat = static_cast<std::int64_t>(bucket);
        const Index at{flat % cells_[0], flat / cells_[0] % cells_[1],
                       flat / cells_[0] / cells_[1]};
        const auto step = [&](int axis, int by) {
            const std::int64_t to = at[axis] + by;
            if (to >= 0 && to < cells_[axis]) return to;
            return world_.wraps ? to - by * cells_[axis] : at[axis];
        };
        const int depth = world_.dimensions == 3 ? 1 : 0;
        for (int z = -depth; z <= depth; ++z)
            for (int y = -1; y <= 1; ++y)
                for (int x = -1; x <= 1; ++x)
                    visit((step(2, z) * cells_[1] + step(1, y)) * cells_[0] + step(0, x));
    }

    World world_;
    Index cells_{1, 1, 1};
    Point sides_{};
};

/// See Surfaces::outlines.
std::vector<Outline> outlines_of(const World& world, const std::vector<Shape>& shapes) {
    constexpr std::size_t few = 96;
    if (shapes.size() > few) return {};
    std::vector<Outline> outlines;
    for (const Shape& shape : shapes) {
        const Point half = shape.radius > 0 ? Point{} : times(minus(shape.b, shape.a), 0.5);
        const Point center = plus(shape.a, half);
        if (world.wraps
                ? 4 * (length(half) + shape.radius) > world.shortest_side()
                : !world.spans(center) || length(half) + shape.radius > world.longest_side())
            return {};
        outlines.push_back(
            {world.place(center),
             {static_cast<float>(half[0]), static_cast<float>(half[1])},
             shape.radius > 0 ? 0 : static_cast<float>(1 / std::max(dot(half, half), 1e-30)),
             static_cast<float>(shape.radius)});
    }
    return outlines;
}

}  // namespace

Obstacles::Obstacles(Device& host, Scenery scenery)
    : scenery_(std::move(scenery)),
      starts_(host),
      entries_(host),
      shapes_(host),
      outlines_(host),
      clearance_(host),
      slopes_(host),
      relief_(host) {
    const World world = World::of(scenery_);
    const std::vector<Shape> shapes = outline_shapes(scenery_);
    surfaces_.exist = !world.wraps || !shapes.empty();
    surfaces_.world = world;
    surfaces_.skin = world.longest_side() * 0x1p-28;
    if (const Terrain* terrain = scenery_.terrain.get()) {
        if (terrain->eye_height)
            relief_ = Column(host, measure_relief(world, terrain->heights, *terrain->eye_height,
                                                  surfaces_.relief));
        measure_slopes(terrain->heights);
    }
    if (!surfaces_.exist) return;

    const Buckets buckets(world, shapes);
    std::vector<std::pair<std::size_t, Word>> touches;
    // Close to a shape, the rings of buckets below give no clearance at all. This does, but for a
    // wrapped world, where a shape may be near across the seam.
    const double close = world.wraps ? 0 : 2 * buckets.half_diagonal();
    std::vector<double> close_by(buckets.size(), close);
    for (Word index = 0; index < shapes.size(); ++index) {
        const auto [low, high] = bounds_of(shapes[index]);
        const Point margin{close, close, close};
        buckets.for_each_in(
            {minus(low, margin), plus(high, margin)}, [&](std::size_t bucket, const Point& center) {
                const double gap = gap_to(shapes[index], center).distance - buckets.half_diagonal();
                close_by[bucket] = std::min(close_by[bucket], gap);
                if (gap <= surfaces_.skin) touches.emplace_back(bucket, index);
            });
    }
    std::sort(touches.begin(), touches.end());

    std::vector<Word> starts(buckets.size() + 1);
    std::vector<Word> entries;
    std::vector<double> distances(buckets.size(), INFINITY);
    for (const auto& [bucket, index] : touches) {
        ++starts[bucket + 1];
        entries.push_back(index);
        distances[bucket] = 0;
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    buckets.spread_distances(distances);

    std::vector<Word> clearance(buckets.size());
    buckets.for_each_in({{}, world.size}, [&](std::size_t bucket, const Point& center) {
        const double to_wall = gap_to_wall(world, center).distance - buckets.half_diagonal();
        const double least = std::min(
            {std::max(distances[bucket], close_by[bucket]), to_wall, 2 * world.longest_side()});
        // The margin covers the skin, and the rounding of kernels' floats.
        clearance[bucket] = bits_of(static_cast<float>(least * (1 - 1e-5) - 4 * surfaces_.skin));
    });

    surfaces_.buckets = buckets.layout();
    starts_ = Column(host, starts);
    entries_ = Column(host, entries);
    shapes_ = Buffer<Shape>(host, shapes);
    outlines_ = Buffer<Outline>(host, outlines_of(world, shapes));
    clearance_ = Column(host, clearance);
    point_surfaces_at_buffers();
}

Obstacles::Obstacles(Device& device, const Obstacles& other, Keep keep)
    : scenery_(other.scenery_),
      surfaces_(other.surfaces_),
      starts_(device, other.starts_),
      entries_(device, other.entries_),
      shapes_(device, other.shapes_),
      outlines_(device, other.outlines_),
      clearance_(device, other.clearance_),
      slopes_(keep == Keep::all ? Column(device, other.slopes_) : Column(device)),
      relief_(keep == Keep::all ? Column(device, other.relief_) : Column(device)) {
    surfaces_.has_terrain = slopes_.size() > 0;
    point_surfaces_at_buffers();
}

void Obstacles::measure_slopes(const Raster& heights) {
    const std::size_t cells = heights.values.size();
    slopes_.resize(2 * cells);
    std::size_t cell = 0;
    for (std::uint32_t row = heights.height; row-- > 0;) {
        for (std::uint32_t column = 0; column < heights.width; ++column, ++cell) {
            const auto [east, north] = slope_at(heights, column, row);
            slopes_[cell] = bits_of(east);
            slopes_[cells + cell] = bits_of(north);
        }
    }
    const double along_x = heights.cell_width * heights.width / scenery_.size[0];
    const double along_y = heights.cell_height * heights.height / scenery_.size[1];
    surfaces_.has_terrain = true;
    surfaces_.slopes.layout = GridLayout::of_raster(scenery_.wraps, heights.width, heights.height);
    surfaces_.slopes.stretch = {static_cast<float>(along_x / std::max(along_x, along_y)),
                                static_cast<float>(along_y / std::max(along_x, along_y))};
    point_surfaces_at_buffers();
}

void Obstacles::point_surfaces_at_buffers() {
    surfaces_.starts = starts_.data();
    surfaces_.entries = entries_.data();
    surfaces_.shapes = shapes_.data();
    surfaces_.outlines = outlines_.size() == shapes_.size() ? outlines_.data() : nullptr;
    surfaces_.shape_count = static_cast<Word>(shapes_.size());
    surfaces_.clearance = clearance_.data();
    surfaces_.slopes.rise = {slopes_.data(), slopes_.data() + slopes_.size() / 2};
    Relief& relief = surfaces_.relief;
    if (relief_.size() == 0) {
        relief = {};
        return;
    }
    relief.heights = relief_.data();
    relief.open.values = relief_.data() + relief_.size() - relief.open.layout.cell_count();
}

bool Obstacles::is_free(const Place& place) const {
    const World& world = surfaces_.world;
    const Point point = world.point(place);
    if (is_inside_outline(scenery_, point)) return false;
    if (!surfaces_.exist) return true;
    if (!world.wraps && *std::max_element(place.begin(), place.end()) > INT32_MAX) return false;
    const double margin = surfaces_.skin / 4;
    return gap_to_wall(world, point).distance >= -margin &&
           gap_to_obstacle(surfaces_, point, {margin}).distance >= margin;
}

}  // namespace throng
