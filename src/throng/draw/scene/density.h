#pragma once

#include <cairo.h>

#include <vector>

#include "throng/draw/color.h"
#include "throng/draw/scene/tint.h"
#include "throng/draw/scene/view.h"

namespace throng::draw {

/// Agents counted in a grid over the page, and shown in the mean color of those in each bin: the
/// more, the deeper. With morale or a tint, shades are taken, so a crowd only grows opaque. In 3-D
/// a bin counts all along its line of sight. Memory follows the page's size, not the number of
/// agents.
class Density {
public:
    Density(const std::vector<const SpeciesFrame*>& crowds, const Scenery& scenery,
            const View& view, Color backdrop, const Tint& tint);

    void paint(cairo_t* cr) const;

    /// A bar of the colors in `box`, with their densities below it.
    void draw_key(cairo_t* cr, const Box& box) const;

private:
    struct Bin {
        float count = 0;
        float red = 0;  // these are sums over the agents
        float green = 0;
        float blue = 0;
    };

    void count(const SpeciesFrame& crowd, const Scenery& scenery, const View& view,
               const Tint& tint);
    double shade(double density) const;
    Color own_color(const SpeciesFrame& crowd) const;

    Box box_;
    Color backdrop_;
    bool moody_;
    int columns_;
    int rows_;
    std::vector<Bin> bins_;
    double bin_area_;  // square world units
    double top_;       // agents a square unit, at the deepest shade
    Color key_color_;
};

}  // namespace throng::draw
