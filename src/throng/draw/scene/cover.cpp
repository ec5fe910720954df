#include <algorithm>

#include "throng/draw/canvas.h"
#include "throng/draw/scene/battle_marks.h"

namespace throng::draw {
namespace {

constexpr Color cover_color = rgb(0x5A3E1B);
constexpr int cover_levels = 4;

/// A cover raster on the page. Its rows count from the bottom.
class CoverCells {
public:
    CoverCells(const Raster& cover, const Scenery& scenery, const View& view)
        : cover_(cover),
          box_(flat_box(scenery, view)),
          across_(scenery, view, 0, cover.width),
          up_(scenery, view, 1, cover.height) {}

    void add_cells_of(cairo_t* cr, int level) const {
        for (std::uint32_t y = up_.first; y < up_.end; ++y) {
            for (std::uint32_t x = across_.first; x < across_.end; ++x) {
                const std::uint32_t first = x;
                while (x < across_.end && level_at(x, y) == level) ++x;
                if (x == first) continue;
                const Spot from = corner(first, y + 1);
                const Spot to = corner(x, y);
                add_box(cr, {from.x, from.y, to.x - from.x, to.y - from.y});
            }
        }
    }

    /// Between the cells with cover and those without.
    void add_outline(cairo_t* cr) const {
        for (std::uint32_t y = up_.first; y < up_.end; ++y) {
            for (std::uint32_t x = across_.first; x < across_.end; ++x) {
                const bool is_open = level_at(x, y) == 0;
                if (x > across_.first && is_open != (level_at(x - 1, y) == 0))
                    add_line(cr, corner(x, y), corner(x, y + 1));
                if (y > up_.first && is_open != (level_at(x, y - 1) == 0))
                    add_line(cr, corner(x, y), corner(x + 1, y));
            }
        }
    }

private:
    /// Less than 2% counts as none.
    int level_at(std::uint32_t x, std::uint32_t y) const {
        const float share = cover_.values[std::size_t{cover_.height - 1 - y} * cover_.width + x];
        return share < 0.02F ? 0 : static_cast<int>(std::ceil(share * cover_levels));
    }

    Spot corner(std::uint32_t x, std::uint32_t y) const {
        return {box_.left + box_.width * x / cover_.width,
                box_.bottom() - box_.height * y / cover_.height};
    }

    const Raster& cover_;
    Box box_;
    ShownCells across_;
    ShownCells up_;
};

}  // namespace

void hatch_cover(cairo_t* cr, const Box& box, double share) {
    constexpr double spacing = 6;  // dots
    const SavedState saved(cr);
    set_color(cr, cover_color, 0.16 * share);
    cairo_fill_preserve(cr);
    cairo_clip(cr);
    for (int line = 0; line * spacing < box.width + box.height; ++line) {
        const double x = box.left + line * spacing;
        add_line(cr, {x, box.top}, {x - box.height, box.bottom()});
    }
    stroke(cr, cover_color, 1, 0.15 + 0.45 * share);
}

void paint_cover(cairo_t* cr, const Raster& cover, const Scenery& scenery, const View& view) {
    const CoverCells cells(cover, scenery, view);
    for (int level = 1; level <= cover_levels; ++level) {
        cells.add_cells_of(cr, level);
        if (cairo_has_current_point(cr) != 0)
            hatch_cover(cr, view.is_zoomed() ? view.bounds() : flat_box(scenery, view),
                        static_cast<double>(level) / cover_levels);
    }
    cells.add_outline(cr);
    stroke(cr, cover_color, 1.2);
}

}  // namespace throng::draw
