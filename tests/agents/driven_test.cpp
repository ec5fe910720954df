#include "support/scenes.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// `post` stands still, and `troop` reacts to it in every way that there is.
constexpr const char* outpost = R"(
world = { size = [60, 60], edges = "walls" }

[species.post]
count = 30
speed = 0
randomness = 0
start.region = [[25, 25], [35, 35]]

[species.troop]
count = 80
enemies = ["post"]
speed = 0.4
morale = { width = 4, kill = 2 }
flee = { from = ["post"], range = 4 }
school = { with = ["post", "troop"], update_neighborhood_every = 3 }
climb.near = { of = "enemies", width = 10, weight = { bold = 3, timid = -1 } }
)";

TEST(Driven, OthersSenseItsAgentsJustAsLocalOnes) {
    for (const std::string method : {"pairs", "grid"}) {
        // Random picks would differ, since they go by a grid that is fitted before the posts come.
        const Settings settings =
            scene(outpost, {"fields.method=" + method, "species.troop.school.accounted_fish=all"});
        const auto local = start(settings);
        const auto driven = start(changed(settings, {"post.source=dis"}));
        const Frame first = local->frame();
        DriveAgents posts{"post"};
        for (const std::uint32_t id : first.species[0].ids)
            posts.agents.push_back({id, position_of(first, id), {}, heading_of(first, id)});
        edit(*driven, posts);
        const SpeciesFrame wanted = run(*local, 30).frame().species[1];
        const SpeciesFrame found = run(*driven, 30).frame().species[1];
        EXPECT_GT(wanted.dead, 0);
        EXPECT_EQ(found.boldness, wanted.boldness);
        EXPECT_THAT(found.positions,
                    testing::Pointwise(testing::DoubleNear(1e-3), wanted.positions));
    }
}

TEST(Driven, ItsAgentsKeepTheirCourseWhateverIsAroundThem) {
    const Settings settings =
        scene(outpost, {"troop.source=dis", "obstacles.discs=[[10, 30, 3]]",
                        "species.post.chase={prey='troop', range=30, catch_range=20}"});
    const auto simulation = start(settings);
    edit(*simulation, ScatterAgents{"troop", 5});
    edit(*simulation, SetParameter{"species.troop.count", 3});
    edit(*simulation,
         DriveAgents{"troop", {{4, {0, 30}, {1, 0}, {0, 2}, true}, {9, {30, 55}, {0, 2}}}});
    const auto resumed = load(settings, saved(run(*simulation, 10)));
    const Frame frame = run(*simulation, 20).frame();
    EXPECT_THAT(frame.species[1].ids, ElementsAre(4, 9));
    EXPECT_THAT(frame.species[1].positions,
                testing::Pointwise(testing::DoubleNear(1e-5), {30, 30, 30, 59}));
    EXPECT_EQ(heading_of(frame, 0, 1), (Point{0, 1}));
    EXPECT_THAT(frame.species[1].boldness, ElementsAre(1, 0));
    EXPECT_EQ(run(*resumed, 20).hash(), simulation->hash());
}

TEST(Driven, EditsGiveTheSameRunWhetherItIsWatchedBetweenThem) {
    const Settings settings = scene(outpost, {"post.source=dis"});
    const auto unseen = start(settings);
    const auto watched = start(settings);
    for (std::uint32_t i = 1; i < 400; ++i) {
        const DriveAgents change{"post", {{i / 2, {i * 7 % 60 * 1.0, 30}}, {i, {i % 3 * 1.0, 30}}}};
        for (Simulation* simulation : {unseen.get(), watched.get()}) edit(*simulation, change);
        ASSERT_EQ(metric(*watched, "post.alive"), i + 1);
    }
    EXPECT_EQ(run(*unseen, 5).hash(), run(*watched, 5).hash());
}

TEST(Driven, AWrongEditChangesNothing) {
    const auto simulation = start(scene(outpost, {"post.source=dis"}));
    edit(*simulation, DriveAgents{"post", {{3}}});
    const std::uint64_t hash = simulation->hash();
    const std::vector<std::pair<Change, std::string>> cases = {
        {DriveAgents{"troop", {{99}}}, "moves by its own rules"},
        {DriveAgents{"post", {{2}}}, "not used twice"},
        {DriveAgents{"post", {{5}, {5}}}, "ids must rise"},
        {DriveAgents{"post", {{UINT32_MAX}}}, "ids end at"},
        {DriveAgents{"post", {{3, {61, 0}}}}, "outside the world"},
        {DriveAgents{"post", {{3, {NAN, 0}}}}, "outside the world"},
        {DriveAgents{"post", {{3, {}, {30, 0}}}}, "half the world"},
        {DriveAgents{"post", {{3, {}, {}, {INFINITY}}}}, "finite"},
        {AddAgents{"post", {{1, 1}}}, "from its source"}};
    for (const auto& one : cases)
        EXPECT_THAT(refusal([&] { edit(*simulation, one.first); }), HasSubstr(one.second));
    EXPECT_EQ(simulation->hash(), hash);
}

}  // namespace
}  // namespace throng::test
