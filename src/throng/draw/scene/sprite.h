#pragma once

#include <cairo.h>

#include <optional>

#include "throng/draw/color.h"
#include "throng/draw/geometry.h"
#include "throng/draw/picture.h"
#include "throng/params/by_agent.h"

namespace throng::draw {

/// An agent on the page, in dots.
struct Sprite {
    Spot center;
    Spot forward{1, 0};  ///< a unit vector
    double length = 0;
    double foreshortening = 1;  ///< the share of its length that is seen
    Color color;                ///< its species', unless it is tinted
    Glyph figure = Glyph::fish;
    std::optional<double> boldness;  ///< empty without morale
    double haze = 0;                 ///< how far it fades into `backdrop`
    Color backdrop = colors::water;
    bool is_tinted = false;        ///< its color tells a value, so its mood must not change that
    std::optional<Animal> animal;  ///< in place of the figure
    double radius = 0;             ///< of its body, if that is drawn
};

constexpr bool is_bold(double boldness) {
    return boldness > bold_above;
}

void draw_sprite(cairo_t* cr, const Sprite& sprite);

/// `pose` takes a body of length 1 that looks along x to the page.
void draw_animal(cairo_t* cr, Animal animal, const cairo_matrix_t& pose, Color color);

}  // namespace throng::draw
