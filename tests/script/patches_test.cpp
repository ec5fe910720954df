#include "script/scripted.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

TEST(Patches, AskersShareACellInProportion) {
    const auto simulation = start_at(scripted("self.q = g.taken\ng.take(self.id + 1)", {},
                                              "[patches.g]\ncell = 10\nstart = 1.5"),
                                     {{"a", {{11, 11}, {18, 12}, {55, 55}}}});
    EXPECT_EQ(metric(run(*simulation, 1), "g.sum"), 147);
    EXPECT_THAT(state_of(run(*simulation, 1), "q"), ElementsAre(0.5, 1, 1.5));
    EXPECT_THAT(state_of(run(*simulation, 1), "q"), ElementsAre(0, 0, 0));
}

TEST(Patches, TheirSumFollowsEachKindOfChange) {
    for (const auto& [script, update, sum] : {std::tuple("self.q = g.here", "", 8),
                                              {"g.add(3)", "", 11},
                                              {"self.q = g.here", "update = 'g + 1'", 12}}) {
        const auto simulation = start_at(
            scripted(script, {}, std::string("[patches.g]\ncell = 50\nstart = 2\n") + update),
            {{"a", {{11, 11}}}});
        EXPECT_EQ(metric(*simulation, "g.sum"), 8);
        EXPECT_EQ(metric(run(*simulation, 1), "g.sum"), sum) << script << update;
        edit(*simulation, SetPatch{"g", {2, 2, {1, 2, 3, 4}}});
        EXPECT_EQ(metric(*simulation, "g.mean"), 2.5);
    }
}

TEST(Patches, TakesComeBeforeAddsAndUpdatesReadTheOthersOldValues) {
    const auto simulation = start(scripted("g.add(3)\ng.take(5)", {},
                                           "[patches.g]\ncell = 100\nstart = 1\nupdate = '2 * g'\n"
                                           "[patches.h]\ncell = 50\nupdate = 'g + step + x / 25'"));
    EXPECT_EQ(metric(run(*simulation, 1), "g.mean"), 6);
    EXPECT_THAT(simulation->layer("h").raster.values, ElementsAre(4, 6, 4, 6));
}

TEST(Patches, AreReadHereAtAPointAndAsAGradient) {
    const std::string slope =
        "[patches.g]\nstart = '= 2 * x + 100 * y / n / world_size.y'\n[vars]\nn = 2";
    const auto q_of = [&](const std::string& text, const Changes& changes) {
        return state_of(
            run(*start_at(scripted("self.q = " + text, changes, slope), {{"a", {{0.2, 10.7}}}}), 1),
            "q")[0];
    };
    EXPECT_EQ(q_of("g.here", {}), 6.25);
    EXPECT_EQ(q_of("g.at(self.position - vec(1, 0))", {}), 204.25);
    EXPECT_EQ(q_of("g.at(self.position - vec(1, 0))", {"edges=walls"}), 6.25);
    EXPECT_EQ(q_of("g.gradient.x * 10 + g.gradient.y", {"edges=walls"}), 20.5);
}

TEST(Patches, WallsAndObstaclesGiveTheirPartBack) {
    const auto simulation =
        start(scripted("", {"edges=walls", "polygons=[[[20, -1], [24, -1], [24, 101], [20, 101]]]"},
                       "[patches.g]\ncell = 2\ndiffuse = 1\nstart = 'x < 4'"));
    const Raster cells = run(*simulation, 400).layer("g").raster;
    EXPECT_NEAR(metric(*simulation, "g.sum"), 100, 1e-3);
    EXPECT_NEAR(cells.values[9], 0.2, 1e-3);
    EXPECT_EQ(cells.values[12], 0);
}

TEST(Patches, StartFromADistributionOrARaster) {
    GivenInputs inputs;
    inputs.rasters["map.asc"] = {2, 2, {1, 2, 3, NAN}};
    const auto simulation = start(scripted("", {},
                                           "[patches.g]\ncell = 50\nstart = "
                                           "'map.asc'\n[patches.h]\nstart = { low = 2, high = 4 }"),
                                  {1}, inputs);
    EXPECT_THAT(simulation->layer("g").raster.values, ElementsAre(1, 2, 3, 0));
    EXPECT_THAT(metric(*simulation, "h.mean"), testing::DoubleNear(3, 0.03));
}

TEST(Patches, WhatCannotBeIsRefused) {
    const auto refused = [](const std::string& patch, const Changes& changes = {}) {
        return refusal([&] { run(*start(scripted("", changes, "[patches.g]\n" + patch)), 3); });
    };
    EXPECT_THAT(refused("cell = 0.001"), HasSubstr("give a larger cell"));
    EXPECT_THAT(refused("", {"world.size=[9,9,9]"}), HasSubstr("2-D"));
    EXPECT_THAT(refused("start = 'log(x - 3)'"), HasSubstr("in the cell at (0.5, 0.5)"));
    EXPECT_THAT(refused("update = '1 / (step - 1)'"),
                AllOf(HasSubstr("scene.toml:10:"), HasSubstr("at step 1")));
    EXPECT_THAT(refused("update = 'gg + 1'"), HasSubstr("did you mean 'g'?"));
}

TEST(OwnMetrics, SumOverAgentsAndUseOtherMetrics) {
    const auto simulation = start_at(scripted("self.q = self.x", {}, R"toml(
[species.red-team]
[metrics]
holding = "count(a for a in agents('a') if a.x < 30)"
both = "holding + 10 * red-team.alive + a.q.sum"
order = "length(mean(a.heading for a in agents(['a', 'red-team'])))"
above = "count(a.q > mean(b.q for b in agents('a')) for a in agents('a'))"
none = "red-team.nearest_distance + 1"
)toml"),
                                     {{"a", {{10, 1}, {20, 1}, {90, 1}}}, {"red-team", {{5, 5}}}});
    EXPECT_EQ(metric(run(*simulation, 1), "holding"), 2);
    EXPECT_NEAR(simulation->metric("both").value_or(0), 132, 1e-4);
    EXPECT_THAT(metric(*simulation, "order"), testing::DoubleNear(1, 1e-3));
    EXPECT_EQ(metric(*simulation, "above"), 1);
    EXPECT_FALSE(simulation->metric("none"));
}

TEST(OwnMetrics, StayExactOverManyAgents) {
    const auto simulation = start(scripted("", {"a.count=300000", "state.q=0.1"},
                                           "[metrics]\nm = \"mean(a.q for a in agents('a'))\""));
    EXPECT_THAT(static_cast<float>(metric(*simulation, "m")), FloatNear(0.1F, 2e-8F));
}

TEST(OwnMetrics, WhatCannotBeIsRefused) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"m = 'a.alve'", "did you mean 'a.alive'?"},
        {"m = 'n'\nn = 'm + 1'", "depends on itself"},
        {"m = 'random()'", "cannot draw"},
        {"m = 'len(neighbors())'", "agents(WHO)"},
        {"m = \"sum(a.distance for a in agents('a'))\"", "no self"}};
    for (const auto& entry : cases)
        EXPECT_THAT(
            refusal([&] { start(scripted("", {}, std::string("[metrics]\n") + entry.first)); }),
            HasSubstr(entry.second));
}

}  // namespace
}  // namespace throng::test
