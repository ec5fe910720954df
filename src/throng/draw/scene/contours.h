#pragma once

#include <cairo.h>

#include "throng/draw/geometry.h"
#include "throng/simulation/raster.h"

namespace throng::draw {

/// Adds to the path the lines along which `raster`, stretched over `box`, has the value `level`.
/// They stop at cells without data.
void add_contours(cairo_t* cr, const Raster& raster, const Box& box, double level);

}  // namespace throng::draw
