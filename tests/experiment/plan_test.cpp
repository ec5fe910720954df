#include <algorithm>
#include <cmath>
#include <set>

#include "support/checks.h"
#include "throng/experiment/request.h"
#include "throng/experiment/sampling.h"
#include "throng/experiment/sweep/sweep.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using Texts = std::vector<std::string>;

Plan plan_of(const Texts& axes, std::int64_t seeds, const std::string& design = "",
             std::int64_t samples = 0) {
    Request request = read_request("rout");
    request.sets = {{"steps", "10", "--steps"}, {"seed", "7", "--seed"}};
    for (const std::string& axis : axes) request.axes.push_back(parse_vary(axis, "--vary"));
    request.seeds = {seeds, "--seeds"};
    if (!design.empty()) {
        request.design = {design, "--design"};
        request.samples = {samples, "--samples"};
    }
    Texts notes;
    return Plan(make_experiment(request, notes));
}

std::string levels(const std::string& axis) {
    return to_toml(plan_of({axis}, 1).experiment().axes.at(0).values);
}

TEST(Plans, ARangeHasBothEndsAndRoundNumbers) {
    EXPECT_EQ(levels("white.latency=0.1:0.7:7"), "[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]");
    EXPECT_EQ(levels("white.count=10:20:4"), "[10, 13, 17, 20]");
    EXPECT_EQ(levels("white.count= 4, 1 ,2"), "[4, 1, 2]");
    EXPECT_EQ(levels("size=[64,64],[80, 70]"), "[[64, 64], [80, 70]]");
    EXPECT_EQ(levels("title=it's,'a,b',x:y"), R"(["it's", "a,b", "x:y"])");
}

TEST(Plans, AGridHasEveryCombinationWithEverySeedAndItsLastAxisIsFastest) {
    const Plan plan = plan_of({"white.count=10,20", "black.count=1:3:3", "edges=wrap,walls"}, 2);
    ASSERT_EQ(plan.runs(), 24);
    std::int64_t run = 0;
    for (const int white : {10, 20}) {
        for (const int black : {1, 2, 3}) {
            for (const char* edges : {"wrap", "walls"}) {
                for (const int seed : {7, 8}) {
                    const Settings settings = plan.settings_of(run++);
                    EXPECT_EQ(
                        to_toml(Value::List{settings.get("species.white.count"),
                                            settings.get("species.black.count"),
                                            settings.get("world.edges"), settings.get("seed")}),
                        to_toml(Value::List{white, black, edges, seed}));
                }
            }
        }
    }
}

TEST(Plans, ARunFarIntoAVastPlanIsFoundAtOnce) {
    const Plan plan = plan_of({"white.count=1:1000:1000", "black.count=1:1000:1000"}, 100'000);
    EXPECT_EQ(plan.runs(), 100'000'000'000);
    const Settings settings = plan.settings_of(12'345'600'042);
    EXPECT_EQ(settings.get("species.white.count").whole(), 124);
    EXPECT_EQ(settings.get("species.black.count").whole(), 457);
    EXPECT_EQ(settings.get("seed").whole(), 49);
}

TEST(Plans, ALatinHypercubeHasOnePointInEachPartOfEachAxis) {
    for (const std::uint32_t count : {1, 2, 3, 10, 63, 64, 65, 257, 1000}) {
        for (std::uint64_t seed = 0; seed < 5; ++seed) {
            std::set<double> parts;
            for (std::uint32_t index = 0; index < count; ++index)
                parts.insert(std::floor(count * latin_hypercube(index, count, seed % 3, seed)));
            EXPECT_EQ(parts.size(), count);
            EXPECT_EQ(*parts.begin(), 0);
            EXPECT_EQ(*parts.rbegin(), count - 1);
        }
    }
}

TEST(Plans, TheAxesOfALatinHypercubeAreUnrelated) {
    constexpr std::uint32_t count = 100;
    constexpr int trials = 400;
    double sum = 0;
    double squares = 0;
    for (int seed = 0; seed < trials; ++seed) {
        double correlation = 0;
        for (std::uint32_t index = 0; index < count; ++index) {
            correlation += 12.0 / count * (latin_hypercube(index, count, 0, seed) - 0.5) *
                           (latin_hypercube(index, count, 1, seed) - 0.5);
        }
        sum += correlation;
        squares += correlation * correlation;
    }
    // Random permutations give a mean of 0 and a variance of 1 / (count - 1). The bounds are four
    // standard errors.
    EXPECT_NEAR(sum / trials, 0, 0.02);
    EXPECT_NEAR(squares / trials * (count - 1), 1, 0.28);
}

TEST(Plans, SampledCountsAndWordsComeEquallyOften) {
    const Plan plan =
        plan_of({"white.count=10:13", "edges=wrap,walls", "white.speed=0.5:1.5"}, 1, "lhs", 40);
    Texts counts;
    Texts edges;
    std::set<double> parts;
    for (std::int64_t point = 0; point < plan.points(); ++point) {
        const Value::List values = plan.values_at(point);
        counts.push_back(to_toml(values[0]));
        edges.push_back(values[1].text());
        parts.insert(std::floor((values[2].number() - 0.5) * 40));
    }
    for (const char* count : {"10", "11", "12", "13"})
        EXPECT_EQ(std::count(counts.begin(), counts.end(), count), 10) << count;
    EXPECT_EQ(std::count(edges.begin(), edges.end(), "walls"), 20);
    EXPECT_EQ(parts.size(), 40U);
}

TEST(Plans, SobolPointsAreThePublishedOnesButForTheirShift) {
    // Joe and Kuo's first eight points in eighths, in the order of the index and not its Gray code.
    const std::vector<std::vector<int>> published = {{0, 4, 2, 6, 1, 5, 3, 7},
                                                     {0, 4, 6, 2, 5, 1, 3, 7},
                                                     {0, 4, 6, 2, 3, 7, 5, 1},
                                                     {0, 4, 6, 2, 1, 5, 7, 3}};
    const SobolSequence sequence(4, 3);
    for (std::size_t axis = 0; axis < 4; ++axis) {
        const auto eighths = [&](std::uint32_t index) {
            return static_cast<unsigned>(8 * sequence.at(index, axis));
        };
        for (std::uint32_t index = 0; index < 8; ++index)
            EXPECT_EQ(eighths(index) ^ eighths(0), published[axis][index]) << axis << " " << index;
    }
}

TEST(Plans, SobolPointsFillEveryBoxOfTheFirstTwoAxesAndEveryPartOfTheOthers) {
    constexpr std::uint32_t count = 256;
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        const SobolSequence sequence(200, seed);
        const auto filled = [&](std::size_t axis, std::uint32_t across) {
            const std::uint32_t up = count / across;
            std::set<std::pair<double, double>> boxes;
            for (std::uint32_t index = 0; index < count; ++index)
                boxes.emplace(std::floor(across * sequence.at(index, axis)),
                              std::floor(up * sequence.at(index, 0)));
            return boxes.size();
        };
        for (std::uint32_t across = 1; across <= count; across *= 2)
            EXPECT_EQ(filled(1, across), count) << across;
        for (std::size_t axis = 2; axis < 200; ++axis)
            EXPECT_EQ(filled(axis, count), count) << axis;
    }
}

TEST(Plans, ASobolSampleIsTwoPointsAndTheirCrossings) {
    const Plan plan =
        plan_of({"white.speed=0.5:1", "black.speed=1:2", "white.latency=0:0.5"}, 2, "sobol", 16);
    ASSERT_EQ(plan.runs(), 16 * 5 * 2);
    for (std::int64_t first = 0; first < plan.points(); first += 5) {
        const Value::List a = plan.values_at(first);
        const Value::List b = plan.values_at(first + 1);
        for (int axis = 0; axis < 3; ++axis) {
            EXPECT_NE(a[axis].number(), b[axis].number());
            Value::List crossed = a;
            crossed[axis] = b[axis];
            EXPECT_EQ(to_toml(plan.values_at(first + 2 + axis)), to_toml(crossed));
        }
    }
}

TEST(SweepsInMemory, TheRunsComeInOrderAndTheWatcherCanStopThem) {
    Texts notes;
    const SweepContext context(plan_of({"white.count=10,20"}, 6), {3}, notes);
    std::vector<std::int64_t> counts;
    SweepWatcher watcher;
    watcher.kept = [&](const RunResult& /*run*/, std::int64_t done) { counts.push_back(done); };
    const std::vector<RunResult> all = sweep_in_memory(context, {3}, watcher);
    EXPECT_THAT(counts, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12));
    ASSERT_EQ(all.size(), 12U);
    for (std::int64_t run = 0; run < 12; ++run) {
        const auto alone = context.start(run, resolved({1}));
        while (!alone->is_over()) alone->step();
        EXPECT_EQ(all[run].hash, alone->hash_text()) << run;
    }

    counts.clear();
    watcher.go_on = [&] { return counts.size() < 5; };
    EXPECT_EQ(sweep_in_memory(context, {1}, watcher).size(), 5U);

    watcher = {.kept = [](const RunResult&, std::int64_t) { throw InputError("enough"); }};
    EXPECT_EQ(refusal([&] { sweep_in_memory(context, {3}, watcher); }), "enough");
}

}  // namespace
}  // namespace throng::test
