#pragma once

#include "throng/draw/interval.h"
#include "throng/simulation/views.h"

namespace throng::draw {

/// A raster that covers the box from `low` to `high`, smoothly redrawn on `columns` × `rows` cells
/// that cover a 2-D world exactly. It goes on across the seams if it is as large as a wrapped
/// world. A cell without data, or outside the box, is NaN.
Raster resample(const Raster& raster, const Point& low, const Point& high, const Scenery& world,
                std::uint32_t columns, std::uint32_t rows);

/// The finite values of those cells of a layer that reach into the world.
Interval range_of(const Layer& layer, const Scenery& world);

}  // namespace throng::draw
