#include "throng/draw/scene/sprite.h"

#include <algorithm>

#include "throng/draw/canvas.h"

namespace throng::draw {
namespace {

// Lengths in dots.
constexpr double min_outlined_length = 9;
constexpr double min_eyed_length = 20;

// The outlines below are of a body of length 1 that is centered at the origin and looks along x.

void add_dart(cairo_t* cr) {
    cairo_move_to(cr, 0.5, 0);
    cairo_line_to(cr, 0.25, 0.18);
    cairo_line_to(cr, -0.5, 0);
    cairo_line_to(cr, 0.25, -0.18);
    cairo_close_path(cr);
}

void add_body_and_tail(cairo_t* cr) {
    cairo_move_to(cr, 0.5, 0);
    cairo_curve_to(cr, 0.36, 0.19, 0.02, 0.18, -0.28, 0.03);
    cairo_line_to(cr, -0.5, 0.16);
    cairo_line_to(cr, -0.43, 0);
    cairo_line_to(cr, -0.5, -0.16);
    cairo_line_to(cr, -0.28, -0.03);
    cairo_curve_to(cr, 0.02, -0.18, 0.36, -0.19, 0.5, 0);
    cairo_close_path(cr);
}

/// Swept wings, a head and a short tail.
void add_bird(cairo_t* cr) {
    cairo_move_to(cr, 0.42, 0);
    cairo_line_to(cr, 0.22, 0.08);
    cairo_curve_to(cr, 0.2, 0.3, 0.05, 0.45, -0.24, 0.56);
    cairo_curve_to(cr, -0.08, 0.36, -0.05, 0.2, -0.1, 0.06);
    cairo_line_to(cr, -0.42, 0.11);
    cairo_line_to(cr, -0.42, -0.11);
    cairo_line_to(cr, -0.1, -0.06);
    cairo_curve_to(cr, -0.05, -0.2, -0.08, -0.36, -0.24, -0.56);
    cairo_curve_to(cr, 0.05, -0.45, 0.2, -0.3, 0.22, -0.08);
    cairo_close_path(cr);
}

void add_arrowhead(cairo_t* cr) {
    add_polygon(cr, {{0.5, 0}, {-0.34, 0.33}, {-0.19, 0}, {-0.34, -0.33}});
}

/// A disc that is drawn out to a point in front.
void add_drop(cairo_t* cr) {
    constexpr double radius = 0.25;
    constexpr double tip = 0.42;
    const double tangent = std::acos(radius / tip);
    cairo_move_to(cr, tip, 0);
    cairo_arc(cr, 0, 0, radius, tangent, -tangent);
    cairo_close_path(cr);
}

/// Where a sprite's outline goes on the page.
cairo_matrix_t pose_of(const Sprite& sprite) {
    // Seen head on, a body is still as long as it is thick.
    const double least = sprite.figure == Glyph::fish ? 0.4 : 0.7;
    const double along = sprite.length * std::max(sprite.foreshortening, least);
    const auto [x, y] = sprite.forward;
    return {x * along,         y * along,       -y * sprite.length,
            x * sprite.length, sprite.center.x, sprite.center.y};
}

void add_outline(cairo_t* cr, const cairo_matrix_t& pose, void (*outline)(cairo_t*)) {
    const SavedState saved(cr);
    cairo_transform(cr, &pose);
    outline(cr);
}

Color hazy(const Sprite& sprite, Color color) {
    return mix(color, sprite.backdrop, sprite.haze);
}

Color body_color(const Sprite& sprite) {
    return hazy(sprite, sprite.boldness && !sprite.is_tinted
                            ? mood_shade(sprite.color, *sprite.boldness)
                            : sprite.color);
}

void stroke_rim(cairo_t* cr, Color color, double width) {
    set_color(cr, color);
    cairo_set_line_width(cr, width);
    cairo_stroke_preserve(cr);
}

void draw_fish(cairo_t* cr, const Sprite& fish) {
    const cairo_matrix_t pose = pose_of(fish);
    const Color color = body_color(fish);
    if (fish.length < min_outlined_length) {
        add_outline(cr, pose, add_dart);
        // Darkening each shade by itself would turn the timid gray.
        fill(cr, fish.boldness && !fish.is_tinted
                     ? hazy(fish, mood_shade(legible(fish.color), *fish.boldness))
                     : legible(color));
        return;
    }
    // A light rim keeps overlapping fish apart. A pale fish needs a dark one against the water.
    Color rim = is_pale(color) ? colors::faint_ink : colors::water;
    if (!is_bold(fish.boldness.value_or(1)) && !is_pale(fish.color)) rim = hazy(fish, fish.color);
    add_outline(cr, pose, add_body_and_tail);
    stroke_rim(cr, rim, std::min(0.07 * fish.length, 1.6));
    fill(cr, color);
    if (fish.length < min_eyed_length) return;
    Spot eye{0.33, pose.yy < 0 ? 0.025 : -0.025};
    cairo_matrix_transform_point(&pose, &eye.x, &eye.y);
    add_circle(cr, eye, 0.032 * std::hypot(pose.xx, pose.yx));
    fill(cr, is_pale(color) ? colors::ink : colors::paper);
}

void draw_bird(cairo_t* cr, const Sprite& bird) {
    add_outline(cr, pose_of(bird), add_bird);
    const Color color = body_color(bird);
    stroke_rim(cr, is_pale(color) ? colors::faint_ink : colors::sky,
               std::min(0.05 * bird.length, 1.2));
    fill(cr, color);
}

/// The timid are round as well as pale, so that moods show in a gray print too.
void draw_marker(cairo_t* cr, const Sprite& marker) {
    const bool bold = is_bold(marker.boldness.value_or(1));
    add_outline(cr, pose_of(marker), bold ? add_arrowhead : add_drop);
    // Either the rim or the body stands out from whatever is behind.
    Color rim = bold ? colors::paper : marker.color;
    if (is_pale(marker.color)) rim = colors::wall;
    stroke_rim(cr, hazy(marker, rim), std::min(0.12 * marker.length, 2.0));
    fill(cr, body_color(marker));
}

/// The rim lies within the radius, so that bodies which touch do not overlap.
void draw_body(cairo_t* cr, const Sprite& sprite, bool has_figure) {
    const double rim = std::min(0.2 * sprite.radius, 1.2);
    add_circle(cr, sprite.center, sprite.radius);
    fill(cr, hazy(sprite, is_pale(sprite.color) ? colors::wall : sprite.color));
    add_circle(cr, sprite.center, sprite.radius - rim);
    fill(cr, mix(body_color(sprite), colors::paper, has_figure ? 0.6 : 0));
}

}  // namespace

void draw_sprite(cairo_t* cr, const Sprite& sprite) {
    if (sprite.radius > 0) {
        const bool has_figure = sprite.length >= min_outlined_length;
        draw_body(cr, sprite, has_figure);
        if (!has_figure) return;
    }
    if (sprite.animal) {
        draw_animal(cr, *sprite.animal, pose_of(sprite), body_color(sprite));
        return;
    }
    switch (sprite.figure) {
        case Glyph::fish:
            draw_fish(cr, sprite);
            break;
        case Glyph::marker:
            draw_marker(cr, sprite);
            break;
        case Glyph::bird:
            draw_bird(cr, sprite);
            break;
    }
}

}  // namespace throng::draw
