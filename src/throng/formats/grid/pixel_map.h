#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "throng/simulation/scenery.h"

namespace throng {

/// A picture as maps and patches take it: laid over white, and in gray.
struct GrayPicture {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> shades;  ///< 0 for black, row by row from the top
};

constexpr std::uint8_t shade_of(const std::uint8_t* rgba) {
    // Rec. 601 luma of the stored values, in thousandths: what a paint program shows as gray.
    const int luma = 299 * rgba[0] + 587 * rgba[1] + 114 * rgba[2];
    const int over_white = luma * rgba[3] + 255'000 * (255 - rgba[3]);
    return static_cast<std::uint8_t>((over_white + 127'500) / 255'000);
}

/// What is darker than mid gray is solid.
inline SolidMap solid_map_of(GrayPicture picture) {
    for (std::uint8_t& shade : picture.shades) shade = shade < 128 ? 1 : 0;
    return {picture.width, picture.height, std::move(picture.shades)};
}

}  // namespace throng
