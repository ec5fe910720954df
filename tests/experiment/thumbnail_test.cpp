#include "throng/report/document.h"

#include "support/checks.h"

namespace throng::test {
namespace {

using report::close_up;
using testing::DoubleNear;
using testing::Pointwise;

Frame two_fish(const std::vector<double>& positions, bool wraps) {
    return {.scenery = {.size = {128, 128}, .wraps = wraps},
            .species = {{.ids = {0, 1}, .positions = positions, .headings = {1, 0, 1, 0}}}};
}

TEST(CloseUps, AGroupOnASeamIsShownInOnePiece) {
    const Frame frame = two_fish({126, 60, 2, 61}, true);
    const Frame near = close_up(frame).value_or(frame);
    EXPECT_EQ(near.scenery.size, (Point{10, 10, 0}));
    // The middle is found to a 1,024th of the world.
    EXPECT_THAT(near.species[0].positions, Pointwise(DoubleNear(0.125), {3.0, 4.5, 7.0, 5.5}));

    report::Picture picture;
    report::draw_into(picture, frame);
    EXPECT_THAT(picture.caption, testing::HasSubstr("10 of 128 units"));
}

TEST(CloseUps, TheWholeWorldIsShownIfItIsFilledOrEmptyOrHasObstacles) {
    EXPECT_FALSE(close_up(two_fish({126, 60, 2, 61}, false)));
    Frame frame = two_fish({50, 60, 54, 61}, false);
    EXPECT_TRUE(close_up(frame));
    EXPECT_FALSE(close_up({.scenery = frame.scenery}));
    frame.scenery.discs.push_back({{10, 10}, 1});
    EXPECT_FALSE(close_up(frame));
}

}  // namespace
}  // namespace throng::test
