#pragma once

#include <cstdint>
#include <vector>

namespace throng {

/// What a file's cell size is measured in. A guess takes the file's word where it has one. With
/// `none` it does not matter, and a PNG picture will do too: 0 for black, and 1 for white.
enum class CellUnit { guess, meters, degrees, none };

/// Numbers on a grid, each for the center of its cell.
struct Raster {
    static constexpr std::uint32_t max_side = 16384;

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<float> values;  ///< row by row from the top; NaN where there is no data

    // Meters, for a raster that a file describes.
    double cell_width = 0;
    double cell_height = 0;
};

}  // namespace throng
