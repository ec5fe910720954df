#include "script/scripted.h"
#include "throng/scenario/scenario_run.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* hunger = R"toml([rules.hunger]
about = "Burns energy, and starves."
parameters.burn = { default = 0.5, min = 0, max = 10, unit = "energy a step" }
parameters.end = { default = "die", choices = ["die", "rest"] }
parameters.feeds = { default = false }
parameters.on = { default = [] }
state.energy = 2
script = """
self.energy -= burn
if feeds:
    self.energy += len(neighbors(on))
if self.energy < 0 and end == "die":
    self.die()
"""
)toml";

Settings hungry(const Changes& changes = {}) {
    return scene(
        std::string("[species.shark]\ncount = 50\nhunger.burn = 1\n[species.fish]\ncount = 3\n") +
            hunger,
        changes);
}

TEST(OwnRules, TakeParametersOfEveryKind) {
    EXPECT_EQ(metric(run(*start(hungry()), 2), "shark.alive"), 50);
    EXPECT_EQ(metric(run(*start(hungry()), 3), "shark.alive"), 0);
    EXPECT_EQ(metric(run(*start(hungry({"end=rest"})), 3), "shark.energy"), -1);
    EXPECT_EQ(metric(run(*start(hungry({"feeds=true", "on=fish"})), 3), "shark.energy"), 8);
    EXPECT_EQ(metric(*start(hungry({"species.shark.state.energy=7"})), "shark.energy"), 7);
    EXPECT_EQ(
        metric(run(*start(hungry({"species.shark.morale={}", "burn={bold=0.25, timid=9}"})), 1),
               "shark.energy"),
        1.75);
    const auto varied = start(hungry({"burn={low=0, high=1}"}));
    const std::vector<float> burns = state_of(run(*varied, 1), "hunger.burn", 1);
    EXPECT_EQ(state_of(*varied, "energy", 1)[7], 2 - burns[7]);
    EXPECT_NE(burns[7], burns[8]);
}

TEST(OwnRules, TheirParametersAreCheckedAndEditedLikeAnyOther) {
    EXPECT_THAT(refusal([] { hungry({"burn=11"}); }), HasSubstr("expected a number from 0 to 10"));
    EXPECT_THAT(refusal([] { hungry({"shark.hunger.brn=1"}); }), HasSubstr("burn"));
    EXPECT_THAT(refusal([] { hungry({"rules.hunger.parameters.burn.max=0.7"}); }),
                HasSubstr("scene.toml:3"));
    EXPECT_THAT(refusal([] { scene("[rules.school]"); }), HasSubstr("rename the rule"));
    const auto simulation = start(hungry());
    edit(run(*simulation, 1), SetParameter{"species.shark.hunger.burn", 0.25});
    EXPECT_EQ(metric(run(*simulation, 1), "shark.energy"), 0.75);
}

TEST(OwnRules, RunInOrderOfNameAndThenTheSpeciesOwnScript) {
    const auto simulation = start(scripted(
        "self.q = self.q * 10 + 3", {},
        "z = {}\nb = {}\n"
        "[rules.z]\nscript = 'self.q = self.q * 10 + 2'\n[rules.b]\nscript = 'self.q = 1'"));
    EXPECT_THAT(state_of(run(*simulation, 1), "q"), ElementsAre(123));
}

TEST(OwnRules, AreIncludedAndThenSavedWithTheScenario) {
    const auto read = [](const std::string& included) {
        return parse_scenario(
            "include = ['r.toml']\nspecies.shark = { count = 1, hunger = {} }", "in/s.toml", "in",
            [&](const std::string& path) { return path == "in/r.toml" ? included : ""; });
    };
    const std::string saved = write_scenario(read(hunger));
    EXPECT_THAT(saved, HasSubstr("\nself.energy -= burn\n"));
    EXPECT_EQ(write_scenario(scene(saved)), saved);
    EXPECT_THAT(state_of(run(*start(scene(saved)), 1), "energy"), Each(1.5));
    EXPECT_THAT(refusal([&] { read("steps = 5"); }),
                AllOf(HasSubstr("in/r.toml:1"), HasSubstr("only [rules.NAME]")));
    EXPECT_THAT(refusal([&] { start(read("[rules.hunger]\nscript = '''\npass\nx = y'''")); }),
                HasSubstr("in/r.toml:4:5"));
}

TEST(BuiltInRules, AreTakenUpByNameAndSavedWithTheScenarioAndACopyTakesTheirPlace) {
    const std::string fish = "species.fish.count = 9\n";
    const Settings taken = scene(fish, {"species.fish.turning_walker.align=2"});
    const std::string saved = write_scenario(taken);
    EXPECT_THAT(saved, HasSubstr("neighbors(voronoi=True)"));
    const std::uint64_t hash = run(*start(taken), 3).hash();
    EXPECT_EQ(run(*start(scene(saved)), 3).hash(), hash);
    EXPECT_NE(run(*start(scene(fish)), 3).hash(), hash);
    const Settings copy = scene(fish +
                                "species.fish.turning_walker.mine = 4\n[rules.turning_walker]\n"
                                "parameters.mine = {}\nscript = 'self.speed = mine'");
    EXPECT_EQ(metric(run(*start(copy), 1), "fish.speed"), 4);
}

TEST(ScriptFiles, BecomeTheScript) {
    struct Texts : GivenInputs {
        std::string text(const std::string& /*path*/) override { return content; }
        std::string content;
    } inputs;
    const Settings settings = scene("[species.a]\ncount = 1\nstate.q = 0\nscript_file = 'a.py'");
    inputs.content = "# one\r\nif True:\r\n\tself.q = 4\r\n";
    const auto played = ScenarioRun::start(settings, inputs, {1});
    EXPECT_THAT(state_of(run(*ScenarioRun::restore(played->snapshot(), {1}), 1), "q"),
                ElementsAre(4));
    EXPECT_THAT(
        state_of(
            run(*ScenarioRun::start(changed(settings, {"a.script=self.q = 5"}), inputs, {1}), 1),
            "q"),
        ElementsAre(5));
    inputs.content = "\nself.w = 4";
    EXPECT_THAT(refusal([&] { ScenarioRun::start(settings, inputs, {1}); }), HasSubstr("a.py:2:6"));
}

std::optional<std::int64_t> first_step_with(const std::string& condition) {
    GivenInputs inputs;
    const auto played =
        ScenarioRun::start(scripted("self.q += 1", {},
                                    "[species.red-team]\ncount = 1\n[vars]\nin = "
                                    "3\n[metrics]\ntwice = '2 * a.q'\n[events.e]\nwhen = '" +
                                        condition + "'"),
                           inputs, {1});
    run(*played, 9);
    return played->event_results()[0].step;
}

TEST(Conditions, JoinComparisonsOfMetricsVarsAndTheStep) {
    EXPECT_EQ(first_step_with("a.q > in and not twice < 11"), 6);
    EXPECT_EQ(first_step_with("2 < a.q - red-team.alive < 5"), 4);
    EXPECT_EQ(first_step_with("step >= 7 and a.alive != 0"), 7);
    EXPECT_EQ(first_step_with("a.nearest_distance > 0 or a.q.sum == 2"), 2);
    EXPECT_EQ(first_step_with("1 / a.dead > 0 or a.q == 3"), 3);
    EXPECT_EQ(first_step_with("a.nearest_distance > 0 and a.q == 2"), std::nullopt);
}

}  // namespace
}  // namespace throng::test
