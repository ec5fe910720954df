#include <algorithm>
#include <numbers>

#include "throng/draw/canvas.h"
#include "throng/draw/scene/sprite.h"

namespace throng::draw {
namespace {

// Each is seen from above, has the length 1, is centered at the origin and looks along x.

void add_oval(cairo_t* cr, Spot center, double along, double across) {
    const SavedState saved(cr);
    cairo_translate(cr, center.x, center.y);
    cairo_scale(cr, along, across);
    cairo_new_sub_path(cr);
    cairo_arc(cr, 0, 0, 1, 0, 2 * std::numbers::pi);
    cairo_close_path(cr);
}

void add_on_both_sides(cairo_t* cr, std::initializer_list<Spot> line) {
    for (const double side : {-1, 1}) {
        cairo_new_sub_path(cr);
        for (const Spot& spot : line) cairo_line_to(cr, spot.x, side * spot.y);
    }
}

void draw_insect(cairo_t* cr, Color color) {
    add_on_both_sides(cr, {{0.14, 0}, {0.22, 0.17}, {0.34, 0.24}});
    add_on_both_sides(cr, {{0.08, 0}, {0.07, 0.21}, {-0.02, 0.32}});
    add_on_both_sides(cr, {{0.02, 0}, {-0.12, 0.22}, {-0.38, 0.3}});
    add_on_both_sides(cr, {{0.34, 0.03}, {0.5, 0.12}});
    stroke(cr, color, 0.04);
    add_oval(cr, {0.3, 0}, 0.08, 0.08);
    add_oval(cr, {0.1, 0}, 0.14, 0.09);
    add_oval(cr, {-0.25, 0}, 0.25, 0.12);
    fill(cr, color);
}

void draw_mammal(cairo_t* cr, Color color) {
    cairo_move_to(cr, -0.35, 0);
    cairo_curve_to(cr, -0.5, 0, -0.55, 0.08, -0.7, 0.06);
    stroke(cr, color, 0.04);
    add_oval(cr, {-0.1, 0}, 0.32, 0.19);
    add_oval(cr, {0.29, 0}, 0.21, 0.1);
    add_oval(cr, {0.24, 0.13}, 0.06, 0.07);
    add_oval(cr, {0.24, -0.13}, 0.06, 0.07);
    fill(cr, color);
}

/// As wide at the shoulders as the others are long.
void draw_person(cairo_t* cr, Color color) {
    add_oval(cr, {-0.03, 0}, 0.22, 0.5);
    fill(cr, mix(color, colors::paper, 0.35));
    add_oval(cr, {0.06, 0}, 0.22, 0.19);
    add_oval(cr, {0.29, 0}, 0.07, 0.05);
    fill(cr, mix(color, colors::ink, 0.3));
}

}  // namespace

void draw_animal(cairo_t* cr, Animal animal, const cairo_matrix_t& pose, Color color) {
    const SavedState saved(cr);
    cairo_transform(cr, &pose);
    if (animal == Animal::insect) draw_insect(cr, color);
    if (animal == Animal::mammal) draw_mammal(cr, color);
    if (animal == Animal::person) draw_person(cr, color);
}

}  // namespace throng::draw
