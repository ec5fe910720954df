#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "throng/experiment/abc/sequential_abc.h"

namespace throng::abc {
namespace {

using Simulate = std::function<Vector(const Vector&)>;

Matrix posterior_of(std::size_t dimensions, const Simulate& simulate, const Vector& data,
                    std::uint64_t seed) {
    SequentialAbc search(dimensions, 1000, seed);
    for (Matrix points = search.propose(); !points.empty(); points = search.propose()) {
        std::vector<Discrepancy> round;
        for (const Vector& point : points) {
            Discrepancy& one = round.emplace_back();
            const Vector statistics = simulate(point);
            for (std::size_t i = 0; i < statistics.size(); ++i) {
                one.offsets.push_back(statistics[i] - data[i]);
                one.distances.push_back(std::abs(one.offsets.back()));
            }
        }
        search.accept(std::move(round));
    }
    return search.posterior(400);
}

/// The ends of the 90% interval.
std::pair<double, double> interval_of(const Matrix& posterior, std::size_t axis) {
    Vector values;
    for (const Vector& point : posterior) values.push_back(point[axis]);
    std::ranges::sort(values);
    return {values.at(20), values.at(379)};
}

TEST(Abc, ItFindsTheExactPosteriorOfANormalMean) {
    std::mt19937_64 random(1);  // NOLINT(cert-msc*,bugprone-random-generator-seed): repeatable
    std::normal_distribution<double> noise(0, 0.02);
    double low = 0;
    double high = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const auto ends = interval_of(
            posterior_of(
                1, [&](const Vector& at) { return Vector{at[0] + noise(random)}; }, {0.3}, seed),
            0);
        low += ends.first / 20;
        high += ends.second / 20;
    }
    EXPECT_NEAR(low, 0.3 - 1.645 * 0.02, 0.004);
    EXPECT_NEAR(high, 0.3 + 1.645 * 0.02, 0.004);
}

TEST(Abc, IntervalsHoldTheTruthAndAnIdleParameterKeepsItsRange) {
    std::mt19937_64 random(2);  // NOLINT(cert-msc*,bugprone-random-generator-seed): repeatable
    std::normal_distribution<double> noise(0, 0.02);
    std::uniform_real_distribution<double> uniform;
    const Simulate simulate = [&](const Vector& at) {
        return Vector{std::sqrt(at[0] + 0.05) + noise(random), at[0] * at[1] + noise(random),
                      at[1] + (0.5 + at[0]) * noise(random), 25 * noise(random)};
    };
    constexpr int films = 100;
    Vector held(3);
    Vector widths(3);
    for (int film = 0; film < films; ++film) {
        const Vector truth{uniform(random), uniform(random), uniform(random)};
        const Matrix posterior = posterior_of(3, simulate, simulate(truth), film);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto [low, high] = interval_of(posterior, axis);
            held[axis] += low <= truth[axis] && truth[axis] <= high ? 1.0 / films : 0;
            widths[axis] += (high - low) / films;
        }
    }
    EXPECT_THAT(held, testing::Each(testing::AllOf(testing::Ge(0.8), testing::Le(0.98))));
    EXPECT_THAT(widths,
                testing::ElementsAre(testing::Lt(0.15), testing::Lt(0.15), testing::Gt(0.8)));
}

TEST(Abc, FailedRunsAndAStatisticOutOfReachDoNotMislead) {
    std::mt19937_64 random(3);  // NOLINT(cert-msc*,bugprone-random-generator-seed): repeatable
    std::normal_distribution<double> noise(0, 0.02);
    const Simulate simulate = [&](const Vector& at) {
        return at[0] > 0.8 ? Vector() : Vector{at[0] + noise(random), at[0] + noise(random)};
    };
    // No value gives the second statistic, and a line through it would lead far beyond the range.
    const auto [low, high] = interval_of(posterior_of(1, simulate, {0.3, 40}, 1), 0);
    EXPECT_THAT(low, testing::AllOf(testing::Gt(0.2), testing::Lt(0.3)));
    EXPECT_THAT(high, testing::AllOf(testing::Gt(0.3), testing::Lt(0.4)));
}

}  // namespace
}  // namespace throng::abc
