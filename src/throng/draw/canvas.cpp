#include "throng/draw/canvas.h"

#include <array>
#include <new>
#include <stdexcept>
#include <string>

namespace throng::draw {

void check(cairo_status_t status) {
    if (status == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
    if (status != CAIRO_STATUS_SUCCESS)
        throw std::runtime_error(std::string("cannot draw: ") + cairo_status_to_string(status));
}

void add_circle(cairo_t* cr, Spot center, double radius) {
    cairo_new_sub_path(cr);
    cairo_arc(cr, center.x, center.y, radius, 0, 2 * std::acos(-1.0));
    cairo_close_path(cr);
}

void add_box(cairo_t* cr, const Box& box) {
    cairo_rectangle(cr, box.left, box.top, box.width, box.height);
}

void add_line(cairo_t* cr, Spot from, Spot to) {
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
}

void add_polygon(cairo_t* cr, const std::vector<Spot>& corners) {
    cairo_new_sub_path(cr);
    for (const Spot corner : corners) cairo_line_to(cr, corner.x, corner.y);
    cairo_close_path(cr);
}

void set_color(cairo_t* cr, Color color, double opacity) {
    cairo_set_source_rgba(cr, color.red, color.green, color.blue, opacity);
}

void add_stop(const Pattern& gradient, double offset, Color color) {
    cairo_pattern_add_color_stop_rgb(gradient.get(), offset, color.red, color.green, color.blue);
}

void fill(cairo_t* cr, Color color, double opacity) {
    set_color(cr, color, opacity);
    cairo_fill(cr);
}

void stroke(cairo_t* cr, Color color, double width, double opacity) {
    set_color(cr, color, opacity);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void stroke_edge(cairo_t* cr, bool wraps, double wall_width) {
    const SavedState saved(cr);
    constexpr std::array<double, 2> dashes{6, 4};
    if (wraps) cairo_set_dash(cr, dashes.data(), dashes.size(), 0);
    stroke(cr, wraps ? colors::seam : colors::wall, wraps ? 1.2 : wall_width);
}

Bitmap::Bitmap(int columns, int rows)
    : surface_(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, columns, rows)),
      columns_(columns),
      rows_(rows),
      pixels_(reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface_.get()))) {
    check(cairo_surface_status(surface_.get()));
}

void Bitmap::set(int column, int row, Color color, double opacity) {
    // Cairo's colors are multiplied by their opacity.
    const auto byte = [&](double share) {
        return static_cast<std::uint32_t>(std::lround(share * opacity * 255));
    };
    pixels_[row * columns_ + column] =
        byte(1) << 24U | byte(color.red) << 16U | byte(color.green) << 8U | byte(color.blue);
}

void Bitmap::paint(cairo_t* cr, const Box& box) const {
    const SavedState saved(cr);
    cairo_surface_mark_dirty(surface_.get());
    cairo_translate(cr, box.left, box.top);
    cairo_scale(cr, box.width / columns_, box.height / rows_);
    cairo_set_source_surface(cr, surface_.get(), 0, 0);
    // SVG has no padding, and for it Cairo 1.18 would paint the bitmap anew, several times as
    // large.
    if (cairo_surface_get_type(cairo_get_target(cr)) != CAIRO_SURFACE_TYPE_SVG)
        cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_rectangle(cr, 0, 0, columns_, rows_);
    cairo_fill(cr);
}

}  // namespace throng::draw
