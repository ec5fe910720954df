#pragma once

#include <cstdint>
#include <vector>

namespace throng {

/// Numbers on a grid, each for the center of its cell.
struct Raster {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<float> values;  ///< row by row from the top; NaN where there is no data

    // Meters, for a raster that a file describes.
    double cell_width = 0;
    double cell_height = 0;
};

}  // namespace throng
