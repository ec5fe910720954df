// Fire, cover and bodies, as the page gets them.

#include "page.h"
#include "support/scenes.h"
#include "throng/simulation/battlefield.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::IsEmpty;
using testing::Pointwise;

/// Across the seam, `a` always hits `b`, who misses, and dies of the second hit.
const std::string duel = R"(
world.size = [100, 50]
patches.pit = { cell = 25, regions = [[[75, 0], [100, 25]]], inside = 0.75 }
[species.a]
count = 1
speed = 0
radius = 0.5
enemies = ["b"]
start.region = [[89.5, 9.5], [90.501, 10.501]]
fire = { range = 40, hit = 1, ammunition = 5 }
[species.b]
count = 1
speed = 0
hits_to_kill = 2
enemies = ["a"]
start.region = [[10, 10], [10.001, 10.001]]
fire = { range = 40, hit = "r / 1e9", cover = "pit" }
)";

auto is_near(const std::vector<float>& numbers) {
    return Pointwise(FloatNear(0.01F), numbers);
}

TEST(StudioBattle, AFrameHasTheShotsTheFallenAndTheCover) {
    Page page;
    const Answer& opened = page.open(duel);
    EXPECT_EQ(opened["setup"]["species"].items(2)[0]["radius"].value().number(), 0.5);
    page.steps(2);
    const Answer& frame = page.frame();
    const auto sides = frame["battle"]["species"].items(2);
    EXPECT_THAT(frame.array<float>(sides[0]["hits"]), is_near({90, 10, 0, 110, 10, 0}));
    EXPECT_THAT(frame.array<float>(sides[0]["misses"]), IsEmpty());
    EXPECT_THAT(frame.array<float>(sides[1]["misses"]), is_near({10, 10, 0, -10, 10, 0}));
    EXPECT_THAT(frame.array<float>(sides[1]["fallen"]), is_near({10, 10}));
    EXPECT_THAT(frame.array<std::uint8_t>(frame["battle"]["cover"]["shares"]),
                ElementsAre(0, 0, 0, 0, 0, 0, 0, 191));

    page.open(pond);
    EXPECT_TRUE(page.frame()["battle"].is_null());
}

TEST(StudioBattle, ATrenchIsKeptWhereCellsMerge) {
    EXPECT_THAT(battlefield_of(*start(scene(duel)), 2).cover.values, ElementsAre(0, 0, 0, 0.75));
}

TEST(StudioBattle, CoverHasSlidersFromZeroToOneAndBothSidesArePlotted) {
    Page page;
    const RequestPart setup = page.open(duel)["setup"];
    const RequestPart pit = item_with(setup["groups"], "path", "patches.pit")["controls"];
    EXPECT_EQ(item_with(pit, "name", "inside")["high"].value().number(), 1);
    EXPECT_THAT(setup["mainPlots"].value().list(),
                testing::IsSupersetOf({Value("a.alive"), Value("b.alive")}));
}

TEST(StudioBattle, ASentrySeesTheSlopeBeforeItAndNotThatBehind) {
    Page page;
    page.open(R"(
world.edges = "walls"
terrain = { heights = "builtin:outpost.asc", block_sight = true }
species.sentry = { count = 1, start.region = [[173, 200], [174, 201]] }
)");
    page.ask("watch", R"("layer":"sentry.sight","agent":null,"tint":null,"maxAgents":9)");
    const Answer& frame = page.frame();
    EXPECT_EQ(frame["layer"]["isSight"].value(), Value(true));
    const auto seen = frame.array<float>(frame["layer"]["raster"]["values"]);
    ASSERT_EQ(seen.size(), 160 * 100);  // cells of 4 m, where the map's have 20
    EXPECT_EQ(seen[50 * 160 + 250 / 4], 1);
    EXPECT_EQ(seen[50 * 160 + 60 / 4], 0);
}

TEST(StudioBattle, TheInspectorGivesTheChanceOfAHit) {
    Page page;
    page.open(duel, sets_json({{"b.fire.hit", "'r / 50'"}}));
    page.ask("watch", R"("layer":null,"agent":{"species":"b","id":0},"tint":null,"maxAgents":9)");
    const RequestPart facts = page.frame()["explanation"]["facts"];
    const auto fact = [&](const char* label) {
        return item_with(facts, "label", label)["value"].value().number();
    };
    EXPECT_NEAR(fact("nearest target"), 20, 0.01);
    EXPECT_EQ(fact("its cover"), 0.75);
    EXPECT_NEAR(fact("chance to hit it"), 0.4 * 0.25, 1e-3);
}

TEST(StudioBattle, TheEditorOffersTheStatesOfAFight) {
    Page page;
    page.open(duel);
    const Answer& names = page.ask(
        "names", "\"text\":" + to_toml(duel + "morale = {}\n[species.bystander]\ncount = 1"));
    const auto states_of = [&](const char* table) {
        std::vector<std::string> states;
        for (const RequestPart& state :
             item_with(names["owners"], "table", table)["state"].items(9))
            states.push_back(state.text());
        return states;
    };
    EXPECT_THAT(states_of("species.a"), ElementsAre("ammunition", "suppression", "wounds"));
    EXPECT_THAT(states_of("species.b"), ElementsAre("losses", "suppression", "wounds"));
    EXPECT_THAT(states_of("species.bystander"), IsEmpty());
}

}  // namespace
}  // namespace throng::test
