#include "throng/scenario/text/studio_keys.h"

#include "support/scenes.h"
#include "throng/scenario/scenario_run.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

const std::string named_pond = R"(vars.n = 20
world.size = [30, 30, 30]
species.fish = { count = "= n", school.sensory_range = 5 }
species.shark.count = 2
)";

const std::string keys = R"([studio]
controls = ["n", "sensory-range", "*.speed"]
plots = ["fish.heading_z", "shark.alive"]
[studio.compare.reach]
vary = "sensory_range"
values = [2, "= 40 / n"]
metric = "fish.heading_z"
)";

std::unique_ptr<ScenarioRun> scenario_run_of(const Settings& settings,
                                             const Changes& warnings = {}) {
    GivenInputs inputs;
    auto played = ScenarioRun::start(settings, inputs, {1});
    EXPECT_EQ(inputs.warnings.size(), warnings.size());
    for (const std::string& part : warnings)
        EXPECT_THAT(inputs.warnings, testing::Contains(HasSubstr(part)));
    return played;
}

std::string problem(const std::string& tail, const Changes& changes = {}) {
    return refusal([&] { scenario_run_of(scene(named_pond + tail, changes)); });
}

TEST(StudioKeys, ChangeNoRun) {
    EXPECT_EQ(run(*scenario_run_of(scene(named_pond + keys)), 20).hash(),
              run(*scenario_run_of(scene(named_pond)), 20).hash());
    const std::string bugs = "model = 'bugs-1991'\n";
    EXPECT_EQ(run(*scenario_run_of(scene(bugs + "studio.controls = ['kill']")), 20).hash(),
              run(*scenario_run_of(scene(bugs)), 20).hash());
}

TEST(StudioKeys, WhatTheScenarioLacksIsRefusedAtItsLine) {
    const std::string compare = "[studio.compare.a]\n";
    const std::vector<std::array<std::string, 3>> cases = {
        {"[studio]\ncontrols = ['sensory_rang']", ":6: ", "did you mean 'sensory_range'"},
        {"[studio]\ncontrols = ['speed']", ":6: ", "ambiguous"},
        {"[studio]\ncontrols = ['species.fsh.count']", ":6: ", "did you mean 'fish'"},
        {"[studio]\ncontrols = ['species.shark.flee.range']", ":6: ", "no table"},
        {"[studio]\ncontrols = ['vars.m']", ":6: ", "does not set"},
        {"[studio]\ncontrols = ['school']", ":6: ", "is a table"},
        {"[studio]\ncontrols = ['']", ":6: ", "expected a path"},
        {"[studio]\nplots = ['fish.alife']", ":6: ", "did you mean 'fish.alive'"},
        {compare + "values = [1]", ":5: ", "vary: missing"},
        {compare + "vary = 'm'\nvalues = [1]", ":6: ", "unknown key"},
        {compare + "vary = '*.latency'\nvalues = [1, 2]", ":7: ", "from 0 to 1"},
        {compare + "vary = 'n'\nvalues = []", ":7: ", "expected a list"},
        {compare + "vary = 'n'\nvalues = 3", ":7: ", "expected a list"},
        {compare + "vary = 'n'\nvalues = [1]\nmetric = 'x'", ":8: ", "no metric"},
    };
    for (const auto& [text, line, cure] : cases) {
        EXPECT_THAT(problem(text, {"seed=3", "n=4"}),
                    AllOf(StartsWith("scene.toml" + line), HasSubstr(cure)));
    }
}

TEST(StudioKeys, MakeNoEndingAmbiguous) {
    const Settings settings =
        scene(named_pond + "vars.values = 1\nspecies.reach.count = 1\n" + keys,
              {"steps=7", "title=a", "values=2", "reach={count=3}"});
    EXPECT_EQ(settings.get("vars.values"), Value(2.0));
    EXPECT_EQ(settings.get("species.reach.count"), Value(3));
    EXPECT_THAT(refusal([&] { changed(settings, {"seeds=3"}); }), HasSubstr("did you mean 'seed'"));
}

TEST(StudioKeys, LetEveryValidChangePass) {
    const auto played =
        scenario_run_of(scene(named_pond + keys, {"species.shark.school.sensory_range=4"}));
    edit(*played, SetParameter{"vars.n", 0});
    EXPECT_EQ(to_toml(played->settings().get("studio.controls")),
              R"(["vars.n", "species.fish.school.sensory_range", "*.speed"])");

    const Settings flat = scenario_run_of(scene(named_pond + keys, {"world.size=[30, 30]"}),
                                          {"studio.plots: left out", "reach.metric: left out"})
                              ->start_settings();
    EXPECT_THAT(flat.get("studio.plots").list(), ElementsAre(Value("shark.alive")));
    EXPECT_THAT(flat.names("studio.compare"), IsEmpty());
    scenario_run_of(scene(write_scenario(flat)));
}

TEST(StudioKeys, ThoseOfVariablesAndTemplatesGoWithTheLinks) {
    const Settings plain =
        unlinked(scene(named_pond + R"(species.base = { template = true, speed = 1 }
species.ray = { like = "base", count = 1 }
[studio]
controls = ["n", "base.speed", "*.latency"]
compare.a = { vary = "base.speed", values = [1, 2] }
compare.b = { vary = "n", values = [1, 2] }
compare.c = { vary = "ray.speed", values = [1, 2] }
)"));
    EXPECT_THAT(plain.get("studio.controls").list(), ElementsAre(Value("*.latency")));
    EXPECT_THAT(plain.names("studio.compare"), ElementsAre("c"));
    scenario_run_of(scene(write_scenario(plain)));
    EXPECT_FALSE(unlinked(scene(named_pond + "studio.controls = ['n']")).is_set("studio.controls"));
}

TEST(StudioKeys, SurviveWritingAndCheckpoints) {
    const auto played = scenario_run_of(scene(named_pond + keys));
    const Settings written = scene(write_scenario(played->start_settings().without_links()));
    const auto restored = ScenarioRun::restore(played->snapshot(), {1});
    for (const std::string key : {"controls", "plots", "compare.reach.vary", "compare.reach.values",
                                  "compare.reach.metric"}) {
        const Value& given = played->settings().get("studio." + key);
        EXPECT_FALSE(given.is_none());
        EXPECT_EQ(written.get("studio." + key), given);
        EXPECT_EQ(restored->settings().get("studio." + key), given);
    }
    scenario_run_of(written);
}

}  // namespace
}  // namespace throng::test
