#include "throng/stats/distances.h"

#include <gmock/gmock.h>

#include <random>

#include "throng/stats/time_blocks.h"

namespace throng {
namespace {

using Sample = std::vector<double>;

TEST(Distances, EqualTheirDefinitions) {
    // The distribution functions differ by 1/3, 2/3, 1/6 and 1/2 over widths of 1, 1, 3 and 1.
    EXPECT_NEAR(wasserstein(Sample{0, 1, 5}, Sample{2, 6}), 2, 1e-15);
    EXPECT_EQ(wasserstein(Sample{1, 2}, Sample{1, 1, 2, 2}), 0);
    EXPECT_TRUE(std::isnan(wasserstein(Sample{1}, {})));

    EXPECT_THAT(histogram(Sample{-1, 0, 1, 2, 3, 4, 4, 9}, {0, 4, 2}),
                testing::ElementsAre(0.25, 0.5, 0.125, 0.125));
    EXPECT_NEAR(hellinger(Sample{1, 1}, Sample{3, 0}), std::sqrt(1 - std::sqrt(0.5)), 1e-15);
    EXPECT_EQ(hellinger(Sample{0, 1}, Sample{3, 0}), 1);
    EXPECT_TRUE(std::isnan(hellinger(Sample{0, 0}, Sample{3, 0})));
}

/// 1,600 values that forget their past in some 25.
struct SlowSeries {
    SlowSeries(std::mt19937& random, double mean) {
        double now = 0;
        for (int i = -200; i < 1600; ++i) {
            now = 0.96 * now + static_cast<double>(random()) * 0x1p-32 - 0.5;
            if (i >= 0) values.push_back(mean + now);
            if (i >= 0 && i % 100 == 99) ends.push_back(values.size());
        }
    }
    BlockedSample sample() const { return {values, ends}; }

    Sample values;
    std::vector<std::size_t> ends;
};

TEST(TimeBlocks, GiveIntervalsThatHoldTheTruthAsOftenAsTheySay) {
    std::mt19937 random(3);
    const auto holds = [](const Estimate& estimate, double truth) {
        return estimate.low <= truth && truth <= estimate.high ? 1 : 0;
    };
    std::array<int, 5> held{};
    for (int trial = 0; trial < 200; ++trial) {
        const SlowSeries a(random, 0);
        const SlowSeries same(random, 0);
        const SlowSeries other(random, 1.5);
        held[0] += holds(mean_by_blocks(a.sample()), 0);
        held[1] += holds(difference_by_blocks(a.sample(), other.sample()), 1.5);
        held[2] += holds(wasserstein_by_blocks(a.sample(), same.sample()), 0);
        const Estimate distance = wasserstein_by_blocks(a.sample(), other.sample());
        held[3] += holds(distance, 1.5);
        held[4] += holds(distance, 0);
    }
    // 190 are expected, with a standard deviation of 3.
    for (int i = 0; i < 4; ++i)
        EXPECT_THAT(held.at(i), testing::AllOf(testing::Ge(181), testing::Le(199))) << i;
    EXPECT_EQ(held[4], 0);
}

}  // namespace
}  // namespace throng
