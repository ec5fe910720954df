#include "throng/draw/chart/chart_marks.h"

#include <array>

#include "throng/draw/canvas.h"

namespace throng::draw {
namespace {

using Style = Chart::Style;

// Lengths in dots.
constexpr double max_dot_radius = 5;
constexpr double cloud_cell = 2.5;

constexpr std::size_t max_single_dots = 4000;

bool is_finite(Spot spot) {
    return std::isfinite(spot.x) && std::isfinite(spot.y);
}

/// Cuts off what of a line lies far outside `box`, where Cairo's fixed-point coordinates would
/// overflow. The cut ends are joined outside the box.
std::vector<Spot> cut_near(std::vector<Spot> line, bool closed, const Box& box) {
    constexpr double room = 20;
    const auto cut = [&](double Spot::* axis, double limit, double outward) {
        std::vector<Spot> kept;
        for (std::size_t index = 0; index < line.size(); ++index) {
            const Spot to = line[index];
            const Spot before_first = closed ? line.back() : to;
            const Spot from = index > 0 ? line[index - 1] : before_first;
            const bool inside = (to.*axis - limit) * outward <= 0;
            if (inside != ((from.*axis - limit) * outward <= 0)) {
                const double share = (limit - from.*axis) / (to.*axis - from.*axis);
                kept.push_back(
                    {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share});
                kept.back().*axis = limit;
            }
            if (inside) kept.push_back(to);
        }
        line = std::move(kept);
    };
    cut(&Spot::x, box.left - room, -1);
    cut(&Spot::x, box.right() + room, 1);
    cut(&Spot::y, box.top - room, -1);
    cut(&Spot::y, box.bottom() + room, 1);
    return line;
}

void add_paths(cairo_t* cr, const Chart::Mark& mark, const Plot& plot) {
    const bool closed = mark.style == Style::area;
    std::vector<Spot> line;
    const auto add_piece = [&] {
        cairo_new_sub_path(cr);
        for (const Spot spot : cut_near(std::move(line), closed, plot.box))
            cairo_line_to(cr, spot.x, spot.y);
        line = {};
    };
    for (const std::vector<Point>& path : mark.paths) {
        for (const Point& point : path) {
            if (const Spot spot = plot.spot(point); is_finite(spot))
                line.push_back(spot);
            else if (!closed)
                add_piece();
        }
        add_piece();
    }
}

/// Paints the present path as the mark's area or line.
void paint_path(cairo_t* cr, const Chart::Mark& mark) {
    const SavedState saved(cr);
    const Color color = rgb(mark.color);
    if (mark.style == Style::area) {
        // A strong color is thinned, so that lines and dots stand out on it.
        cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
        fill(cr, color, is_pale(color) ? 1 : 0.2);
        return;
    }
    constexpr std::array<double, 2> dashes{7, 4};
    if (mark.style == Style::dashed_line) cairo_set_dash(cr, dashes.data(), dashes.size(), 0);
    stroke(cr, legible(color), 2.2);
}

/// Dots and pale dots have the shades of bold and timid agents.
void draw_dot(cairo_t* cr, const Chart::Mark& mark, Spot center, double radius) {
    const Color color = rgb(mark.color);
    const bool pale = mark.style == Style::pale_dots;
    const Color rim = pale ? color : colors::paper;
    add_circle(cr, center, radius);
    set_color(cr, mood_shade(color, pale ? 0 : 1));
    cairo_fill_preserve(cr);
    stroke(cr, is_pale(color) ? colors::wall : rim, radius / 5);
}

/// Too many dots to draw one by one. Where few fall, those of earlier marks show through.
void draw_cloud(cairo_t* cr, const Chart::Mark& mark, const std::vector<Spot>& spots,
                const Box& box) {
    const int columns = static_cast<int>(box.width / cloud_cell) + 1;
    const int rows = static_cast<int>(box.height / cloud_cell) + 1;
    const auto cell = [](double share, int cells) {
        return std::clamp(static_cast<int>(share * cells), 0, cells - 1);
    };
    std::vector<double> counts(static_cast<std::size_t>(columns) * rows);
    for (const Spot spot : spots)
        ++counts[cell((spot.y - box.top) / box.height, rows) * columns +
                 cell((spot.x - box.left) / box.width, columns)];
    const Color color =
        mood_shade(legible(rgb(mark.color)), mark.style == Style::pale_dots ? 0 : 1);
    Bitmap bitmap(columns, rows);
    for (int at = 0; at < columns * rows; ++at)
        bitmap.set(at % columns, at / columns, color, 0.8 * counts[at] / (counts[at] + 1));
    bitmap.paint(cr, box);
}

/// A dot on an axis is drawn whole.
void draw_dots(cairo_t* cr, const Chart::Mark& mark, const Plot& plot) {
    const Box& box = plot.box;
    std::vector<Spot> spots;
    for (const std::vector<Point>& path : mark.paths) {
        for (const Point& point : path) {
            const Spot spot = plot.spot(point);
            if (std::abs(spot.x - box.center().x) <= box.width / 2 + 0.5 &&
                std::abs(spot.y - box.center().y) <= box.height / 2 + 0.5)
                spots.push_back(spot);
        }
    }
    if (spots.size() > max_single_dots) {
        draw_cloud(cr, mark, spots, box);
        return;
    }
    for (const Spot spot : spots) draw_dot(cr, mark, spot, plot.dot_radius);
}

}  // namespace

double dot_radius(const Chart& chart) {
    double dots = 1;
    for (const Chart::Mark& mark : chart.marks)
        for (const std::vector<Point>& path : mark.paths)
            if (is_dots(mark)) dots += static_cast<double>(path.size());
    return std::clamp(14 / std::pow(dots, 0.25), 2.0, max_dot_radius);
}

void draw_mark(cairo_t* cr, const Chart::Mark& mark, const Plot& plot) {
    if (is_dots(mark)) {
        draw_dots(cr, mark, plot);
        return;
    }
    const SavedState saved(cr);
    add_box(cr, plot.box);
    cairo_clip(cr);
    add_paths(cr, mark, plot);
    paint_path(cr, mark);
}

void draw_swatch(cairo_t* cr, const Chart::Mark& mark, const Box& box) {
    if (is_dots(mark)) {
        draw_dot(cr, mark, box.center(), max_dot_radius);
        return;
    }
    if (mark.style == Style::area)
        add_box(cr, box);
    else
        add_line(cr, {box.left, box.center().y}, {box.right(), box.center().y});
    paint_path(cr, mark);
}

}  // namespace throng::draw
