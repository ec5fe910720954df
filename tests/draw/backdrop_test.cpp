#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "draw/frames.h"
#include "draw/pixels.h"
#include "throng/draw/scene/resample.h"

namespace throng::test {
namespace {

using Field = std::function<double(double x, double y)>;

/// `field` at the centers of `side` × `side` cells from `low` to `high` on both axes.
Layer layer_of(const Field& field, std::uint32_t side = 20, double low = 0, double high = 100) {
    Layer layer{"A field", "", {side, side}, {low, low}, {high, high}};
    const double cell = (high - low) / side;
    for (std::uint32_t row = 0; row < side; ++row)
        for (std::uint32_t column = 0; column < side; ++column)
            layer.raster.values.push_back(
                static_cast<float>(field(low + (column + 0.5) * cell, high - (row + 0.5) * cell)));
    return layer;
}

Frame walled_world() {
    Frame frame = world(100, 100);
    frame.scenery.wraps = false;
    return frame;
}

Picture on_layer(const Frame& frame, const Layer& layer, const Interval& range = {}) {
    return Picture(frame, {.width = 600, .layer = &layer, .layer_range = range});
}

Frame on_terrain(const Field& heights) {
    Frame frame = walled_world();
    frame.scenery.terrain = std::make_shared<Terrain>(Terrain{layer_of(heights, 50).raster});
    return frame;
}

int green_over_red(std::uint32_t color) {
    return static_cast<int>(color >> 8U & 255U) - red_of(color);
}

double hill(double x, double y) {
    return 100 * std::exp(-(std::pow(x - 50, 2) + std::pow(y - 50, 2)) / 600);
}

TEST(Layers, DeepenSmoothlyWithTheValueAndKeepAgentsOnTop) {
    Frame frame = walled_world();
    add_species(frame, orange, 6, {{20, 90}});
    const Picture picture = on_layer(frame, layer_of([](double, double y) { return y; }, 4));
    EXPECT_EQ(picture.at(20, 90), orange);
    for (const double y : {22, 32, 42, 52, 62})  // several to a cell, and between the contours
        EXPECT_LT(lightness(picture.at(60, y + 10)), lightness(picture.at(60, y)) - 3) << y;
    EXPECT_EQ(picture.at(30, 42), picture.at(90, 42));
}

TEST(Layers, DivergeAroundZeroButNotForRoundingNoise) {
    const Picture both =
        on_layer(walled_world(), layer_of([](double x, double) { return x - 40; }));
    EXPECT_LT(green_over_red(both.at(4, 50)), -20);
    EXPECT_GT(lightness(both.at(40, 50)), 240);
    EXPECT_GT(green_over_red(both.at(76, 50)), 20);

    const auto step_from = [](double low) {
        return on_layer(walled_world(),
                        layer_of([=](double x, double) { return x < 50 ? low : 1; }));
    };
    EXPECT_EQ(step_from(-1e-12).pixels().colors, step_from(0).pixels().colors);
}

TEST(Layers, LeaveBlankWhatHasNoData) {
    const Layer layer = layer_of([](double x, double) { return x < 30 ? NAN : 1; }, 10, 0, 60);
    const Picture picture = on_layer(walled_world(), layer);
    EXPECT_EQ(picture.at(28, 30), paper);
    EXPECT_EQ(picture.at(32, 30), picture.at(50, 30));
    EXPECT_NE(picture.at(32, 30), paper);
    EXPECT_EQ(picture.at(50, 62), paper);

    for (const double value : {0.0, -3.0, 1e-40, 1e38, HUGE_VAL, double{NAN}}) {
        const Picture flat =
            on_layer(walled_world(), layer_of([=](double, double) { return value; }));
        EXPECT_EQ(flat.at(10, 10), flat.at(70, 90));
        EXPECT_EQ(flat.at(10, 10) == paper, !std::isfinite(value));
    }
}

TEST(Layers, KeepTheirColorsInAGivenRangeAndLabelIt) {
    const Layer low = layer_of([](double x, double) { return x; });
    Layer high = layer_of([](double x, double) { return 2 * x; });
    const Interval range{0, 200};
    EXPECT_NEAR(lightness(on_layer(walled_world(), low, range).at(70, 50)),
                lightness(on_layer(walled_world(), high, range).at(35, 50)), 1);
    const Picture own = on_layer(walled_world(), high);
    EXPECT_NEAR(lightness(on_layer(walled_world(), low).at(75, 50)), lightness(own.at(75, 50)), 1);
    EXPECT_NE(on_layer(walled_world(), low).pixels().colors, own.pixels().colors);
    high.unit = "m";
    EXPECT_NE(on_layer(walled_world(), high).pixels().colors, own.pixels().colors);
}

TEST(Layers, StaySmallInVectorFormats) {
    const Layer layer = layer_of(hill, 2000);
    for (const PictureFormat format : {PictureFormat::svg, PictureFormat::pdf}) {
        const std::size_t bytes = draw_picture(walled_world(), format, {.layer = &layer}).size();
        EXPECT_GT(bytes, draw_picture(walled_world(), format, {}).size() + 10000);
        EXPECT_LT(bytes, 500000);
    }
}

TEST(Resample, FollowsASmoothFieldAcrossSeamsAndPastPadding) {
    const Field wave = [](double x, double y) {
        const double turn = 2 * std::acos(-1.0) / 100;
        return std::sin(turn * x) + std::cos(turn * y + 1);
    };
    const Raster exact = layer_of(wave, 70).raster;
    const std::vector<std::pair<Layer, Frame>> cases{
        {layer_of(wave, 20, -2.5, 97.5), world(100, 100)},
        {layer_of(wave, 30, -20, 130), walled_world()},
        {layer_of(wave, 700), world(100, 100)}};
    for (const auto& [layer, frame] : cases) {
        const Raster smooth =
            draw::resample(layer.raster, layer.low, layer.high, frame.scenery, 70, 70);
        for (std::size_t cell = 0; cell < exact.values.size(); ++cell)
            ASSERT_NEAR(smooth.values[cell], exact.values[cell], 0.005) << cell;
    }
}

TEST(Resample, LeavesPaddingOutOfTheRange) {
    const Layer padded = layer_of([](double x, double y) { return x + 1000 * y; }, 15, -20, 130);
    const Interval range = draw::range_of(padded, walled_world().scenery);
    EXPECT_EQ(range.low, 5005);
    EXPECT_EQ(range.high, 95095);
}

TEST(Hills, AreLitFromTheTopLeftAndLieUnderAgents) {
    Frame frame = on_terrain(hill);
    add_species(frame, blue, 4, {{50, 50}});
    const Picture picture(frame);
    EXPECT_EQ(picture.at(50, 50), blue);
    EXPECT_GT(lightness(picture.at(37.5, 62.5)), lightness(picture.at(62.5, 37.5)) + 30);
    EXPECT_NEAR(lightness(picture.at(37.5, 37.5)), lightness(picture.at(62.5, 62.5)), 3);
}

TEST(Hills, HaveContoursAtRoundHeightsAlsoOnALayer) {
    const Frame frame = on_terrain([](double x, double) { return 3 + x; });
    const Layer layer = layer_of([](double, double) { return 0; });
    for (const Layer* shown : {static_cast<const Layer*>(nullptr), &layer}) {
        const Picture picture(frame, {.width = 2000, .layer = shown});
        for (const double height : {20, 50, 90}) {
            double darkest = 255;
            for (const double shift : {-0.1, -0.05, 0.0, 0.05, 0.1})
                darkest = std::min(darkest, lightness(picture.at(height - 3 + shift, 40)));
            EXPECT_LT(darkest + 20, lightness(picture.at(height - 2, 40))) << height;
            EXPECT_NEAR(lightness(picture.at(height + 2, 40)),
                        lightness(picture.at(height + 1, 40)), 2);
        }
    }
}

TEST(Hills, ShowImpassableCellsAsRockAndLevelGroundAsNothing) {
    Frame frame = on_terrain([](double x, double y) { return x < 50 && y > 50 ? NAN : x; });
    frame.scenery.impassable = std::make_shared<SolidMap>(SolidMap{2, 2, {1, 0, 0, 0}});
    const Picture picture(frame);
    EXPECT_EQ(picture.at(25, 75), rock);
    EXPECT_NE(picture.at(75, 75), rock);
    EXPECT_EQ(Picture(on_terrain([](double, double) { return 7; })).at(50, 50), water);
}

}  // namespace
}  // namespace throng::test
