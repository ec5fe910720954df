// Shots, the fallen, cover, sight and bodies.

#include <gtest/gtest.h>

#include <numbers>

#include "frames.h"
#include "pixels.h"
#include "throng/simulation/battlefield.h"

namespace throng::test {
namespace {

using Outcome = Shot::Outcome;

/// Blue and orange have nobody alive, so that only their marks show.
Frame no_mans_land(double depth = 0) {
    Frame frame = world(100, 50, depth);
    add_species(frame, blue, 1, {});
    add_species(frame, orange, 1, {});
    return frame;
}

Shot shot_by(std::uint32_t species, const Point& from, const Point& to, Outcome outcome) {
    return {{species, 0, from}, {1 - species, 0, to}, outcome};
}

/// Its key keeps its room, whatever a frame holds.
Picture battle_picture(const Frame& frame, Battlefield field = {}, PictureOptions options = {}) {
    field.has_fire = true;
    options.width = 1000;
    options.battlefield = &field;
    return Picture(frame, options);
}

double units_across(const Picture& picture, int pixels) {
    return 100.0 * pixels / picture.world().width();
}

TEST(BattlePicture, AHitIsBolderThanAMissAndBothHaveTheShootersColor) {
    Frame frame = no_mans_land();
    frame.shots = {shot_by(0, {10, 40, 0}, {50, 40, 0}, Outcome::hit),
                   shot_by(1, {60, 10, 0}, {90, 10, 0}, Outcome::miss)};
    const Picture picture = battle_picture(frame);
    const Patch hit = picture.find(is_bluish);
    EXPECT_NEAR(units_across(picture, hit.left - picture.world().left), 10, 0.3);
    EXPECT_NEAR(units_across(picture, hit.width()), 41, 0.5);
    EXPECT_GE(hit.height(), 14);  // the ring at its target

    const Patch miss = picture.find(
        [](std::uint32_t color) { return red_of(color) > static_cast<int>(color & 255U) + 5; });
    EXPECT_NEAR(units_across(picture, miss.width()), 30, 0.5);
    EXPECT_LE(miss.height(), 2);
    EXPECT_EQ(picture.find(orange).count, 0);
}

TEST(BattlePicture, AShotGoesOnAcrossTheSeam) {
    Frame frame = no_mans_land();
    frame.shots = {shot_by(0, {90, 25, 0}, {110, 25, 0}, Outcome::hit)};
    const Picture picture = battle_picture(frame);
    for (const double x : {95, 5}) EXPECT_TRUE(is_bluish(picture.at(x, 25))) << x;
    for (const double x : {15, 50, 85}) EXPECT_EQ(picture.at(x, 25), water) << x;

    // In 3-D it is the same as its two halves.
    Frame solid = no_mans_land(60);
    solid.shots = {shot_by(0, {90, 25, 30}, {110, 25, 30}, Outcome::miss)};
    const Pixels whole = draw_pixels(solid, {});
    solid.shots[0].target.position[0] = 100;
    EXPECT_NE(draw_pixels(solid, {}).colors, whole.colors);
    solid.shots[0].target.position[0] = 110;
    solid.shots[0].shooter.position[0] -= 100;
    solid.shots[0].target.position[0] -= 100;
    EXPECT_EQ(draw_pixels(solid, {}).colors, whole.colors);
}

TEST(BattlePicture, ManyShotsAreThinnedButNotTheFewHitsAmongThem) {
    Frame frame = no_mans_land();
    for (const Point& from : lattice(200, {0, 0, 0}, 20))
        frame.shots.push_back(shot_by(1, from, {from[0] + 5, from[1], 0}, Outcome::miss));
    frame.shots[1] = shot_by(0, {50, 40, 0}, {90, 40, 0}, Outcome::hit);
    EXPECT_TRUE(is_bluish(battle_picture(frame).at(70, 40)));
    EXPECT_LT(draw_picture(frame, PictureFormat::svg, {}).size(), 300'000);
}

TEST(BattlePicture, TheFallenAndCoverLieWhereTheyAre) {
    Frame frame = no_mans_land();
    frame.species[0].fallen = {70, 10};
    const Picture picture = battle_picture(frame, {.cover = {4, 2, {0, 0.8F, 0, 0, 0, 0, 0, 0}}});
    EXPECT_TRUE(is_bluish(picture.at(70, 10)));
    EXPECT_LT(picture.find(is_bluish).width(), 12);
    EXPECT_LT(lightness(picture.at(37, 37)), lightness(water) - 15);
    for (const auto& [x, y] : {std::pair(37, 12), {12, 37}, {62, 37}})
        EXPECT_EQ(picture.at(x, y), water) << x << ", " << y;
}

TEST(BattlePicture, ABodyHasItsTrueSizeUnlessThatCannotBeSeen) {
    Frame frame = world(100, 50);
    add_species(frame, blue, 0.6, {{50, 25, 0}});
    const Picture body = battle_picture(frame, {.radii = {{"species 0", 0.3}}});
    const double diameter = 0.006 * body.world().width();
    EXPECT_NEAR(body.find(is_bluish).count, std::numbers::pi / 4 * diameter * diameter, 7);
    EXPECT_NEAR(body.find(is_bluish).width(), diameter, 1);
    EXPECT_GT(battle_picture(frame, {.radii = {{"species 0", 0.03}}}).find(is_bluish).width(), 10);
}

TEST(BattlePicture, WhatIsNotSeenIsShaded) {
    const Layer sight{"Sight", sight_unit, {2, 1, {1, 0}}, {}, {100, 50, 0}};
    const Pixels pixels = draw_pixels(no_mans_land(), {.width = 1000, .layer = &sight});
    const auto at = [&](int column) { return pixels.colors[250 * 1000 + column] & paper; };
    EXPECT_EQ(at(400), water);
    EXPECT_LT(lightness(at(600)), lightness(water) - 50);
}

}  // namespace
}  // namespace throng::test
