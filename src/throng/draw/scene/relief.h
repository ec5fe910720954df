#pragma once

#include <cairo.h>

#include "throng/draw/color_scale.h"
#include "throng/simulation/raster.h"

namespace throng::draw {

/// Tints for these heights on `ground`, from green lowland to brown summits.
ColorScale height_scale(const Interval& heights, Color ground);

/// The difference in height between two contour lines.
double contour_interval(const Interval& heights);

/// Tints `heights`, which are stretched over `box`, and lights them from the top left.
void paint_hills(cairo_t* cr, const Raster& heights, const Box& box, const ColorScale& tints);

/// Every fifth line is heavier.
void draw_height_contours(cairo_t* cr, const Raster& heights, const Box& box,
                          const Interval& range);

}  // namespace throng::draw
