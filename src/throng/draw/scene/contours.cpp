#include "throng/draw/scene/backdrop.h"

#include <array>
#include <map>

namespace throng::draw {
namespace {

/// The link between two neighboring values: twice the index of the upper or left one, plus 1 if
/// the other is below it.
using Link = std::size_t;

/// Marching squares: for each link that the level crosses, the next along the line, with the
/// higher ground on the left.
std::map<Link, Link> crossings(const Raster& raster, double level) {
    std::map<Link, Link> next;
    const std::size_t width = raster.width;
    for (std::size_t row = 0; row + 1 < raster.height; ++row) {
        for (std::size_t at = row * width; at + 1 < (row + 1) * width; ++at) {
            // Both go clockwise from the top left.
            const std::array values{raster.values[at], raster.values[at + 1],
                                    raster.values[at + 1 + width], raster.values[at + width]};
            const auto high = [&](std::size_t corner) { return values[corner % 4] > level; };
            if (high(0) == high(1) && high(1) == high(2) && high(2) == high(3)) continue;
            if (std::isnan(values[0] + values[1] + values[2] + values[3])) continue;
            const std::array<Link, 4> links{2 * at, 2 * at + 3, 2 * (at + width), 2 * at + 1};
            for (std::size_t entry = 0; entry < 4; ++entry) {
                if (high(entry) || !high(entry + 1)) continue;
                std::size_t exit = entry + 1;
                while (high(exit + 1)) ++exit;
                next[links[entry]] = links[exit % 4];
            }
        }
    }
    return next;
}

Spot crossing_spot(const Raster& raster, const Box& box, double level, Link link) {
    const std::size_t at = link / 2;
    const bool down = link % 2 == 1;
    const double from = raster.values[at];
    const double share = (level - from) / (raster.values[at + (down ? raster.width : 1)] - from);
    const std::size_t row = at / raster.width;
    const double x = static_cast<double>(at % raster.width) + 0.5 + (down ? 0 : share);
    const double y = static_cast<double>(row) + 0.5 + (down ? share : 0);
    return {box.left + box.width * x / raster.width, box.top + box.height * y / raster.height};
}

}  // namespace

void add_contours(cairo_t* cr, const Raster& raster, const Box& box, double level) {
    constexpr double min_stride = 2.5;  // dots; closer corners would only swell an SVG
    std::map<Link, Link> next = crossings(raster, level);

    // Open lines are followed from their starts, so that only loops remain.
    std::map<Link, Link> starts = next;
    for (const auto& [from, to] : next) starts.erase(to);
    while (!next.empty()) {
        Link link = (starts.empty() ? next : starts).begin()->first;
        starts.erase(link);
        Spot drawn = crossing_spot(raster, box, level, link);
        cairo_move_to(cr, drawn.x, drawn.y);
        while (const auto step = next.extract(link)) {
            link = step.mapped();
            const Spot spot = crossing_spot(raster, box, level, link);
            if (next.contains(link) && std::hypot(spot.x - drawn.x, spot.y - drawn.y) < min_stride)
                continue;
            cairo_line_to(cr, spot.x, spot.y);
            drawn = spot;
        }
    }
}

}  // namespace throng::draw
