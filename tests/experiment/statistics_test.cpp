// The expected values are SciPy's (t.interval, ttest_1samp, binomtest, f_oneway, f.sf) and NumPy's.

#include <gtest/gtest.h>

#include "throng/report/sweep/aggregates.h"
#include "throng/stats/sensitivity.h"

namespace throng::report {
namespace {

Moments moments_of(const std::vector<double>& values) {
    Moments moments;
    for (const double value : values) moments.add(value);
    return moments;
}

void expect_estimate(const Estimate& got, double value, double low, double high) {
    EXPECT_NEAR(got.value, value, 1e-12);
    EXPECT_NEAR(got.low, low, 1e-12);
    EXPECT_NEAR(got.high, high, 1e-12);
}

/// Three seeds at each point of a 2 × 3 grid.
std::vector<std::vector<double>> small_grid() {
    return {{1, 2, 4}, {3, 5, 4}, {9, 7, 8}, {2, 2, 5}, {8, 9, 7}, {12, 15, 14}};
}

TEST(Statistics, AMeanHasStudentsIntervalAndLeavesOutWhatIsUndefined) {
    Moments moments = moments_of({2.5, 3.1, NAN, 4.7});
    moments.add(Moments());
    moments.add(moments_of({1.9, 3.3, 5.2, HUGE_VAL, 2.8}));
    EXPECT_EQ(moments.count(), 7);
    expect_estimate(moments.estimate(), 3.357142857142857, 2.2604339252728307, 4.453851789012884);
    EXPECT_NEAR(moments.chance_of_zero(), 0.00029264740631607583, 1e-15);
    EXPECT_NEAR(t_factor(1), 12.706204736174694, 1e-11);
    EXPECT_NEAR(t_factor(29), 2.045229642132703, 1e-11);
    EXPECT_NEAR(t_factor(1'000'000), 1.959966356814107, 1e-9);
}

TEST(Statistics, TooFewValuesGiveNoNumber) {
    EXPECT_TRUE(std::isnan(Moments().estimate().value));
    EXPECT_TRUE(std::isnan(moments_of({3}).estimate().low));
    EXPECT_TRUE(std::isnan(moments_of({3}).chance_of_zero()));
    EXPECT_TRUE(std::isnan(wilson(0, 0).value));
    EXPECT_EQ(moments_of({0, 0}).chance_of_zero(), 1);
    EXPECT_EQ(moments_of({2, 2}).chance_of_zero(), 0);
}

TEST(Statistics, ALargeOffsetDoesNotSwampTheSpread) {
    EXPECT_EQ(moments_of({1e12 + 1, 1e12 + 2, 1e12 + 3}).variance(), 1);
}

TEST(Statistics, AShareHasWilsonsInterval) {
    expect_estimate(wilson(0, 10), 0, 0, 0.27753279986288926);
    expect_estimate(wilson(0.35, 20), 0.35, 0.1811918241010821, 0.5671457233147637);
    expect_estimate(wilson(1, 20), 1, 0.8388748419471808, 1);
    expect_estimate(wilson(0.001, 1000), 0.001, 0.00017654637062607809, 0.0056425585979579355);
}

TEST(Statistics, ARatioHasTheDeltaMethodsInterval) {
    RatioOfMeans ratio;
    for (const auto& [upper, lower] : {std::pair(1, 2), {3, 5}, {2, 5}, {5, 9}, {4, 6}})
        ratio.add(upper, lower);
    // NOLINTNEXTLINE(modernize-use-std-numbers): it is near log10(e) by chance
    expect_estimate(ratio.estimate(), 5.0 / 9, 0.43436770608163233, 0.6767434050294788);
}

TEST(Statistics, AMeanOverPointsRestsOnEachSeedsMean) {
    Cell cell;
    for (std::size_t point = 0; point < 3; ++point) {
        const std::vector<double> values = small_grid()[point];
        PointTally tally{.runs = moments_of(values)};
        for (const double value : values) tally.batches.push_back(moments_of({value}));
        cell.add(tally, Unit::seed);
    }
    expect_estimate(cell.estimate(false), 43.0 / 9, 3.512916766578858, 6.0426387889766975);
}

TEST(Statistics, AGridsSharesAreOmegaSquared) {
    VarianceShares shares({2, 3}, {2, 3});
    VarianceShares first_row({3}, {3});
    for (std::size_t point = 0; point < 6; ++point) {
        shares.add({point / 3, point % 3}, moments_of(small_grid()[point]));
        if (point < 3) first_row.add({point}, moments_of(small_grid()[point]));
    }
    const Sensitivity found = shares.result().value_or(Sensitivity{});
    ASSERT_EQ(found.effects.size(), 2U);
    constexpr double together = 0.05326876513317177;
    EXPECT_NEAR(found.effects[0].alone.value, 0.17303035947103734, 1e-12);
    EXPECT_NEAR(found.effects[1].alone.value, 0.6664183274352767, 1e-12);
    EXPECT_NEAR(found.effects[0].total.value, 0.17303035947103734 + together, 1e-12);
    EXPECT_NEAR(found.effects[1].total.value, 0.6664183274352767 + together, 1e-12);
    EXPECT_NEAR(found.noise.value, 0.10728254796051406, 1e-12);
    EXPECT_NEAR(shares.chance(0), 0.00014068606302872455, 1e-15);
    EXPECT_NEAR(shares.chance(1), 7.529128735091759e-07, 1e-17);
    EXPECT_NEAR(first_row.chance(0), 0.003081693476258707, 1e-14);
}

}  // namespace
}  // namespace throng::report
