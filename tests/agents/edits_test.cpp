#include <random>

#include "support/plain_geometry.h"
#include "support/scenes.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Edits, AtTheStartEqualTheChangedScenario) {
    for (const auto& [path, value] :
         std::vector<SetParameter>{{"species.fish.speed", 0.5},
                                   {"species.fish.count", 320},
                                   {"species.fish.count", 100},
                                   {"species.fish.school.update_neighborhood_every", 3},
                                   {"species.shark.school.weight", 2}}) {
        // The order of storage may differ, which changes random picks but a sum only by rounding.
        const Settings before = school({"shark.count=9", "accounted_fish=all"});
        const auto edited = start(before);
        edit(*edited, SetParameter{path, value});
        const auto fresh = start(changed(before, {path + "=" + to_toml(value)}));
        for (int species = 0; species < 2; ++species) {
            EXPECT_THAT(run(*edited, 3).frame().species[species].positions,
                        testing::Pointwise(testing::DoubleNear(1e-4),
                                           run(*fresh, 3).frame().species[species].positions))
                << path;
        }
        EXPECT_EQ(edited->settings().get(path), fresh->settings().get(path));
    }
}

TEST(Edits, ThatSetThePresentValueChangeNothing) {
    const Settings settings = school({"update_neighborhood_every=9", "obstacles.count=4"});
    const auto edited = start(settings);
    run(*edited, 5);
    for (const char* path : {"species.fish.speed", "species.fish.count", "obstacles.count", "seed"})
        edit(*edited, SetParameter{path, settings.get(path)});
    EXPECT_EQ(run(*edited, 15).hash(), run(*start(settings), 20).hash());
}

TEST(Edits, RemoveTheHighestIdsAndNeverReuseOne) {
    const auto simulation = start(school({"fish.count=5"}));
    edit(*simulation, RemoveAgents{"fish", {1}});
    edit(run(*simulation, 3), SetParameter{"species.fish.count", 2});
    EXPECT_THAT(simulation->frame().species[0].ids, ElementsAre(0, 2));
    edit(*simulation, SetParameter{"species.fish.count", 3});
    edit(*simulation, AddAgents{"fish", {{1, 1}}});
    EXPECT_THAT(run(*simulation, 3).frame().species[0].ids, ElementsAre(0, 2, 5, 6));
    EXPECT_EQ(metric(*simulation, "fish.dead"), 0);
}

TEST(Edits, ANewObstacleSetsCoveredAgentsDownNearby) {
    const auto simulation = start(school());
    const Frame before = simulation->frame();
    edit(*simulation, SetParameter{"obstacles.discs", Value::List{Value(Value::List{50, 50, 15})}});
    const Frame after = simulation->frame();
    const plain::Solids solids(after.scenery);
    int moved = 0;
    for (std::size_t i = 0; i < 300; ++i) {
        EXPECT_TRUE(solids.is_free(position_of(after, i)));
        const double shift = plain::norm(
            plain::offset(after.scenery, position_of(before, i), position_of(after, i)));
        EXPECT_EQ(shift == 0, solids.is_free(position_of(before, i)));
        EXPECT_LT(shift, 30);
        moved += shift > 0 ? 1 : 0;
    }
    EXPECT_GT(moved, 10);
}

// The world is large enough for its grid to change with the count.
TEST(Edits, OneAtATimeGiveTheSameRunWhetherItIsWatchedOrSavedBetweenThem) {
    const Settings settings =
        school({"size=[900, 900]", "fish.count=600", "fish.start.region=[[0, 0], [60, 60]]",
                "species.fish.hits_to_kill=2", "species.fish.morale={width=5, losses=1}"});
    const auto unseen = start(settings);
    auto watched = start(settings);
    std::mt19937 random(4);  // NOLINT(bugprone-random-generator-seed): the same in every run
    for (int i = 0; i < 2500; ++i) {
        const std::vector<std::uint32_t> ids = watched->frame().species[0].ids;
        const std::uint32_t id = ids[random() % ids.size()];
        const Point place{static_cast<double>(random() % 600) / 10, static_cast<double>(i % 60)};
        const std::vector<Change> kinds{AddAgents{"fish", {place}},
                                        ScatterAgents{"fish", 2},
                                        MoveAgents{"fish", {id}, {place}},
                                        MoveAgents{"fish", {id, id}, {{1, 1}, place}},
                                        RemoveAgents{"fish", {id}, i % 50 < 9},
                                        AssignValues{"fish", {id}, {{"wounds", {0.5F}}}}};
        const Change& change = kinds[random() % kinds.size()];
        edit(*unseen, change);
        edit(*watched, change);
        if (i % 400 == 399) watched = load(settings, saved(*watched));
        if (i % 1250 != 1249) continue;
        ASSERT_EQ(run(*unseen, 2).hash(), run(*watched, 2).hash()) << i;
    }
    EXPECT_GT(metric(*unseen, "fish.dead"), 20);
    EXPECT_GT(metric(*unseen, "fish.alive"), 1200);
}

TEST(Edits, SurviveASave) {
    const auto simulation = start(school({"update_neighborhood_every=9"}));
    edit(run(*simulation, 2), SetParameter{"species.fish.school.sensory_range", 9});
    EXPECT_EQ(saved(*load(simulation->settings(), saved(*simulation))), saved(*simulation));
    edit(run(*simulation, 2), SetParameter{"species.fish.count", 400});
    edit(*simulation, SetParameter{"species.fish.flee.range", 3});
    edit(*simulation, AddAgents{"shark", {{5, 5}}});
    const auto loaded = load(simulation->settings(), saved(*simulation));
    EXPECT_EQ(run(*loaded, 20).hash(), run(*simulation, 20).hash());
}

TEST(Edits, ThatAreRefusedChangeNothing) {
    const Settings settings = school({"fish.count=20", "discs=[[50,50,5]]"});
    const auto simulation = start(settings);
    const std::vector<std::pair<Edit, const char*>> cases = {
        {{0, SetParameter{"seed", 9}}, "needs a restart"},
        {{0, SetParameter{"species.crab.count", 9}}, "needs a restart"},
        {{0, SetParameter{"species.fish.speed", 70}}, "half the world"},
        {{0, SetParameter{"species.fish.sped", 1}}, "did you mean 'speed'"},
        {{0, SetParameter{"species.fish.count", 3e9}}, "too many"},
        {{0, SetParameter{"obstacles.discs", Value::List{Value(Value::List{50, 50, 90})}}},
         "no free place"},
        {{0, AddAgents{"fish", {{1, 1}, {50, 50}}}}, "obstacle"},
        {{0, AddAgents{"fish", {{NAN, 1}}}}, "outside the world"},
        {{0, AddAgents{"fish", {{1, 1}}, {{NAN, 0}}}}, "finite"},
        {{0, AddAgents{"fsh", {{1, 1}}}}, "did you mean 'fish'"},
        {{0, MoveAgents{"fish", {0, 1}, {{1, 1}, {-1, 1}}}}, "outside the world"},
        {{0, MoveAgents{"fish", {0, 1}, {{1, 1}}}}, "one each"},
        {{0, RemoveAgents{"fish", {0, 20}}}, "the id 20"},
        {{4, RemoveAgents{"fish", {0}}}, "step 4"},
    };
    for (const auto& entry : cases)
        EXPECT_THAT(refusal([&] { simulation->apply(entry.first); }), HasSubstr(entry.second));
    EXPECT_EQ(write_scenario(simulation->settings()), write_scenario(settings));
    EXPECT_EQ(run(*simulation, 9).hash(), run(*start(settings), 9).hash());
}

}  // namespace
}  // namespace throng::test
