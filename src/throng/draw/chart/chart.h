#pragma once

#include <cairo.h>

#include "throng/draw/geometry.h"
#include "throng/simulation/views.h"

namespace throng::draw {

/// Draws a chart with its title, axes and legend, and returns its height. Without `cr` it only
/// measures. Sizes are in dots. The plot's place depends on the axes alone, so it holds still in a
/// movie.
double draw_chart(cairo_t* cr, const Chart& chart, Spot corner, double width);

}  // namespace throng::draw
