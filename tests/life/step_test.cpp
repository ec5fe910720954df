// The fast steps against the rule as it is written, one cell at a time.

#include <algorithm>
#include <cmath>

#include "life/games.h"

namespace throng::test {
namespace {

struct PlainRule {
    int birth_low = 3;
    int birth_high = 3;
    int survive_low = 2;
    int survive_high = 3;
    bool capture = false;

    Changes changes() const {
        using std::to_string;
        return {"birth=[" + to_string(birth_low) + "," + to_string(birth_high) + "]",
                "survive=[" + to_string(survive_low) + "," + to_string(survive_high) + "]",
                capture ? "capture=true" : "capture=false"};
    }

    char next(char cell, int sum) const {
        const bool white_born = birth_low <= sum && sum <= birth_high;
        const bool black_born = -birth_high <= sum && sum <= -birth_low;
        if (cell == 'W') {
            if (capture && black_born) return 'B';
            return survive_low <= sum && sum <= survive_high ? 'W' : '.';
        }
        if (cell == 'B') {
            if (capture && white_born) return 'W';
            return -survive_high <= sum && sum <= -survive_low ? 'B' : '.';
        }
        if (white_born) return 'W';
        return black_born ? 'B' : '.';
    }
};

struct Shape {
    int width;
    int height;
    bool wraps;

    int value(const Rows& rows, int x, int y) const {
        if (!wraps && (x < 0 || x >= width || y < 0 || y >= height)) return 0;
        const char cell = rows[(y % height + height) % height][(x % width + width) % width];
        return static_cast<int>(cell == 'W') - static_cast<int>(cell == 'B');
    }
};

Settings soup(const Shape& shape, const PlainRule& rule, const Changes& more = {}) {
    const Settings board = life_with({size_is(shape.width, shape.height), "white=0.35", "black=0.3",
                                      shape.wraps ? "edges=wrap" : "edges=walls"});
    return changed(changed(board, rule.changes()), more);
}

Rows plain_step(const Rows& rows, const Shape& shape, const PlainRule& rule) {
    Rows next = rows;
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) {
            int sum = 0;
            for (const int dy : {-1, 0, 1})
                for (const int dx : {-1, 0, 1})
                    if (dx != 0 || dy != 0) sum += shape.value(rows, x + dx, y + dy);
            next[y][x] = rule.next(rows[y][x], sum);
        }
    }
    return next;
}

void expect_plain_steps(const Shape& shape, const PlainRule& rule, const Changes& more = {}) {
    const Settings settings = soup(shape, rule, more);
    Rows expected = rows_of(*play_life(settings));
    for (int step = 0; step < 2; ++step) expected = plain_step(expected, shape, rule);
    for (const std::string& simd : simd_targets()) {
        const auto game = play_life(settings, {1, simd});
        EXPECT_EQ(rows_of(run(*game, 2)), expected) << simd << "\n" << write_scenario(settings);
        EXPECT_TRUE(game->frame().board->is_sound());
    }
}

TEST(LifeStep, EveryShapeOfBoardFollowsThePlainRule) {
    // Around the ends of a word, of each vector, and of a band.
    for (const int width : {1, 2, 3, 63, 64, 65, 128, 129, 255, 256, 300, 512, 513, 1100})
        for (const int height : {1, 2, 5, 33})
            for (const bool wraps : {true, false}) expect_plain_steps({width, height, wraps}, {});
}

TEST(LifeStep, TinyToriCountACellOnceForEachOffset) {
    for (int seed = 1; seed <= 30; ++seed) {
        for (const Shape& shape : {Shape{1, 1, true}, {2, 2, true}, {2, 5, true}}) {
            expect_plain_steps(shape, {}, {"seed=" + std::to_string(seed)});
            expect_plain_steps(shape, {2, 4, 4, 8}, {"seed=" + std::to_string(seed)});
        }
    }
}

TEST(LifeStep, AllSumsAndCaptureFollowThePlainRule) {
    int index = 0;
    for (int low = -8; low <= 8; ++low) {
        for (int high = low; high <= 8; ++high, ++index) {
            const int birth = index % 8 + 1;
            const PlainRule rule{birth, std::min(8, birth + index / 8 % 5), low, high,
                                 index % 3 == 0};
            // Lopsided fills reach the extreme sums.
            const Changes shares = index % 2 == 0 ? Changes{"white=0.7", "black=0.15"}
                                                  : Changes{"white=0.15", "black=0.7"};
            expect_plain_steps({520, 6, index % 4 < 2}, rule, shares);
        }
    }
    expect_plain_steps({70, 40, true}, {.capture = true});
}

/// Every other cell once, by the shortest way. Beyond walls lie empty cells.
double gaussian_sum(const Rows& rows, const Shape& shape, double width, int x, int y) {
    const int reach = static_cast<int>(7 * width) + 1;
    const auto low = [&](int side) {
        return shape.wraps ? -std::min((side - 1) / 2, reach) : -reach;
    };
    const auto high = [&](int side) { return shape.wraps ? std::min(side / 2, reach) : reach; };
    double sum = 0;
    double weights = 0;
    for (int dy = low(shape.height); dy <= high(shape.height); ++dy) {
        for (int dx = low(shape.width); dx <= high(shape.width); ++dx) {
            if (dx == 0 && dy == 0) continue;
            const double weight = std::exp(-(dx * dx + dy * dy) / (2 * width * width));
            weights += weight;
            sum += weight * shape.value(rows, x + dx, y + dy);
        }
    }
    return weights > 0 ? 8 * sum / weights : 0;
}

/// Returns how many cells are alive afterwards.
int expect_gaussian_step(const Shape& shape, double width, const PlainRule& rule) {
    const auto game = play_life(soup(
        shape, rule, {"neighborhood=gaussian", "width=" + std::to_string(width), "black=0.22"}));
    const Rows before = rows_of(*game);
    const Rows after = rows_of(run(*game, 1));
    int alive = 0;
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) {
            // The step works in single precision, so a sum this near a half may go either way.
            const double sum = gaussian_sum(before, shape, width, x, y);
            const auto outcome = [&](double error) {
                return rule.next(before[y][x], static_cast<int>(std::lround(sum + error)));
            };
            alive += static_cast<int>(after[y][x] != '.');
            if (after[y][x] == outcome(1e-4) || after[y][x] == outcome(-1e-4)) continue;
            ADD_FAILURE() << shape.width << " × " << shape.height << ", wraps " << shape.wraps
                          << ", width " << width << ": the sum " << sum << " at " << x << ", " << y;
            return alive;
        }
    }
    return alive;
}

TEST(LifeStep, TheGaussianNeighborhoodFollowsThePlainSum) {
    int alive = 0;
    // The transform has only lengths that are made of 2, 3 and 5.
    for (const auto& [width, height] :
         {std::pair{1, 1}, {2, 5}, {7, 14}, {16, 12}, {31, 20}, {67, 22}}) {
        for (const bool wraps : {true, false}) {
            for (const double gaussian : {0.4, 1.0, 3.0}) {
                alive += expect_gaussian_step({width, height, wraps}, gaussian, {1, 1, 2, 3});
                alive +=
                    expect_gaussian_step({width, height, wraps}, gaussian, {2, 4, -1, 0, true});
            }
        }
    }
    alive += expect_gaussian_step({14, 11, true}, 500, {1, 1, 1, 1});
    EXPECT_GT(alive, 5000);
}

void expect_hash_everywhere(const Settings& settings, const std::string& golden) {
    for (const std::string& simd : simd_targets()) {
        for (const int threads : {1, 2, 7}) {
            const auto game = play_life(settings, {threads, simd});
            run(*game, 11);
            const auto resumed = ScenarioRun::restore(game->snapshot(), {threads, simd});
            run(*game, 9);
            run(*resumed, 9);
            EXPECT_EQ(game->hash_text(), golden) << simd << ", " << threads << " threads";
            EXPECT_EQ(resumed->hash_text(), golden) << simd << ", " << threads << " threads";
            EXPECT_GT(metric(*game, "black.alive"), 100);
        }
    }
}

TEST(LifeStep, EveryMachineAndAResumedRunReachOneHash) {
    // Large enough to be fetched ahead.
    expect_hash_everywhere(soup({4200, 1000, true}, {}), "367aa8eb7cc7ab3d");
    expect_hash_everywhere(soup({1100, 500, false}, {3, 4, 1, 3, true}), "22915fef0c3e11c4");
    expect_hash_everywhere(
        soup({211, 160, true}, {2, 3, 1, 3}, {"neighborhood=gaussian", "width=1.2"}),
        "0a6bb434ceecc43f");
}

}  // namespace
}  // namespace throng::test
