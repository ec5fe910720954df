#include <gtest/gtest.h>

#include "draw/frames.h"
#include "draw/pixels.h"

namespace throng::test {
namespace {

constexpr std::uint32_t white = 0xFFFFFF;
constexpr std::uint32_t black = 0x000000;

/// Adds markers that all have one boldness.
void add_side(Frame& frame, std::uint32_t color, float boldness, const std::vector<Point>& places,
              const Point& heading = {1, 0, 0}) {
    add_species(frame, color, 10, places, heading);
    frame.species.back().figure = Glyph::marker;
    frame.species.back().boldness.assign(places.size(), boldness);
}

/// The pixels below the world.
std::vector<std::uint32_t> legend_of(const Frame& frame) {
    const Picture picture(frame);
    const Pixels& pixels = picture.pixels();
    const std::ptrdiff_t first_row = picture.world().bottom + 5;
    return {pixels.colors.begin() + first_row * pixels.width, pixels.colors.end()};
}

TEST(Moods, ShadeFromPaleToTheSpeciesColor) {
    for (const Glyph figure : {Glyph::fish, Glyph::marker, Glyph::bird}) {
        Frame frame = world(100, 50);
        add_side(frame, blue, 0, {{20, 25}, {50, 25}, {80, 25}});
        frame.species[0].boldness = {0, 0.5, 1};
        frame.species[0].figure = figure;
        const Picture picture(frame);
        EXPECT_EQ(picture.at(80, 25), blue);
        EXPECT_GT(lightness(picture.at(50, 25)), lightness(blue) + 40);
        EXPECT_GT(lightness(picture.at(20, 25)), lightness(picture.at(50, 25)) + 40);
        EXPECT_GT(static_cast<int>(picture.at(20, 25) & 255U), red_of(picture.at(20, 25)) + 50);
    }
}

TEST(Tints, ColorAgentsByTheirOwnValueWhateverTheirMood) {
    for (const int side : {1, 110}) {  // as markers, and as a density
        const auto block = [&](double x) {
            return side == 1 ? std::vector<Point>{{x, 20}} : lattice(side, {x - 5, 15}, 10);
        };
        Frame frame = world(100, 100);
        for (const int x : {20, 40, 60}) add_side(frame, blue, x == 40 ? 0 : 1, block(x));
        for (const int i : {0, 1}) {
            SpeciesFrame& species = frame.species[i];
            species.own_values = {
                {"speed", "", std::vector(species.ids.size(), i == 0 ? 1.F : 3.F)}};
        }
        const Picture picture(frame, {.width = 1000, .color_by = "speed"});
        EXPECT_EQ(picture.at(20, 20), 0x12307A);
        EXPECT_EQ(picture.at(40, 20), 0xF5A800);
        EXPECT_EQ(picture.at(60, 20), blue);
        EXPECT_GT(picture.pixels().height, Picture(frame).pixels().height + 30) << "the color bar";
    }
}

TEST(Moods, KeepWhiteAndBlackApartFromEachOtherAndFromTheGround) {
    for (const int side : {1, 110}) {  // as markers, and as a density
        Frame frame = world(100, 100);
        const auto block = [&](double x, double y) {
            return side == 1 ? std::vector<Point>{{x, y}} : lattice(side, {x - 5, y - 5}, 10);
        };
        add_side(frame, white, 1, block(20, 20));
        add_side(frame, white, 0, block(40, 20));
        add_side(frame, black, 0, block(60, 20));
        add_side(frame, black, 1, block(80, 20));
        const Picture picture(frame);
        EXPECT_EQ(picture.at(20, 20), white);
        EXPECT_NEAR(lightness(picture.at(40, 20)), 200, 10);
        EXPECT_NEAR(lightness(picture.at(60, 20)), 100, 10);
        EXPECT_EQ(picture.at(80, 20), black);
        EXPECT_NEAR(lightness(picture.at(50, 70)), 165, 20);
    }
}

TEST(Moods, ShowInACrowdWhateverItsDensity) {
    Frame frame = world(100, 100);
    add_side(frame, blue, 1, lattice(110, {10, 10}, 30));
    add_side(frame, blue, 0, lattice(110, {60, 10}, 30));
    add_side(frame, blue, 0, lattice(110, {60, 60}, 10));
    const Picture picture(frame);
    EXPECT_EQ(picture.at(25, 25), blue);
    EXPECT_GT(lightness(picture.at(75, 25)), lightness(blue) + 80);
    EXPECT_EQ(picture.at(65, 65), picture.at(75, 25));
}

TEST(Moods, AreNotLostInTheHazeOfThreeDimensions) {
    const auto darkest_blue = [](float boldness, const Point& place) {
        Frame frame = world(100, 100, 100);
        add_side(frame, blue, boldness, {place});
        const Picture picture(frame);
        const Patch body = picture.find([](std::uint32_t color) {
            return static_cast<int>(color & 255U) - red_of(color) > 55;
        });
        const Pixels& pixels = picture.pixels();
        return lightness(pixels.colors[(body.top + body.bottom) / 2 * pixels.width +
                                       (body.left + body.right) / 2] &
                         paper);
    };
    EXPECT_LT(darkest_blue(1, {10, 30, 10}) + 60, darkest_blue(0, {80, 70, 90}));
}

TEST(Moods, AreShownAndCountedInTheLegend) {
    Frame frame = world(100, 50);
    add_side(frame, blue, 1, {{20, 25}, {50, 25}, {80, 25}});
    const std::vector<std::uint32_t> all_bold = legend_of(frame);
    frame.species[0].boldness = {0.6F, 1, 0.51F};
    EXPECT_EQ(legend_of(frame), all_bold);
    frame.species[0].boldness = {0, 1, 1};
    EXPECT_NE(legend_of(frame), all_bold);

    const std::uint32_t timid = Picture(frame).at(20, 25);
    const auto is_timid = [&](std::uint32_t color) { return (color & paper) == timid; };
    EXPECT_GT(std::count_if(all_bold.begin(), all_bold.end(), is_timid), 50);
}

TEST(Moods, LeaveTheWorldInPlaceWhenASideDiesOut) {
    Frame frame = world(100, 100);
    add_side(frame, blue, 1, lattice(10, {10, 10}, 80));
    add_side(frame, orange, 0, lattice(10, {10, 10}, 80));
    const int height = draw_pixels(frame, {}).height;
    frame.species[1] = {frame.species[1].name, orange, 10, 100};
    EXPECT_EQ(draw_pixels(frame, {}).height, height);
}

TEST(Markers, PointTheWayTheyHeadAndStandOnGround) {
    for (const float boldness : {0.0F, 1.0F}) {
        for (const Point& heading : {Point{1, 0}, Point{-0.6, 0.8}}) {
            Frame frame = world(20, 20);
            add_side(frame, blue, boldness, {{10, 10}}, heading);
            const Picture picture(frame);
            const auto at = [&](double ahead, double aside) {
                return picture.at(10 + ahead * heading[0] - aside * heading[1],
                                  10 + ahead * heading[1] + aside * heading[0]);
            };
            const std::uint32_t ground = picture.at(1, 1);
            EXPECT_GT(red_of(ground), static_cast<int>(ground & 255U));
            EXPECT_EQ(at(3.5, 0), at(0, 0));
            EXPECT_EQ(at(-3.5, 0), ground);
            EXPECT_EQ(at(-2.8, 2.7) == ground, boldness == 0);  // only the bold have barbs
        }
    }
}

TEST(Markers, ShareTheWaterWithAnyFish) {
    Frame frame = world(100, 100);
    add_side(frame, blue, 1, {{50, 50}});
    add_species(frame, orange, 4, {{20, 20}});
    EXPECT_EQ(Picture(frame).at(80, 80), water);
}

}  // namespace
}  // namespace throng::test
