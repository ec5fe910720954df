#include "throng/scenario/text/overrides.h"

#include "support/checks.h"
#include "throng/scenario/scenario.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Overrides : public testing::Test {
protected:
    std::vector<std::string> set(const std::string& assignment) {
        return apply_override(settings, assignment, "--set", notes);
    }
    std::string value_after(const std::string& assignment) {
        return to_toml(settings.get(set(assignment).at(0)));
    }

    Settings settings = parse_scenario(R"(
        species.fish.school = {}
        species.fish.flee = { from = "big-shark", range = 8 }
        species.big-shark.count = 2)",
                                       "in/s.toml", "in");
    std::vector<std::string> notes;
};

TEST_F(Overrides, AUniqueEndingWillDo) {
    for (const std::string path :
         {"sensory_range", "sensory-range", "school.sensory_range",
          "species.fish.school.sensory-range", " species.\"fish\".school.sensory_range "})
        EXPECT_THAT(set(path + "=7"), ElementsAre("species.fish.school.sensory_range"));
    for (const std::string path : {"big-shark.speed", "big_shark.speed", "species.big_shark.speed"})
        EXPECT_THAT(set(path + "=1"), ElementsAre("species.big-shark.speed"));
    EXPECT_THAT(set("range=3"), ElementsAre("species.fish.flee.range"));
    EXPECT_THAT(set("measure-every=3"), ElementsAre("measure_every"));
    EXPECT_THAT(notes, IsEmpty());
}

TEST_F(Overrides, AFullPathWinsOverAnEnding) {
    set("species.obstacles.count=1");
    EXPECT_THAT(set("obstacles.count=4"), ElementsAre("obstacles.count"));
}

TEST_F(Overrides, AFullPathMayAddARuleOrASpecies) {
    EXPECT_THAT(set("species.big-shark.chase={prey=['fish'], range=9}"),
                ElementsAre("species.big-shark.chase.prey", "species.big-shark.chase.range"));
    set("species.fish.avoid={}");
    EXPECT_TRUE(settings.has_table("species.fish.avoid"));
    EXPECT_THAT(notes, IsEmpty());
    set("species.blue-tang.count=3");
    EXPECT_THAT(notes, ElementsAre("--set adds the species 'blue-tang'"));
}

TEST_F(Overrides, AnInlineTableLeavesTheOtherKeys) {
    set("flee={weight=2}");
    EXPECT_EQ(settings.get("species.fish.flee.weight"), Value(2.0));
    EXPECT_EQ(settings.get("species.fish.flee.range"), Value(8.0));
}

TEST_F(Overrides, AStarStandsForEverySpecies) {
    for (const std::string path : {"species.*.speed", "*.speed"})
        EXPECT_THAT(set(path + "=1"), ElementsAre("species.big-shark.speed", "species.fish.speed"));
    EXPECT_THAT(set("*.school.weight=2"), ElementsAre("species.fish.school.weight"));
    EXPECT_THAT(notes, IsEmpty());
    EXPECT_EQ(set("species.*.school.weight=2").size(), 2);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("adds [species.big-shark.school]")));
}

TEST_F(Overrides, AValueIsTomlOrABareWord) {
    EXPECT_EQ(value_after("size=[200, 1e2]"), "[200, 100]");
    EXPECT_EQ(value_after("edges=walls"), R"("walls")");
    EXPECT_EQ(value_after("edges='wrap'"), R"("wrap")");
    EXPECT_EQ(value_after("accounted_fish=all"), R"("all")");
    EXPECT_EQ(value_after("block_sight=true"), "true");
    EXPECT_EQ(value_after("fish.speed=.5"), "0.5");
    EXPECT_EQ(value_after("fish.color=#ff8800"), R"("#ff8800")");
    EXPECT_EQ(value_after("title=2024"), R"("2024")");
    EXPECT_EQ(value_after("title=[draft] a=b # c"), R"("[draft] a=b # c")");
    EXPECT_EQ(value_after("map=../my maps/1.png"), R"("../my maps/1.png")");
    EXPECT_EQ(value_after("from=fish"), R"(["fish"])");
    EXPECT_EQ(value_after("from=[fish, big-shark]"), R"(["fish", "big-shark"])");
}

TEST_F(Overrides, WhatIsWrongIsExplainedAndChangesNothing) {
    const std::string before = write_scenario(settings);
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"count=1", "obstacles.count, species.big-shark.count or species.fish.count"},
        {"sensory_rnage=1", "did you mean 'sensory_range'?"},
        {"fish.sensory_range=1", "did you mean 'species.fish.school.sensory_range'?"},
        {"species.fish.sped=1", "did you mean 'speed'?"},
        {"catch_range=1", "a full path adds one: species.NAME.chase.catch_range"},
        {"*.chase.range=1", "a full path adds one"},
        {"world.*=1", "* stands for every species"},
        {"qqqq=1", "throng params"},
        {"steps", "expected PATH=VALUE"},
        {"=1", "expected PATH=VALUE"},
        {"world..size=1", "expected a path"},
        {"steps=", "expected a whole number"},
        {"steps=many", "not \"many\""},
        {"steps=1\nseed=2", "expected a whole number"},
        {"size=[1, 2", "world.size: cannot read"},
        {"world=1", "expected a table"},
        {"flee={range=1, wieght=2}", "did you mean 'weight'?"},
        {"title=caf\xe9", "title"},
    };
    for (const auto& [assignment, message] : cases) {
        const std::string& typed = assignment;
        EXPECT_THAT(refusal([&] { set(typed); }),
                    AllOf(testing::StartsWith("--set: "), HasSubstr(message)));
    }
    EXPECT_EQ(write_scenario(settings), before);
}

}  // namespace
}  // namespace throng::test
