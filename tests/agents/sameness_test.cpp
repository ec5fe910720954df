#include <fmt/core.h>

#include "agents/golden_scenes.h"
#include "agents/random_scene.h"
#include "throng/core/hash.h"

namespace throng::test {
namespace {

const Machine gpu{.threads = 2, .device = "cuda"};

#define SKIP_WITHOUT_GPU()                                                                \
    if (const std::string why = refusal([] { start(school(), gpu); }); why != "accepted") \
    GTEST_SKIP() << why

class Golden : public testing::TestWithParam<GoldenScene> {
protected:
    static void expect_golden(const Simulation& simulation, const std::string& how) {
        EXPECT_EQ(fmt::format("{:016x}", simulation.hash()),
                  fmt::format("{:016x}", GetParam().hash))
            << how;
    }

    Settings settings = school(GetParam().changes);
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
    expect_golden(run(*start(settings, gpu), golden_steps), "on the GPU");
    const auto first = start(settings, gpu);
    const auto second = load(settings, saved(run(*first, 17)));
    expect_golden(run(*load(settings, saved(run(*second, 5)), gpu), golden_steps - 22), "moved");
}

INSTANTIATE_TEST_SUITE_P(Hash, Golden, testing::ValuesIn(golden_scenes()),
                         testing::PrintToStringParamName());

/// The whole state after a run with edits.
std::string end_of(const RandomScene& random, const Machine& machine) {
    const auto simulation = start(random.settings, machine, random.inputs);
    edit(run(*simulation, 7), SetParameter{"species.b.count", 50});
    edit(run(*simulation, 3), SetParameter{"obstacles.count", 2});
    edit(run(*simulation, 3), SetParameter{"species.b.school.update_neighborhood_every", 5});
    std::string end = saved(run(*simulation, 9));
    for (const Metric& metric : simulation->metrics())
        end += fmt::format("{} ", metric.value.value_or(-1));
    return end;
}

void expect_same_ends(int cases, const std::vector<Machine>& machines) {
    check_property(cases, [&] {
        RandomScene random;
        random.add_chance();
        RC_LOG() << write_scenario(random.settings);
        const std::string expected = end_of(random, {1, "scalar"});
        for (const Machine& machine : machines)
            RC_ASSERT(hash_text(end_of(random, machine)) == hash_text(expected));
    });
}

TEST(RandomWorlds, EndTheSameOnEverySimdTarget) {
    std::vector<Machine> machines;
    for (const std::string& target : simd_targets()) machines.push_back({1, target});
    expect_same_ends(50, machines);
}

TEST(RandomWorlds, EndTheSameOnAGpu) {
    SKIP_WITHOUT_GPU();
    expect_same_ends(400, {gpu});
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

TEST(Saving, DamagedStateIsRefusedOrStillRuns) {
    const Settings settings = school({"fish.count=12", "shark.count=2", "world.size=[20,20]",
                                      "edges=walls", "update_neighborhood_every=5"});
    const std::string bytes = saved(run(*start(settings), 3));
    std::size_t refused = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_NE(refusal([&] { load(settings, bytes.substr(0, at)); }), "accepted") << at;
        std::string damaged = bytes;
        damaged[at] = static_cast<char>(~damaged[at]);
        if (refusal([&] { run(*load(settings, damaged), 1).frame(); }) != "accepted") ++refused;
    }
    EXPECT_GT(refused, bytes.size() / 5);
}

TEST(Seeds, AnotherSpeciesShiftsNoDraw) {
    const auto alone = start(school());
    const auto joined = start(school({"species.crab.count=10"}));
    EXPECT_EQ(run(*alone, 30).frame().species[0].positions,
              run(*joined, 30).frame().species[1].positions);
}

}  // namespace
}  // namespace throng::test
