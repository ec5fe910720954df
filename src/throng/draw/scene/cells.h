#pragma once

#include <cairo.h>

#include "throng/draw/scene/view.h"

namespace throng::draw {

/// The board of a frame that has one. The caller clips it to the world.
void draw_cells(cairo_t* cr, const Frame& frame, const View& view);

}  // namespace throng::draw
