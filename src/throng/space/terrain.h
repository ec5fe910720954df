#pragma once

#include <array>

#include "throng/simulation/raster.h"
#include "throng/simulation/scenery.h"

namespace throng {

/// Rise over run toward the east and the north, at a cell counted from the top left. It is
/// one-sided next to an edge or a cell without data, and zero where there is nothing to compare.
std::array<float, 2> slope_at(const Raster& heights, std::uint32_t column, std::uint32_t row);

/// Each cell's rise over run in its steepest direction; NaN where there is no data.
Raster steepness(const Raster& heights);

/// Stretches `heights` over a 2-D world, and makes solid the cells that have no data or are steeper
/// than `max_slope`, which may be infinite.
void set_terrain(Scenery& scenery, Raster heights, double max_slope,
                 std::optional<double> eye_height = {});

}  // namespace throng
