#include "support/scenes.h"
#include "throng/scenario/scenario_run.h"
#include "throng/simulation/explanation.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* swarm = R"toml(vars = { near = 2, sign = -1 }
[species.fish]
count = 300
[species.fish.pair]
attraction = "sign * near / r + sign ^ 2"
alignment = "exp(-r / 3)"
)toml";

TEST(Pair, GivesItsFormulasOfTheDistance) {
    for (const double r : {0.3, 1.0, 2.5, 5.99}) {
        const auto two = start_at(scene(swarm), {{"fish", {{50, 50}, {50, 50 + r}}}});
        const Explanation::Pull pull = two->explain("fish", 0).value_or(Explanation{}).pulls.at(0);
        EXPECT_NEAR(pull.vector[0], std::exp(-r / 3), 1e-6);
        EXPECT_NEAR(pull.vector[1], 1 - 2 / r, 2e-6);
        EXPECT_EQ(pull.zones.at(0).radius, 6);
        EXPECT_EQ(pull.neighbor_count, 1U);
    }
}

TEST(Pair, KeepsTheLargestAndTheSmallestValues) {
    for (const double value : {1e9, -1e9, 4095.6, -0.3, 1e-9}) {
        Settings settings = scene(swarm, {"alignment=0"});
        settings.set("species.fish.pair.attraction", value, "test");
        const auto two = start_at(settings, {{"fish", {{50, 50}, {50, 51}}}});
        const Point pull = two->explain("fish", 0).value_or(Explanation{}).pulls.at(0).vector;
        EXPECT_EQ(pull[0], 0);
        EXPECT_NEAR(pull[1] / value, 1, 1e-6);
    }
}

TEST(Pair, PartsTwoAgentsAtOnePoint) {
    const auto two = start_at(scene(swarm, {"randomness=0"}), {{"fish", {{50, 50}, {50, 50}}}});
    const Frame frame = run(*two, 1).frame();
    EXPECT_NE(position_of(frame, 0), position_of(frame, 1));
    EXPECT_NEAR(std::hypot(heading_of(frame, 0)[0], heading_of(frame, 0)[1]), 1, 1e-6);
}

TEST(Pair, WithTheZonesOfASchoolIsThatSchool) {
    const std::string fish = "[species.fish]\ncount = 2000\n";
    const auto zones = start(scene(fish + R"toml(
        school = { sensory_range = 8, dist_repulsive = 3, dist_parallel = 5.5, accounted_fish = "all" })toml"));
    const auto curves = start(scene(fish + R"toml(
        pair.range = 8
        pair.attraction = "if(r < 3, -1, if(r < 5.5, 0, 1))"
        pair.alignment = "if(r < 3, 0, if(r < 5.5, 1, 0))")toml"));
    EXPECT_EQ(run(*curves, 3).hash(), run(*zones, 3).hash());
}

TEST(Pair, FollowsLiveEditsOfItsFormulasAndOfTheirVariables) {
    const auto hash_after = [](const std::string& path, const Value& value) {
        GivenInputs inputs;
        const auto played = ScenarioRun::start(scene(swarm), inputs, {1});
        run(*played, 5);
        edit(*played, SetParameter{path, value});
        return run(*ScenarioRun::restore(played->snapshot(), {1}), 5).hash();
    };
    const std::uint64_t by_variable = hash_after("vars.near", 3.5);
    EXPECT_EQ(by_variable, hash_after("species.fish.pair.attraction", "= -3.5 / r + 1"));
    EXPECT_NE(by_variable, hash_after("vars.near", 2));
    EXPECT_EQ(hash_after("species.fish.pair.alignment", 0.5),
              hash_after("species.fish.pair.alignment", "1 / 2"));
    EXPECT_THAT(refusal([&] { hash_after("species.fish.pair.alignment", "sqrt(1 - r)"); }),
                HasSubstr("takes a root"));
}

TEST(Pair, IsWrittenBackWithItsVariablesOrWithout) {
    const std::string path = "species.fish.pair.attraction";
    EXPECT_EQ(scene(write_scenario(scene(swarm)), {"near=4"}).get(path),
              Value("(-1) * 4 / r + (-1) ^ 2"));
    EXPECT_EQ(scene(write_scenario(scene(swarm).without_links()), {"near=4"}).get(path),
              Value("(-1) * 2 / r + (-1) ^ 2"));
}

TEST(Pair, RefusesABadFormulaWithItsLine) {
    const std::vector<std::pair<std::string, const char*>> cases = {
        {"'1 / (r - 2)'", "at r = 2: "},
        {"'1 / (r - 4.321) ^ 2'", "at r = 4.32"},
        {"'r + 0.001 / (r - 0.7)'", "at r = 0.7: "},
        {"'1 / r + 1 / (r - 5)'", "at r = 5: "},
        {"'sin(r) / cos(r)'", "at r = 1.5708: "},
        {"'sqrt(4 - r)'", "at r = 4.00"},
        {"'log(r - 1)'", "logarithm"},
        {"'1 / r ^ 12'", "not within ±10^9"},
        {"'exp(200 * r)'", "not within ±10^9"},
        {"'1 - d'", "unknown name 'd'; give it a number in [vars] (the distance is r)"},
        {"'if(r < 9, 1, d)'", "unknown name 'd'"},
        {"'1 -'", "at the formula's end"},
        {"nan", "expected a formula of r"},
        {"[1]", "expected a formula of r"},
        {"'" + std::string(1000, ' ') + "r'", "longer than 1000"},
        {"'r'\n[vars]\nr = 1", "rename the variable"},
    };
    const auto verdict = [](const std::string& value) {
        return refusal([&] { start(scene("[species.a]\ncount = 2\npair.alignment = " + value)); });
    };
    for (const auto& [value, problem] : cases) {
        EXPECT_THAT(verdict(value), AllOf(HasSubstr("scene.toml:3: species.a.pair.alignment: "),
                                          HasSubstr(problem)));
    }
    for (const char* value : {"'1 / r ^ 2'", "'log(r)'", "'sqrt(6 - r)'", "'1 / max(r, 0.5) ^ 12'",
                              "'if(r < 3, 1e9, -1e9)'", "'floor(r) * sin(40 * r)'"})
        EXPECT_EQ(verdict(value), "accepted");
}

TEST(Pair, IsRefusedOnAGpuAndWhereAFreeMoveCouldBeTooLong) {
    EXPECT_THAT(refusal([] { start(scene(swarm), {.threads = 1, .device = "cuda"}); }),
                HasSubstr("scene.toml:4: species.fish.pair: this rule does not run on a GPU"));
    EXPECT_THAT(refusal([] { start(scene(swarm, {"motion=free"})); }), HasSubstr("half the world"));
}

TEST(Pair, HasAChartOfBothCurves) {
    const auto simulation = start(scene(swarm));
    ASSERT_THAT(simulation->diagram_names(), testing::ElementsAre("pair"));
    const Chart chart = simulation->diagram("pair").at(0);
    const Point far = chart.marks.at(0).paths.at(0).back();
    EXPECT_NEAR(far[1], 1 - 2 / far[0], 1e-6);
    EXPECT_EQ(chart.marks.at(1).label, "alignment");
    EXPECT_GT(chart.y.low, -10);
}

}  // namespace
}  // namespace throng::test
