// Known functions stand in for the simulation, and go through the real designs.

#include <gmock/gmock.h>

#include <array>
#include <numbers>

#include "throng/io/scenario_file.h"
#include "throng/report/sweep/figures.h"

namespace throng::report {
namespace {

using std::numbers::pi;
using testing::ElementsAre;
using testing::HasSubstr;
using Function = std::function<double(const std::vector<double>&, std::int64_t run)>;

Plan plan_of(Design design, const std::vector<Axis>& axes, std::int64_t samples,
             std::int64_t seeds) {
    Experiment experiment{.settings = read_scenario("vicsek"),
                          .axes = axes,
                          .design = design,
                          .samples = samples,
                          .seeds = seeds};
    for (std::size_t index = 0; index < axes.size(); ++index)
        experiment.axes[index].label = "x" + std::to_string(index);
    return Plan(experiment);
}

Axis levels(int count) {
    Axis axis;
    for (int level = 0; level < count; ++level) axis.values.emplace_back(level);
    return axis;
}

Outline one_outcome() {
    return {{{.name = "y", .label = "y", .of = [](const auto& row) { return row[0]; }}}, {}};
}

Aggregates aggregates_of(const Plan& plan, const Function& function) {
    return aggregate_runs(plan, one_outcome(), [&](const auto& visit) {
        for (std::int64_t run = 0; run < plan.runs(); ++run) {
            std::vector<double> x;
            for (const Value& value : plan.values_at(plan.point_of(run)))
                x.push_back(value.number());
            visit({.run = run, .outcomes = {function(x, run)}});
        }
    });
}

Sensitivity sensitivity_of(const Plan& plan, const Function& function) {
    return aggregates_of(plan, function).findings[0].sensitivity.value_or(Sensitivity{});
}

std::string answer_of(const Plan& plan, const Function& function) {
    return answer_for({plan, one_outcome(), aggregates_of(plan, function), References(plan, {})},
                      0);
}

/// With mean 0 and variance 1.
double noise(std::int64_t index, std::uint64_t key = 1) {
    // SplitMix64
    std::uint64_t bits = (static_cast<std::uint64_t>(index) + (key << 32U)) * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return std::sqrt(12.0) * (static_cast<double>(bits >> 11U) * 0x1p-53 - 0.5);
}

double ishigami(const std::vector<double>& x, std::int64_t /*run*/) {
    return std::sin(x[0]) * (1 + 0.1 * std::pow(x[2], 4)) + 7 * std::pow(std::sin(x[1]), 2);
}

Plan ishigami_plan(Design design, std::int64_t samples, std::int64_t seeds) {
    return plan_of(design, std::vector<Axis>(3, {.span = Span{-pi, pi}}), samples, seeds);
}

// Its variances, by integration.
constexpr double pi_4 = pi * pi * pi * pi;
constexpr std::array alone{(1 + pi_4 / 50) * (1 + pi_4 / 50) / 2, 49.0 / 8, 0.0};
constexpr double joint = 0.01 * pi_4 * pi_4 * 8 / 225;
constexpr std::array total{alone[0] + joint, alone[1], joint};
constexpr double variance = alone[0] + alone[1] + joint;

void expect_index(const Estimate& got, double truth, double tolerance) {
    EXPECT_NEAR(got.value, truth, tolerance);
    EXPECT_LE(got.low, truth);
    EXPECT_GE(got.high, truth);
    EXPECT_LT(got.high - got.low, 0.1);
}

TEST(Aggregates, SobolIndicesAreIshigamis) {
    const Sensitivity found = sensitivity_of(ishigami_plan(Design::sobol, 8192, 1), ishigami);
    ASSERT_EQ(found.effects.size(), 3U);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        expect_index(found.effects[axis].alone, alone.at(axis) / variance, 0.01);
        expect_index(found.effects[axis].total, total.at(axis) / variance, 0.01);
    }
    EXPECT_TRUE(std::isnan(found.noise.value));
}

TEST(Aggregates, NoiseIsCreditedToNoAxisWhetherOrNotPointsShareIt) {
    // Each seed shifts all its runs, and each run has noise of its own: 4 + 9 in variance.
    const Sensitivity found =
        sensitivity_of(ishigami_plan(Design::sobol, 8192, 3), [](const auto& x, std::int64_t run) {
            return 1e6 + ishigami(x, run) + 2 * static_cast<double>(run % 3) + 3 * noise(run);
        });
    ASSERT_EQ(found.effects.size(), 3U);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        expect_index(found.effects[axis].alone, alone.at(axis) / (variance + 13), 0.02);
        expect_index(found.effects[axis].total, total.at(axis) / (variance + 13), 0.02);
    }
    expect_index(found.noise, 13 / (variance + 13), 0.02);
}

TEST(Aggregates, ALatinHypercubeEstimatesTheFirstOrder) {
    const Sensitivity found = sensitivity_of(ishigami_plan(Design::lhs, 20000, 1), ishigami);
    ASSERT_EQ(found.effects.size(), 3U);
    for (std::size_t axis = 0; axis < 3; ++axis)
        EXPECT_NEAR(found.effects[axis].alone.value, alone.at(axis) / variance, 0.03);
}

TEST(Aggregates, AGridIsDecomposedExactlyAndItsMapShowsWhatMatters) {
    // Of the variance 3, x1 gives 1, x2 gives 1, and their product 1.
    const Aggregates aggregates =
        aggregates_of(plan_of(Design::grid, {levels(3), levels(2), levels(2)}, 0, 2),
                      [](const auto& x, std::int64_t) { return 4 * x[1] * x[2]; });
    const Sensitivity found = aggregates.findings[0].sensitivity.value_or(Sensitivity{});
    ASSERT_EQ(found.effects.size(), 3U);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        EXPECT_NEAR(found.effects[axis].alone.value, axis > 0 ? 1.0 / 3 : 0, 1e-12);
        EXPECT_NEAR(found.effects[axis].total.value, axis > 0 ? 2.0 / 3 : 0, 1e-12);
    }
    EXPECT_EQ(found.noise.value, 0);
    EXPECT_EQ(aggregates.planes.at(0).across.name(), "x1");
    std::vector<double> means;
    for (const Cell& cell : aggregates.findings[0].plane) means.push_back(cell.mean());
    EXPECT_THAT(means, ElementsAre(0, 0, 0, 4));
}

TEST(Aggregates, FiguresStayBoundedWithThousandsOfValues) {
    const Plan plan = plan_of(Design::grid, {levels(3000), levels(70)}, 0, 1);
    const Aggregates aggregates =
        aggregates_of(plan, [](const auto& x, std::int64_t) { return x[0] + x[1]; });
    EXPECT_LE(aggregates.samples.size(), 600U);
    EXPECT_LE(aggregates.findings[0].plane.size(), 64U * 64);
    EXPECT_EQ(aggregates.findings[0].all.count(), 210'000);
    const Outline outline = one_outcome();
    EXPECT_LT(map_figure({plan, outline, aggregates, References(plan, {})}, 0).svg.size(),
              400'000U);
    EXPECT_LT(family_figure({plan, outline, aggregates, References(plan, {})}, 0).svg.size(),
              40'000U);
}

TEST(Aggregates, UndefinedValuesAreNotZeroAndBarARanking) {
    const Aggregates aggregates = aggregates_of(
        plan_of(Design::grid, {levels(3)}, 0, 4),
        [](const auto& x, std::int64_t run) { return x[0] == 0 || run % 2 == 0 ? NAN : 5 * x[0]; });
    const Findings& findings = aggregates.findings[0];
    EXPECT_TRUE(std::isnan(findings.main[0][0].mean()));
    EXPECT_EQ(findings.main[0][1].mean(), 5);
    EXPECT_EQ(findings.main[0][1].runs(), 2);
    EXPECT_FALSE(findings.sensitivity);
}

TEST(Aggregates, TheAnswerSaysWhatTheDataBearOut) {
    const Plan plan = plan_of(Design::grid, {levels(5)}, 0, 10);
    EXPECT_EQ(answer_of(plan, [](const auto& x, std::int64_t) { return 9 - 2 * x[0]; }),
              "y falls from 9 to 1 as x0 goes from 0 to 4.");
    EXPECT_EQ(answer_of(plan, [](const auto& x, std::int64_t) { return x[0] * (2 - x[0]); }),
              "y is highest (1) where x0 is 1, and lowest (−8) where it is 4.");
    EXPECT_THAT(answer_of(plan_of(Design::grid, {levels(5)}, 0, 1),
                          [](const auto& x, std::int64_t) { return x[0]; }),
                HasSubstr("One seed cannot tell"));
    EXPECT_THAT(answer_of(plan_of(Design::grid, {levels(3), levels(3)}, 0, 20),
                          [](const auto& x, std::int64_t) { return x[0] < x[1] ? NAN : x[0]; }),
                HasSubstr("Many runs have no value"));
}

TEST(Aggregates, PureNoiseIsRarelyCalledAnEffect) {
    for (const Plan& plan :
         {plan_of(Design::grid, {levels(4), levels(3)}, 0, 4), ishigami_plan(Design::lhs, 40, 1)}) {
        int claims = 0;
        for (std::uint64_t key = 0; key < 500; ++key) {
            const std::string answer =
                answer_of(plan, [&](const auto&, std::int64_t run) { return noise(run, key); });
            claims += answer.find("no clear effect") == std::string::npos ? 1 : 0;
        }
        EXPECT_LE(claims, 12);  // 5 are expected
    }
}

// The studio asks chance_of_effect().
TEST(Aggregates, FindsAnEffectExactlyWhereTheStudioDoes) {
    const Plan plan = plan_of(Design::grid, {levels(3)}, 0, 6);
    int clear = 0;
    for (std::uint64_t key = 0; key < 200; ++key) {
        const auto outcome = [&](std::int64_t run) {
            return noise(run, key) +
                   0.01 * static_cast<double>(static_cast<std::int64_t>(key) * plan.point_of(run));
        };
        std::vector<Moments> by_value(3);
        for (std::int64_t run = 0; run < plan.runs(); ++run)
            by_value.at(plan.point_of(run)).add(outcome(run));
        const bool matters = is_clear(chance_of_effect(by_value), 1);
        const std::string answer =
            answer_of(plan, [&](const auto&, std::int64_t run) { return outcome(run); });
        EXPECT_EQ(answer.find("no clear effect") == std::string::npos, matters) << key;
        clear += matters ? 1 : 0;
    }
    EXPECT_THAT(clear, testing::AllOf(testing::Gt(20), testing::Lt(195)));
}

std::vector<std::vector<std::string>> sides_in(const std::string& scenario) {
    std::vector<std::string> notes;
    const auto simulation = start_simulation(read_scenario(scenario), {}, notes);
    return simulation->sides();
}

TEST(Aggregates, SidesAreFriendsWhoHaveEnemiesInReturn) {
    EXPECT_EQ(sides_in("flank"), (Sides{{"blue", "riders"}, {"red"}}));
    EXPECT_EQ(sides_in("bugs-1991"), (Sides{{"black"}, {"white"}}));
    EXPECT_EQ(sides_in("panic"), Sides{});
}

}  // namespace
}  // namespace throng::report
