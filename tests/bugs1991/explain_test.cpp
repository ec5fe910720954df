#include <cmath>

#include "bugs1991/plain_bugs.h"
#include "bugs1991/runs.h"
#include "support/checks.h"
#include "throng/simulation/explanation.h"

namespace throng::test {
namespace {

/// `now` and `next` are the plain model before and after the step.
void check_bug(const Explanation& told, const PlainBugs& now, const PlainBugs& next, int side,
               std::size_t id) {
    const PlainBugs::Agent& was = now.sides[side][id];
    const PlainBugs::Agent& is = next.sides[side][id];
    const int x = static_cast<int>(32 + std::lround(was.x)) % 31;
    const int y = static_cast<int>(32 + std::lround(was.y)) % 31;
    const Explanation::Place place = told.morale.value_or(Explanation::Place{});
    ASSERT_EQ(place.points.size(), 2);
    EXPECT_FALSE(place.points[1 - side]);
    const Point felt = place.points[side].value_or(Point{-1, -1, 0});
    EXPECT_NEAR(felt[0], std::abs(now.field(side, true, x, y)), 1e-12);
    EXPECT_NEAR(felt[1], std::abs(now.field(1 - side, false, x, y)), 1e-12);

    EXPECT_NEAR(std::remainder(told.position[0] + told.wish[0] - is.x, 31), 0, 1e-9);
    EXPECT_NEAR(std::remainder(told.position[1] + told.wish[1] - is.y, 31), 0, 1e-9);
    ASSERT_EQ(told.pulls.size(), is.is_alive ? 2 : 0);
    if (!is.is_alive) return;
    const double slope = now.field(side, true, x + 1, y) - now.field(side, true, x - 1, y);
    EXPECT_EQ(told.pulls[0].vector[0], (is.is_bold ? 0.25 : 0.5) * (slope > 0 ? 1 : -1));
    EXPECT_EQ(std::abs(told.pulls[1].vector[1]), is.is_bold ? 1 : 0.1);
}

TEST(Bugs1991, ExplainsEachMoveAsThePlainModelMakesIt) {
    const auto simulation = run_bugs({"count=8", "kill=3.5"});
    PlainBugs next(simulation->settings());
    int dead = 0;
    for (int step = 0; step < 60; ++step, simulation->step()) {
        const PlainBugs now = next;
        next.step();
        for (std::uint32_t i = 0; i < 16; ++i) {
            const int side = i < 8 ? 0 : 1;
            const auto told = simulation->explain(side == 0 ? "black" : "white", i % 8);
            ASSERT_EQ(told.has_value(), now.sides[side][i % 8].is_alive);
            if (told) check_bug(*told, now, next, side, i % 8);
            dead += told ? 0 : 1;
        }
    }
    EXPECT_GT(dead, 0);
    EXPECT_FALSE(simulation->explain("white", 8));
    EXPECT_FALSE(simulation->explain("green", 0));
}

}  // namespace
}  // namespace throng::test
