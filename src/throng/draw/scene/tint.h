#pragma once

#include <cairo.h>

#include <string>

#include "throng/draw/color_scale.h"
#include "throng/simulation/frame.h"

namespace throng::draw {

/// Of the values with this name, over all species.
Interval range_of(const Frame& frame, const std::string& name);

/// Colors agents by a value in which they differ. A species without it keeps its own color.
class Tint {
public:
    /// The colors span `range` and the frame's own values. An empty `name` colors nobody.
    Tint(const Frame& frame, std::string name, Interval range);

    /// One for each agent; null for a species that keeps its own color.
    const float* values_of(const SpeciesFrame& species) const;
    Color at(double value) const { return scale_.at(value); }
    /// The color that stands for a whole species.
    Color of(const SpeciesFrame& species) const;

    /// The room that the color bar needs, in dots; 0 if there is none.
    double key_height() const { return name_.empty() ? 0 : ColorScale::bar_height; }
    void draw_key(cairo_t* cr, Spot corner, double width) const;

private:
    std::string name_;
    std::string label_;
    ColorScale scale_;
};

}  // namespace throng::draw
