#include <algorithm>
#include <optional>

#include "throng/draw/canvas.h"
#include "throng/draw/scene/scene.h"

namespace throng::draw {
namespace {

/// The solid cells as horizontal runs; nothing if they are so many that a raster is smaller.
std::optional<std::vector<Box>> solid_runs(const SolidMap& map, const Box& box) {
    constexpr std::size_t max_runs = 8000;
    if (map.height > 2 * box.height) return std::nullopt;
    const double width = box.width / map.width;
    const double height = box.height / map.height;
    std::vector<Box> runs;
    for (std::uint32_t row = 0; row < map.height; ++row) {
        const std::uint8_t* cells = &map.solid[std::size_t{row} * map.width];
        const std::uint8_t* end = cells + map.width;
        for (const std::uint8_t* run = std::find(cells, end, 1); run != end;) {
            const std::uint8_t* after = std::find(run, end, 0);
            runs.push_back({box.left + static_cast<double>(run - cells) * width,
                            box.top + row * height, static_cast<double>(after - run) * width,
                            height});
            run = std::find(after, end, 1);
        }
        if (runs.size() > max_runs) return std::nullopt;
    }
    return runs;
}

/// Each pixel is as opaque as the root of its solid share, so that thin walls stay in sight.
void draw_fine_map(cairo_t* cr, const SolidMap& map, const Box& box, Color rock) {
    const auto pixels = [](std::size_t cells, double dots) {
        return std::min(cells, static_cast<std::size_t>(2 * dots) + 1);
    };
    const std::size_t columns = pixels(map.width, box.width);
    const std::size_t rows = pixels(map.height, box.height);
    Bitmap bitmap(static_cast<int>(columns), static_cast<int>(rows));
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t top = row * map.height / rows;
        const std::size_t bottom = (row + 1) * map.height / rows;
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t left = column * map.width / columns;
            const std::size_t width = (column + 1) * map.width / columns - left;
            double solid = 0;
            for (std::size_t line = top; line < bottom; ++line) {
                const std::uint8_t* cells = &map.solid[line * map.width + left];
                solid += static_cast<double>(std::count(cells, cells + width, 1));
            }
            bitmap.set(static_cast<int>(column), static_cast<int>(row), rock,
                       std::sqrt(solid / static_cast<double>(width * (bottom - top))));
        }
    }
    bitmap.paint(cr, box);
}

/// The cells that a zoomed view shows; `box` becomes theirs.
SolidMap shown_part(const SolidMap& map, const Scenery& scenery, const View& view, Box& box) {
    const ShownCells across(scenery, view, 0, map.width);
    const ShownCells up(scenery, view, 1, map.height);
    SolidMap part{across.end - across.first, up.end - up.first};
    for (std::size_t row = map.height - up.end; row < map.height - up.first; ++row) {
        const std::uint8_t* cells = &map.solid[row * map.width];
        part.solid.insert(part.solid.end(), cells + across.first, cells + across.end);
    }
    const Spot cell{box.width / map.width, box.height / map.height};
    box = {box.left + across.first * cell.x, box.bottom() - up.end * cell.y, part.width * cell.x,
           part.height * cell.y};
    return part;
}

/// Calls `paint` with each disc and polygon in turn as the path, and again for its copies.
template <class Paint>
void for_each_shape(cairo_t* cr, const Scenery& scenery, const View& view, const Paint& paint) {
    for (const Disc& disc : scenery.discs) {
        for (const Point& offset : seam_offsets(scenery, disc.center, disc.radius)) {
            add_circle(cr, view.project(moved(disc.center, offset)).spot,
                       disc.radius * view.scale());
            paint();
        }
    }
    for (const Polygon& polygon : scenery.polygons) {
        Point center{};
        for (const Point& corner : polygon)
            center = moved(center, corner, 1 / static_cast<double>(polygon.size()));
        double reach = 0;
        for (const Point& corner : polygon)
            reach = std::max(reach, std::hypot(corner[0] - center[0], corner[1] - center[1]));
        for (const Point& offset : seam_offsets(scenery, center, reach)) {
            std::vector<Spot> corners;
            for (const Point& corner : polygon)
                corners.push_back(view.project(moved(corner, offset)).spot);
            add_polygon(cr, corners);
            paint();
        }
    }
}

}  // namespace

void draw_obstacles(cairo_t* cr, const Scenery& scenery, const View& view, Color ground) {
    // Plain rock is as light as the darker ground.
    const double darkening = is_pale(ground) ? 0 : 0.28;
    const Color rock = mix(colors::rock, colors::ink, darkening);
    const Color edge = mix(colors::rock_edge, colors::ink, darkening);
    const SavedState saved(cr);
    std::vector<Box> runs;
    for (const SolidMap* map : {scenery.map.get(), scenery.impassable.get()}) {
        if (map == nullptr) continue;
        Box box = flat_box(scenery, view);
        SolidMap part;
        if (view.is_zoomed()) {
            part = shown_part(*map, scenery, view, box);
            map = &part;
        }
        if (const auto found = solid_runs(*map, box))
            runs.insert(runs.end(), found->begin(), found->end());
        else
            draw_fine_map(cr, *map, box, rock);
    }

    // All rims go below all fills, so obstacles that touch share one outline.
    constexpr double rim = 0.9;
    for (const Box& run : runs)
        add_box(cr, {run.left - rim, run.top - rim, run.width + 2 * rim, run.height + 2 * rim});
    fill(cr, edge);
    for_each_shape(cr, scenery, view, [&] { stroke(cr, edge, 2 * rim); });

    for (const Box& run : runs) add_box(cr, run);
    fill(cr, rock);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    for_each_shape(cr, scenery, view, [&] { fill(cr, rock); });
}

}  // namespace throng::draw
