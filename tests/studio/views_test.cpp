// What a frame says of the present step.

#include <fmt/core.h>

#include "page.h"
#include "support/scenes.h"

namespace throng::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> labels_of_facts(const std::string& text, const std::string& species) {
    Page page;
    page.open(text);
    page.ask(
        "watch",
        fmt::format(R"("layer":null,"agent":{{"species":"{}","id":1}},"tint":null,"maxAgents":9)",
                    species));
    std::vector<std::string> labels;
    for (const RequestPart& fact : page.frame()["explanation"]["facts"].items(99))
        labels.push_back(fact["label"].text());
    return labels;
}

TEST(StudioViews, OneWhoDiesHasNoNextMove) {
    const std::string ambush = R"(
world.size = [2, 2]
species.few = { count = 2, enemies = ["many"], morale.kill = 2 }
species.many = { count = 20, enemies = ["few"], morale.kill = 2 }
)";
    EXPECT_THAT(labels_of_facts(ambush, "few"),
                ElementsAre("speed", "friends sensed", "enemies sensed", "boldness",
                            "dies in the next step"));
    EXPECT_THAT(labels_of_facts(ambush, "many"),
                ElementsAre("speed", "friends sensed", "enemies sensed", "boldness",
                            "next boldness", "next speed", "next turn"));

    const auto mayflies = [](int dying) {
        return fmt::format(
            "species.a.count = 3\nspecies.b = {{ count = 3, script = \"if self.id == {}:\\n"
            "    self.die()\" }}",
            dying);
    };
    EXPECT_THAT(labels_of_facts(mayflies(1), "b"), ElementsAre("speed", "dies in the next step"));
    EXPECT_THAT(labels_of_facts(mayflies(2), "b"), ElementsAre("speed", "next speed", "next turn"));
}

TEST(StudioViews, TheReportsFourLayersComeFirst) {
    const std::vector<std::string> names = start(built_in("rout"))->layer_names();
    ASSERT_GT(names.size(), 4);
    EXPECT_THAT(std::vector(names.begin(), names.begin() + 4),
                ElementsAre("friend-friend", "friend-foe", "foe-foe", "foe-friend"));
}

TEST(StudioViews, AStepWithoutARowHasReadings) {
    Page page;
    page.open(pond, sets_json({{"measure_every", "10"}}));
    EXPECT_THAT(page.frame()["readings"].value().table().keys, testing::IsEmpty());
    page.steps(3);
    const Answer& frame = page.frame();
    const auto plain = start(scene(pond));
    for (const Metric& metric : run(*plain, 3).metrics()) {
        const Value* read = frame["readings"].value().table().find(metric.name);
        ASSERT_NE(read, nullptr) << metric.name;
        EXPECT_EQ(read->is_none() ? std::nullopt : std::optional(read->number()), metric.value)
            << metric.name;
    }
}

TEST(StudioViews, ALargeRunThatPlaysGivesItsCountsAndNowAndThenItsPlots) {
    Page page;
    page.open("measure_every = 0\nspecies.a.count = 6000\nstudio.plots = ['a.speed']");
    page.frame();
    page.ask("pace", R"("stepsPerSecond":1,"drawEvery":1)");
    page.ask("play", R"("playing":true)");
    std::vector<std::int64_t> with_plots;
    for (std::int64_t step = 0; step < 11;) {
        const Answer& frame = page.ask("frame");
        step = frame["timeline"]["step"].value().whole();
        if (step == 0) continue;
        EXPECT_EQ(frame["readings"]["a.alive"].value().number(), 6000);
        EXPECT_TRUE(frame["readings"]["a.groups"].is_null());
        if (!frame["readings"]["a.speed"].is_null()) with_plots.push_back(step);
    }
    EXPECT_THAT(with_plots, ElementsAre(5, 10));
    page.ask("play", R"("playing":false)");
    EXPECT_FALSE(page.frame()["readings"]["a.groups"].is_null());
}

TEST(StudioViews, TheAppletIsTheModelOfTheReferenceFigures) {
    const auto applet = start(built_in("applet"));
    const auto reference = start(school({"shark.count=2", "obstacles.count=4"}));
    EXPECT_EQ(run(*applet, 100).hash(), run(*reference, 100).hash());
    // Unlike among the seven nearest, more picks than seven make a difference.
    const auto hash_with = [](const char* picks) {
        return run(*start(built_in("applet", {picks})), 100).hash();
    };
    EXPECT_NE(hash_with("accounted_fish=8"), hash_with("accounted_fish=12"));
}

}  // namespace
}  // namespace throng::test
