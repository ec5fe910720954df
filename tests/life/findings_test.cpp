// The four findings of Clarke's report, on the built-in scenarios that show them.

#include <fmt/core.h>

#include <algorithm>

#include "life/games.h"

namespace throng::test {
namespace {

std::string seed_is(int seed) {
    return "seed=" + std::to_string(seed);
}

/// How often a figure stands in the rows. It has an empty border.
int count_of(const Rows& figure, const Rows& rows) {
    int count = 0;
    for (std::size_t top = 0; top + figure.size() <= rows.size(); ++top) {
        for (std::size_t left = 0; left < rows[0].size(); ++left) {
            const auto fits = [&](const std::string& part, const std::string& row) {
                return row.compare(left, part.size(), part) == 0;
            };
            count += static_cast<int>(std::equal(figure.begin(), figure.end(), &rows[top], fits));
        }
    }
    return count;
}

TEST(ReferenceLife, ARandomFillEndsAsDebris) {
    for (int seed = 1; seed <= 10; ++seed) {
        const auto game = play_life(built_in("life", {seed_is(seed)}));
        const Rows end = rows_of(run(*game, 10000));
        const double alive = metric(*game, "white.alive") + metric(*game, "black.alive");
        EXPECT_LT(alive, 0.05 * 128 * 96);
        EXPECT_NE(rows_of(run(*game, 1)), end);
        EXPECT_EQ(rows_of(run(*game, 1)), end) << seed;

        int in_blocks_and_blinkers = 0;
        for (const std::string cell : {"W", "B"}) {
            const std::string two = "." + std::string(2, cell[0]) + ".";
            const std::string three = "." + std::string(3, cell[0]) + ".";
            const std::string one = "." + cell + ".";
            in_blocks_and_blinkers += 4 * count_of({"....", two, two, "...."}, end) +
                                      3 * count_of({".....", three, "....."}, end) +
                                      3 * count_of({"...", one, one, one, "..."}, end);
        }
        EXPECT_GT(in_blocks_and_blinkers, alive / 3) << seed;
    }
}

bool has_block(const Rows& rows) {
    return rows[14].substr(20, 2) == "BB" && rows[15].substr(20, 2) == "BB";
}

TEST(ReferenceLife, ABlockOutlastsAllThatComesFromOutside) {
    int touched = 0;
    int destroyed_by_hand = 0;
    for (int seed = 1; seed <= 30; ++seed) {
        const auto game = play_life(built_in("life-block", {seed_is(seed)}));
        bool is_touched = false;
        while (!game->is_over()) {
            const Rows rows = rows_of(run(*game, 1));
            ASSERT_TRUE(has_block(rows)) << seed;
            is_touched = is_touched || rows[13][19] == 'W' || rows[16][22] == 'W';
        }
        touched += static_cast<int>(is_touched);
        const auto near = play_life(built_in("life-block", {seed_is(seed), "distance=0"}));
        destroyed_by_hand += static_cast<int>(!has_block(rows_of(run(*near, 600))));
    }
    EXPECT_GE(touched, 25);
    EXPECT_GE(destroyed_by_hand, 25);
}

/// White cells beyond the fence, which lies in the two middle rows, and `margin` rows more.
std::uint64_t cells_beyond(const Simulation& game, std::uint32_t margin) {
    const Frame frame = game.frame();
    CellBox beyond = frame.board->whole();
    beyond.bottom = beyond.top / 2 + 1 + margin;
    return frame.board->count(1, beyond);
}

TEST(ReferenceLife, AFenceHoldsUnlessItsGapsAreWide) {
    std::map<int, int> touches;  // of the row behind the fence, by the width of the gaps
    std::map<int, int> crossings;
    for (int seed = 1; seed <= 40; ++seed) {
        const Settings settings = built_in("life-fence", {seed_is(seed)});
        const auto watch = [&](int gap, ScenarioRun& game) {
            bool is_touched = false;
            bool is_crossed = false;
            while (!game.is_over() && !is_crossed) {
                run(game, 1);
                is_touched = is_touched || cells_beyond(game, 0) > 0;
                is_crossed = cells_beyond(game, 3) > 0;
            }
            touches[gap] += static_cast<int>(is_touched);
            crossings[gap] += static_cast<int>(is_crossed);
        };
        for (const int gap : {1, 2, 3}) {
            std::string row = "2B";
            int width = 2;
            for (; width < 86; width += gap + 2) row += std::to_string(gap) + ".2B";
            watch(gap, *play_life(changed(settings, {"pattern=fence.rle", size_is(width, 56)}), {1},
                                  fmt::format("x=0,y=0,rule=TwoSpeciesLife\n{0}${0}!", row)));
        }
        const auto narrow = play_life(settings);
        watch(4, *narrow);
        EXPECT_EQ(metric(*narrow, "black.alive"), 60);
        for (const int gap : {5, 10})
            watch(gap, *play_life(
                           changed(settings, {fmt::format("pattern=builtin:fence-{}.rle", gap)})));
    }
    using testing::Pair;
    EXPECT_THAT(touches, testing::ElementsAre(Pair(1, 0), Pair(2, 0), Pair(3, 0), Pair(4, 0),
                                              Pair(5, 39), Pair(10, 40)));
    EXPECT_EQ(crossings[5], 0);
    EXPECT_EQ(crossings[10], 40);
}

TEST(ReferenceLife, TheFencesSuggestionLeavesCellsOnTheFarSide) {
    const Settings settings = built_in("life-fence", {"pattern=builtin:fence-10.rle"});
    EXPECT_THAT(settings.get("about").text(), testing::HasSubstr("pattern=builtin:fence-10.rle"));
    EXPECT_GT(cells_beyond(run(*play_life(settings), 1000), 3), 20);
}

TEST(ReferenceLife, GaussianWorldsDieOutOrFill) {
    for (int seed = 1; seed <= 30; ++seed) {
        const Settings settings = built_in("life-gaussian", {seed_is(seed)});
        EXPECT_EQ(metric(run(*play_life(settings), 100), "white.alive"), 64 * 64) << seed;
        const auto even = play_life(
            changed(settings, {"white=0.25", "black=0.25", "birth=[3,3]", "survive=[2,3]"}));
        run(*even, 500);
        EXPECT_EQ(metric(*even, "white.alive") + metric(*even, "black.alive"), 0) << seed;
    }
}

}  // namespace
}  // namespace throng::test
