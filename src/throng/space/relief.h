#pragma once

#include <vector>

#include "throng/space/surfaces.h"

namespace throng {

/// Fills in `relief` but for its pointers. Returns its heights, and behind them its open ranges.
std::vector<Word> measure_relief(const World& world, const Raster& heights, double eye_height,
                                 Relief& relief);

}  // namespace throng
