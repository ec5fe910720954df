#include <bit>

#include "scripted.h"
#include "support/property.h"
#include "throng/scenario/scenario_run.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* two_rows =
    "latency = { low = 0.2, high = 0.4 }\n"
    "[patches.grass]\ncell = 50\nstart = 0\n";

std::unique_ptr<Simulation> three_grazers(const std::string& script) {
    return start_at(scripted(script, {}, two_rows), {{"a", {{80, 80}, {10, 10}, {10, 80}}}});
}

TEST(ValueEdits, ScriptsSeeWhatWasSetInTheNextStep) {
    const auto sim = three_grazers("self.r = grass.here + sum(o.q for o in neighbors())\n");
    sim->explain("a", 0);  // which senses ahead of the step
    edit(*sim, AssignValues{"a", {2, 0}, {{"q", {10, 20}}}});
    sim->explain("a", 0);
    edit(*sim, SetPatch{"grass", {2, 2, {1, 2, 3, 4}}});
    EXPECT_THAT(state_of(*sim, "q"), ElementsAre(20, 0, 10));
    EXPECT_THAT(sim->layer("grass").raster.values, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(state_of(run(*sim, 1), "r"), ElementsAre(12, 33, 21));
}

TEST(ValueEdits, NewAgentsTakeTheirValues) {
    const auto sim = three_grazers("self.speed *= 1\n");
    edit(*sim, AddAgents{"a", {{50, 50}}, {{1, 0}}, {{"q", {7}}, {"speed", {2}}}});
    EXPECT_THAT(state_of(*sim, "q"), ElementsAre(0, 0, 0, 7));
    EXPECT_EQ(sim->frame().species[0].speeds[3], 2);
    EXPECT_NEAR(position_of(run(*sim, 1).frame(), 3)[0], 52, 1e-4);
}

TEST(ValueEdits, WhatIsRefusedChangesNothing) {
    const auto sim = three_grazers("self.speed *= 1\n");
    const std::string before = saved(*sim);
    const auto assign = [](const std::string& name, float value) {
        return AssignValues{"a", {0, 1}, {{"q", {1, 1}}, {name, {0.3F, value}}}};
    };
    const std::vector<std::pair<Change, std::string>> cases{
        {assign("r", NAN), "r of a 1: expected a number that is finite"},
        {assign("speed", -1), "speed of a 1: expected 0 to"},
        {assign("speed", 60), "speed of a 1: expected 0 to"},
        {assign("latency", 0.5), "within those of species.a.latency"},
        {assign("randomness", 0), "the same for every a"},
        {assign("sped", 0), "did you mean 'speed'?"},
        {AssignValues{"a", {3}, {{"q", {1}}}}, "no living a has the id 3"},
        {AssignValues{"a", {0}, {{"q", {1, 2}}}}, "2 values for 1 agents"},
        {AddAgents{"a", {{5, 5}}, {}, {{"q", {INFINITY}}}}, "q of a 3: expected"},
        {SetPatch{"gras", {2, 2, {1, 2, 3, 4}}}, "did you mean 'grass'?"},
        {SetPatch{"grass", {4, 1, {1, 2, 3, 4}}}, "expected 2 rows of 2 cells, not 1 of 4"},
        {SetPatch{"grass", {2, 2, {1, 2, NAN, 4}}}, "row 1, column 0"}};
    for (const auto& [change, problem] : cases) {
        EXPECT_THAT(refusal([&, &tried = change] { edit(*sim, tried); }), HasSubstr(problem));
        EXPECT_TRUE(saved(*sim) == before) << problem;
    }
}

TEST(ValueEdits, OtherModelsRefuseThem) {
    for (const std::string name : {"life", "bugs-1991"}) {
        GivenInputs inputs;
        const auto sim = ScenarioRun::start(built_in(name), inputs, {1});
        for (const Change& change :
             {Change(AssignValues{"white", {}, {}}), Change(SetPatch{"grass", {}}),
              Change(AddAgents{"white", {{1, 1}}, {}, {{"q", {1}}}})}) {
            EXPECT_THAT(refusal([&] { sim->check(change); }), HasSubstr("model \"" + name));
            EXPECT_THAT(refusal([&] { edit(*sim, change); }), HasSubstr("model \"" + name));
        }
    }
}

TEST(ValueEdits, EveryFiniteFloatReadsBackFromALog) {
    const auto reads_back = [](float number) {
        const EditLog log = parse_edit_log(
            write_edit_log({{{0, AssignValues{"a", {0}, {{"climb.Höhe.weight", {number}}}}}},
                            {{0, SetPatch{"grass", {1, 1, {number}}}}}}),
            "e");
        const AgentValues& values = std::get<AssignValues>(log.at(0).edit.change).values;
        const Raster& cells = std::get<SetPatch>(log.at(1).edit.change).cells;
        return std::bit_cast<std::uint32_t>(values.at("climb.Höhe.weight").at(0)) ==
                   std::bit_cast<std::uint32_t>(number) &&
               std::bit_cast<std::uint32_t>(cells.values.at(0)) ==
                   std::bit_cast<std::uint32_t>(number);
    };
    // The digits of the last lead to its neighbor, if they are read as a double first.
    for (const float number : {0.0F, -0.0F, 1e-45F, 3.4028235e38F, 1e15F, 7.038531e-26F})
        EXPECT_TRUE(reads_back(number)) << number;
    check_property(300, [&] {
        const auto number =
            std::bit_cast<float>(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
        RC_ASSERT(!std::isfinite(number) || reads_back(number));
    });
}

TEST(ValueEdits, ALogsMistakesAreRefusedWithTheirLine) {
    const auto problem = [](const std::string& action) {
        return refusal([&] {
            GivenInputs inputs;
            ScenarioRun::start(scripted("pass\n", {}, two_rows), inputs, {1})
                ->replay(parse_edit_log("[[edit]]\nstep = 5\n" + action, "e.toml"));
        });
    };
    EXPECT_THAT(problem("patch = { name = 'grass', rows = [[1, 2], [3]] }"),
                HasSubstr("e.toml:3: patch.rows: expected rows of one length"));
    EXPECT_THAT(problem("patch = { name = 'grass', rows = [] }"),
                HasSubstr("e.toml:1: the edit at step 5: grass: expected 2 rows"));
    EXPECT_THAT(problem("assign = { species = 'a', ids = [0], values = [1] }"),
                HasSubstr("e.toml:3: assign.values: expected a table"));
    EXPECT_THAT(problem("assign = { species = 'a', ids = [0], values.q = 1 }"),
                HasSubstr("e.toml:3: assign.values.q: expected a list"));
}

}  // namespace
}  // namespace throng::test
