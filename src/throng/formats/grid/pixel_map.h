#pragma once

#include <cstdint>

namespace throng {

/// Whether a pixel of a map is solid: laid over white, it is darker than mid gray.
constexpr bool is_dark(const std::uint8_t* rgba) {
    // Rec. 601 luma of the stored values, in thousandths: what a paint program shows as gray.
    const int luma = 299 * rgba[0] + 587 * rgba[1] + 114 * rgba[2];
    const int over_white = luma * rgba[3] + 255'000 * (255 - rgba[3]);
    return 2 * over_white < 255'000 * 255;
}

}  // namespace throng
