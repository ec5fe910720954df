#include "throng/scenario/built_in.h"

#include <map>

#include "support/checks.h"
#include "support/scenes.h"
#include "throng/core/text.h"
#include "throng/scenario/loaded_inputs.h"
#include "throng/scenario/models.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/scenario_run.h"
#include "throng/scenario/text/overrides.h"

namespace throng::test {
namespace {

using Figures = std::map<std::string, double>;

/// Each metric's mean over two seeds and the second half of a built-in scenario's steps.
Figures figures(const std::string& name, const std::vector<std::string>& changes = {}) {
    constexpr int seeds = 2;
    constexpr int samples = 5;
    std::string_view text;
    for (const BuiltInScenario& scenario : built_in_scenarios())
        if (scenario.name == name) text = scenario.text;
    Settings settings = parse_scenario(text, name);
    std::vector<std::string> notes;
    for (const std::string& change : changes) apply_override(settings, change, "test", notes);
    const std::int64_t steps = settings.get("steps").whole();

    Figures means;
    for (int seed = 1; seed <= seeds; ++seed) {
        apply_override(settings, "seed=" + std::to_string(seed), "test", notes);
        LoadedInputs inputs({}, notes);
        const auto simulation =
            checked_model(settings).start(settings, inputs, resolved({.threads = 1}));
        for (int sample = 1; sample <= samples; ++sample) {
            while (simulation->steps_taken() < steps / 2 + steps / 2 * sample / samples)
                simulation->step();
            for (const Metric& metric : simulation->metrics())
                if (metric.value) means[metric.name] += *metric.value / (seeds * samples);
        }
    }
    return means;
}

/// The PATH=VALUE of each --set in a text.
std::vector<std::string> suggestions_in(const std::string& about) {
    const std::vector<std::string> words = split(about, ' ');
    std::vector<std::string> changes;
    for (std::size_t i = 1; i < words.size(); ++i) {
        if (words[i - 1] != "--set") continue;
        const std::size_t first = words[i].find_first_not_of('\'');
        changes.push_back(words[i].substr(first, words[i].find_last_not_of("'.,:;") + 1 - first));
    }
    return changes;
}

// The studio offers each with one click. A start checks the names in [studio].
TEST(SlowBuiltIn, EverySuggestionAndComparisonStartsWithoutAWarning) {
    for (const BuiltInScenario& scenario : built_in_scenarios()) {
        const Settings base = parse_scenario(scenario.text, std::string(scenario.name));
        SCOPED_TRACE(scenario.name);
        std::vector<std::string> changes = suggestions_in(base.get("about").text());
        EXPECT_THAT(base.get("about").text(), testing::HasSubstr(" --"));
        EXPECT_TRUE(base.is_set("studio.controls") && base.is_set("studio.plots"));
        EXPECT_FALSE(base.names("studio.compare").empty());
        for (const std::string& name : base.names("studio.compare")) {
            const std::string table = "studio.compare." + name;
            for (const Value& value : base.get(table + ".values").list())
                changes.push_back(base.get(table + ".vary").text() + "=" + to_toml(value));
        }
        for (const std::string& change : changes) {
            Settings settings = base;
            std::vector<std::string> notes;
            apply_override(settings, change, "test", notes);
            LoadedInputs inputs({}, notes);
            ScenarioRun::start(settings, inputs, resolved({.threads = 1}));
            EXPECT_THAT(notes, testing::IsEmpty()) << change;
        }
    }
}

TEST(SlowBuiltIn, SharksBreakUpTheFishSchool) {
    const Figures hunted = figures("fish-school");
    const Figures calm = figures("fish-school", {"shark.count=0"});
    EXPECT_GT(calm.at("fish.polarization"), hunted.at("fish.polarization") + 0.15);
    EXPECT_GT(hunted.at("fish.groups"), calm.at("fish.groups"));
    EXPECT_LT(hunted.at("fish.groups"), 8);
    EXPECT_LT(figures("fish-school", {"align=0"}).at("fish.polarization"), 0.12);
}

TEST(SlowBuiltIn, TheDenseSchoolPacksAndTheLooseOneSpreads) {
    const Figures dense = figures("dense-school");
    const Figures loose = figures("loose-school");
    EXPECT_LT(dense.at("fish.median_nearest_distance"), 1.5);
    EXPECT_GT(dense.at("fish.groups"), 2);
    EXPECT_GT(loose.at("fish.median_nearest_distance"), 3.5);
    EXPECT_LT(loose.at("fish.groups"), 1.5);
    EXPECT_GT(loose.at("fish.polarization"), 0.9);
    EXPECT_LT(figures("loose-school", {"randomness=0.3"}).at("fish.polarization"), 0.3);
    EXPECT_EQ(figures("dense-school", {"dist_repulsive=4", "dist_parallel=7.5"}), loose);
}

TEST(SlowBuiltIn, TheTutorialsSeedGivesASwarmAWheelAndASchool) {
    for (const auto& [width, polarization, rotation] :
         {std::tuple("4", 0.2, 0.2), {"6", 0.2, 0.9}, {"12", 0.9, 0.1}}) {
        const auto ball =
            start(built_in("bait-ball", {"seed=2", std::string("dist_parallel=") + width}));
        run(*ball, 500);
        EXPECT_NEAR(metric(*ball, "sardine.polarization"), polarization, 0.05) << width;
        EXPECT_NEAR(metric(*ball, "sardine.rotation"), rotation, 0.05) << width;
    }
}

TEST(SlowBuiltIn, TheBaitBallWheelsUnderAttack) {
    const Figures ball = figures("bait-ball");
    EXPECT_GT(ball.at("sardine.rotation"), 0.6);
    EXPECT_LT(ball.at("sardine.polarization"), 0.5);
    EXPECT_LT(ball.at("sardine.median_nearest_distance"), 0.6);
    EXPECT_GT(ball.at("sardine.dead"), 5);
    EXPECT_GT(ball.at("sardine.alive"), 400);
    const Figures school = figures("bait-ball", {"dist_parallel=12", "steps=400"});
    EXPECT_GT(school.at("sardine.polarization"), 0.8);
    EXPECT_LT(school.at("sardine.rotation"), 0.3);
}

TEST(SlowBuiltIn, TheReefsSpeciesSchoolTogether) {
    const Figures reef = figures("reef");
    // Spread evenly, the chromis would be 3.2 apart, and have a polarization of 0.05.
    EXPECT_LT(reef.at("chromis.median_nearest_distance"), 2.3);
    EXPECT_GT(reef.at("chromis.polarization"), 0.15);
    EXPECT_GT(reef.at("chromis.groups"), 2);
    for (const std::string axis : {"x", "y"})
        EXPECT_NEAR(reef.at("chromis.heading_" + axis), reef.at("anthias.heading_" + axis), 0.08);
}

TEST(SlowBuiltIn, FishSchoolInThreeDimensions) {
    const Figures tank = figures("school-3d");
    // Spread evenly, they would be 4 apart, and have a polarization of 0.035.
    EXPECT_LT(tank.at("fish.median_nearest_distance"), 3);
    EXPECT_GT(tank.at("fish.polarization"), 0.25);
    EXPECT_LT(tank.at("fish.groups"), 3);
    EXPECT_TRUE(tank.contains("fish.heading_z"));
}

TEST(SlowBuiltIn, AMillionFishGatherIntoFronts) {
    // A hundredth of the fish on a hundredth of the area. Spread evenly, they would be 0.56 apart.
    const Figures part =
        figures("million-fish", {"fish.count=10000", "shark.count=0", "world.size=[160, 90]"});
    EXPECT_LT(part.at("fish.median_nearest_distance"), 0.42);
    EXPECT_GT(part.at("fish.polarization"), 0.1);
}

}  // namespace
}  // namespace throng::test
