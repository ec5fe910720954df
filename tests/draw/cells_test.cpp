#include <gtest/gtest.h>

#include "draw/pixels.h"
#include "throng/simulation/board.h"

namespace throng::test {
namespace {

constexpr std::uint32_t red = 0xFF0000;
constexpr std::uint32_t blue = 0x0000FF;
constexpr std::uint32_t board_color = 0xF1EFDF;

/// Red holds the lowest quarter of the left half, and blue the highest of the right half.
Frame corners_of(std::uint32_t width, std::uint32_t height) {
    const auto board = std::make_shared<Board>(width, height);
    for (std::uint32_t y = 0; y < height / 4; ++y) {
        for (std::uint32_t x = 0; x < width / 2; ++x) {
            board->put(x, y, 0);
            board->put(width - 1 - x, height - 1 - y, 1);
        }
    }
    return {.scenery = {.size = {1.0 * width, 1.0 * height, 0}, .wraps = false},
            .species = {{.name = "a", .color = red, .figure = Glyph::marker},
                        {.name = "b", .color = blue, .figure = Glyph::marker}},
            .board = board};
}

// As squares, as a bitmap with several pixels a cell, and in tiles that do not divide the board.
TEST(Cells, AreDrawnWhereTheyAreAtEveryScale) {
    for (const std::uint32_t width : {80U, 400U, 3000U, 6904U}) {
        SCOPED_TRACE(width);
        const Pixels pixels = draw_pixels(corners_of(width, width / 2), {.width = 1000});
        const Patch world = patch(pixels, [](std::uint32_t color) { return color == board_color; });
        const auto patch_of = [&](std::uint32_t wanted) {
            return patch(
                pixels, [&](std::uint32_t color) { return color == wanted; }, world.bottom);
        };
        const Patch reds = patch_of(red);
        EXPECT_NEAR(reds.left, world.left, 2);
        EXPECT_NEAR(reds.bottom, world.bottom, 2);
        EXPECT_NEAR(reds.width(), world.width() / 2.0, 3);
        EXPECT_NEAR(reds.height(), world.height() / 4.0, 3);
        const Patch blues = patch_of(blue);
        EXPECT_NEAR(blues.right, world.right, 2);
        EXPECT_NEAR(blues.top, world.top, 2);
        EXPECT_NEAR(blues.count, reds.count, 0.02 * reds.count);
    }
}

}  // namespace
}  // namespace throng::test
