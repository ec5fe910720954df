#include <fmt/core.h>

#include "agents/golden_scenes.h"
#include "agents/random_battle.h"
#include "support/gpu.h"
#include "throng/core/hash.h"

namespace throng::test {
namespace {

const ExecutionOptions gpu{.threads = 2, .device = "cuda"};

class Golden : public testing::TestWithParam<GoldenScene> {
protected:
    static void expect_golden(const Simulation& simulation, const std::string& how) {
        EXPECT_EQ(fmt::format("{:016x}", simulation.hash()),
                  fmt::format("{:016x}", GetParam().hash))
            << how;
    }

    Settings settings = GetParam().settings();
};

TEST_P(Golden, OnEverySimdTarget) {
    for (const std::string& target : simd_targets())
        expect_golden(run(*start(settings, {1, target}), golden_steps), target);
}

TEST_P(Golden, OnAnyThreadsWithTheSameMetrics) {
    std::vector<Metric> first;
    for (const int threads : {1, 2, 3, 7}) {
        const auto simulation = start(settings, {threads});
        expect_golden(run(*simulation, golden_steps), fmt::format("{} threads", threads));
        const std::vector<Metric> metrics = simulation->metrics();
        if (first.empty()) first = metrics;
        for (const Metric& metric : metrics)
            EXPECT_EQ(metric.value, find_metric(first, metric.name)) << metric.name;
    }
}

TEST_P(Golden, WhenWatchedSavedAndLoaded) {
    auto simulation = start(settings);
    for (const int steps : {0, 17, 4, golden_steps - 21}) {
        run(*simulation, steps).frame();
        simulation->metrics();
        simulation = load(simulation->settings(), saved(*simulation), {2});
    }
    expect_golden(*simulation, "loaded");
}

TEST_P(Golden, OnAGpuAndMovedBetweenDevices) {
    SKIP_WITHOUT_GPU();
    if (refusal([&] { start(settings, gpu); }).find("not run on a GPU") != std::string::npos)
        GTEST_SKIP() << "a GPU refuses this scene";
    expect_golden(run(*start(settings, gpu), golden_steps), "on the GPU");
    const auto first = start(settings, gpu);
    const auto second = load(settings, saved(run(*first, 17)));
    expect_golden(run(*load(settings, saved(run(*second, 5)), gpu), golden_steps - 22), "moved");
}

INSTANTIATE_TEST_SUITE_P(Hash, Golden, testing::ValuesIn(golden_scenes()),
                         testing::PrintToStringParamName());

/// The whole state after a run with edits.
std::string end_of(const RandomScene& random, const ExecutionOptions& execution) {
    const auto simulation = start(random.settings, execution, random.inputs);
    edit(run(*simulation, 7), SetParameter{"species.b.count", 50});
    edit(run(*simulation, 3), SetParameter{"obstacles.count", 2});
    edit(run(*simulation, 3), SetParameter{"species.b.school.update_neighborhood_every", 5});
    std::string end = saved(run(*simulation, 9));
    for (const Metric& metric : simulation->metrics())
        end += fmt::format("{} ", metric.value.value_or(-1));
    return end;
}

/// The same for a battle, which is also saved and loaded on the way unless it is the `standard`.
std::string end_of(const RandomBattle& random, const ExecutionOptions& execution, bool standard) {
    auto simulation = start(random.settings, execution, random.inputs);
    edit(run(*simulation, 5), SetParameter{"species.b.count", 50});
    if (!standard) simulation = load(simulation->settings(), saved(*simulation), execution);
    edit(run(*simulation, 2), SetParameter{"species.c.motion", "cruise"});
    edit(run(*simulation, 2), SetParameter{"species.b.follow.width", 2.5});
    if (!standard) simulation = load(simulation->settings(), saved(*simulation), execution);
    return saved(run(*simulation, 7));
}

void expect_same_ends(int cases, const std::vector<ExecutionOptions>& executions) {
    check_property(cases, [&] {
        RandomScene random(executions.front().device != "cpu");
        random.add_chance();
        RC_LOG() << write_scenario(random.settings);
        const std::string expected = end_of(random, {1, "scalar"});
        for (const ExecutionOptions& execution : executions)
            RC_ASSERT(hash_text(end_of(random, execution)) == hash_text(expected));
    });
}

void expect_same_battles(int cases, const std::vector<ExecutionOptions>& executions) {
    check_property(cases, [&] {
        RandomBattle random;
        random.add_the_rest();
        RC_LOG() << write_scenario(random.settings);
        const std::string expected = end_of(random, {1, "scalar"}, true);
        for (const ExecutionOptions& execution : executions)
            RC_ASSERT(hash_text(end_of(random, execution, false)) == hash_text(expected));
    });
}

std::vector<ExecutionOptions> every_target(int threads) {
    std::vector<ExecutionOptions> executions;
    for (const std::string& target : simd_targets()) executions.push_back({threads, target});
    return executions;
}

TEST(RandomWorlds, EndTheSameOnEverySimdTarget) {
    expect_same_ends(50, every_target(1));
}

TEST(RandomBattles, EndTheSameOnEverySimdTargetAndWhenResumed) {
    expect_same_battles(25, every_target(2));
}

TEST(RandomWorlds, EndTheSameOnAGpu) {
    SKIP_WITHOUT_GPU();
    expect_same_ends(400, {gpu});
    expect_same_battles(150, {gpu});
}

TEST(Saving, ForgetsNothingInMidNeighborhood) {
    const Settings settings =
        school({"update_neighborhood_every=10", "shark.count=8", "catch_range=1"});
    const auto whole = start(settings);
    const auto first_part = start(settings);
    const auto second_part = load(settings, saved(run(*first_part, 103)));
    EXPECT_EQ(run(*second_part, 97).hash(), run(*whole, 200).hash());
    EXPECT_GT(metric(*whole, "fish.dead"), 0);
    EXPECT_EQ(saved(*second_part), saved(*whole));
}

TEST(Saving, ForgetsNothingBetweenUpdatesOfFields) {
    const Settings settings = built_in("rout", {"fields={cell=1,update_every=10,background=true}"});
    const auto second_part = load(settings, saved(run(*start(settings), 103)), {2});
    EXPECT_EQ(saved(run(*second_part, 97)), saved(run(*start(settings), 200)));
    EXPECT_GT(metric(*second_part, "white.breaks"), 0);
}

void expect_damage_refused_or_harmless(const Settings& settings, const GivenInputs& inputs = {}) {
    const std::string bytes = saved(run(*start(settings, {1}, inputs), 3));
    std::size_t refused = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_NE(refusal([&] { load(settings, bytes.substr(0, at)); }), "accepted") << at;
        std::string damaged = bytes;
        damaged[at] = static_cast<char>(~damaged[at]);
        if (refusal([&] { run(*load(settings, damaged), 1).frame(); }) != "accepted") ++refused;
    }
    EXPECT_GT(refused, bytes.size() / 5);
}

TEST(Saving, DamagedStateIsRefusedOrStillRuns) {
    expect_damage_refused_or_harmless(
        school({"fish.count=12", "shark.count=2", "world.size=[20,20]", "edges=walls",
                "update_neighborhood_every=5"}));
}

TEST(Saving, DamagedBattleIsRefusedOrStillRuns) {
    GivenInputs inputs;
    inputs.rasters["r"] = {2, 2, {0.1F, 0.2F, 0.3F, 0.4F}, 5, 5};
    expect_damage_refused_or_harmless(
        built_in("rout", {"*.count=2", "fields={cell=4,update_every=2,background=true}",
                          "white.latency=0.5", "white.morale.surface=cusp", "heights=r",
                          "species.white.follow={}", "species.black.flow.rasters=[r,r]"}),
        inputs);
}

TEST(Saving, DamagedFirefightIsRefusedOrStillRuns) {
    expect_damage_refused_or_harmless(
        built_in("rout", {"*.count=4", "species.*.fire={range=60,hit=0.3,ammunition=9}",
                          "species.*.radius=0.5", "*.morale={losses=1,rally=3}"}));
}

TEST(Saving, DamagedOwnValuesAreRefusedOrStillRun) {
    GivenInputs inputs;
    inputs.rows["f"] = {{0, 2, {9, 9}, {}, {}, {0.4}}, {1, 3, {5, 5}, {}, {}, {0.2}}};
    expect_damage_refused_or_harmless(
        scene("[species.a]\nstart.file = 'f'", {"speed.column=s", "latency.sd=0.1"}), inputs);
}

TEST(Seeds, AnotherSpeciesShiftsNoDraw) {
    const auto alone = start(school());
    const auto joined = start(school({"species.crab.count=10"}));
    EXPECT_EQ(run(*alone, 30).frame().species[0].positions,
              run(*joined, 30).frame().species[1].positions);
}

}  // namespace
}  // namespace throng::test
