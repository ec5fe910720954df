#include "throng/stats/lanchester.h"

#include <gtest/gtest.h>

#include <cmath>

namespace throng {
namespace {

TEST(ExactDuel, GivesTheReferenceTable) {
    struct Row {
        int red;
        int blue;
        double aimed;
        double survivors;
        double area;
    };
    for (const auto& [red, blue, aimed, survivors, area] :
         {Row{6, 5, 0.6970, 4.17, 0.6230}, Row{12, 10, 0.7686, 7.52, 0.6682},
          Row{60, 50, 0.9507, 32.64, 0.8309}}) {
        EXPECT_NEAR(exact_duel({red, 0.01}, {blue, 0.01}).wins, aimed, 5e-5);
        EXPECT_NEAR(exact_duel({red, 0.01}, {blue, 0.01}).survivors, survivors, 5e-3);
        EXPECT_NEAR(exact_duel({red, 0.01, true}, {blue, 0.01, true}).wins, area, 5e-5);
    }
}

TEST(ExactDuel, TendsToBothLaws) {
    EXPECT_NEAR(exact_duel({1000, 1}, {600, 1}).survivors, 800, 1);
    EXPECT_NEAR(exact_duel({1000, 1, true}, {600, 1, true}).survivors, 400, 1);
    // Twice the numbers are worth four times the weapon.
    EXPECT_NEAR(exact_duel({2000, 1}, {1000, 4}).wins, 0.5, 0.01);
}

TEST(ExactDuel, HandlesUnequalWeaponsAndEmptySides) {
    // One must kill twice: against two, and then against one.
    EXPECT_DOUBLE_EQ(exact_duel({1, 3}, {2, 1}).wins, 3.0 / 5 * 3 / 4);
    EXPECT_DOUBLE_EQ(exact_duel({1, 3, true}, {2, 1}).wins, 6.0 / 8 * 3 / 4);
    EXPECT_EQ(exact_duel({4, 1}, {0, 1}).survivors, 4);
    EXPECT_EQ(exact_duel({0, 1}, {4, 1}).wins, 0);
    EXPECT_TRUE(std::isnan(exact_duel({3, 0}, {3, 0}).wins));
}

}  // namespace
}  // namespace throng
