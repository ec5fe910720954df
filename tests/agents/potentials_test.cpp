#include <numbers>

#include "support/plain_geometry.h"
#include "support/scenes.h"

namespace throng::test {
namespace {

using testing::IsSupersetOf;

constexpr const char* two_sides = R"(
    world = { size = [60, 40] }
    [species.a]
    count = 150
    enemies = ["b"]
    motion = "free"
    speed = 1
    latency = 0
    randomness = 0
    [species.b]
    count = 100
    speed = 0
    randomness = 0
    )";

/// The moves of the first species in the next step.
std::vector<Point> next_moves(Simulation& simulation) {
    const Frame before = simulation.frame();
    const Frame after = run(simulation, 1).frame();
    std::vector<Point> moves(before.species[0].ids.size());
    for (std::size_t i = 0; i < moves.size(); ++i)
        moves[i] = plain::offset(before.scenery, position_of(before, i), position_of(after, i));
    return moves;
}

TEST(Grid, SteersLikeExactPairs) {
    for (const char* edges : {"edges=wrap", "edges=walls"}) {
        for (const char* rule :
             {"species.a.climb.x={of='enemies',width=3}",
              "species.a.climb.x={of=['a','b'],width=4,well=1.5}", "species.a.follow={width=3}",
              "species.a.follow={width=2,of='b'}"}) {
            const Settings settings = scene(two_sides, {edges, rule});
            const auto exact = next_moves(*start(changed(settings, {"method=pairs"})));
            const auto gridded = next_moves(*start(changed(settings, {"method=grid"})));
            std::vector<double> errors(exact.size());
            for (std::size_t i = 0; i < exact.size(); ++i)
                errors[i] = plain::norm(plain::sum(exact[i], gridded[i], -1));
            // A unit vector turns freely where the pulls cancel, so a few may differ by more.
            std::sort(errors.begin(), errors.end());
            EXPECT_LT(errors[errors.size() * 9 / 10], 0.05) << edges << rule;
            EXPECT_GT(errors.back(), 0) << edges << rule;
        }
    }
}

TEST(Grid, CountsFriendsAndEnemiesLikeExactPairs) {
    const auto dots = [](const std::string& method) {
        const Settings settings =
            scene(two_sides, {"species.a.morale.width=2", "method=" + method});
        return start(settings)->diagram("morale").at(0).marks.back().paths.at(0);
    };
    const std::vector<Point> exact = dots("pairs");
    const std::vector<Point> gridded = dots("grid");
    ASSERT_EQ(gridded.size(), 150);
    for (std::size_t i = 0; i < exact.size(); ++i)
        EXPECT_LT(plain::norm(plain::sum(exact[i], gridded[i], -1)), 0.05) << i;
}

TEST(Potentials, NeverActOnTheAgentItselfEvenWhenStale) {
    // The flow moves it away from where it was spread. Its boldness is about friend − 0.5.
    const Changes lone{"species.a.climb.x={of='friends',width=4,well=1}", "species.a.follow={}",
                       "species.a.flow={vector=[0.37,0.21],carries=true}",
                       "species.a.morale={surface='cusp',a={friend=1,constant=-1},b=-1}"};
    for (const char* fields :
         {"fields={method='pairs'}", "fields={method='grid',cell=1}",
          "fields={cell=1,update_every=5}", "fields={cell=1,update_every=3,background=true}"}) {
        const auto simulation =
            start_at(changed(scene(two_sides, lone), {fields}), {{"a", {{20.3, 10.7}}}, {"b", {}}});
        for (int step = 0; step < 12; ++step) {
            const Point move = next_moves(*simulation)[0];
            EXPECT_LT(plain::norm(plain::sum(move, {0.37, 0.21}, -1)), 0.01) << fields << step;
            EXPECT_NEAR(simulation->frame().species[0].boldness[0], 0.5, 1e-4) << fields << step;
        }
    }
}

TEST(Potentials, DoNotActBetweenAgentsAtOnePoint) {
    const Settings settings = scene(two_sides, {"species.a.climb.x={of=['a','b'],well=1}"});
    const auto simulation = start_at(settings, {{"a", {{9, 9}, {9, 9}}}, {"b", {{9, 9}}}});
    EXPECT_THAT(next_moves(*simulation), testing::Each(Point{}));
}

TEST(Potentials, ReachAcrossASeamButNoWall) {
    const Changes rule{"species.a.climb.x={of='enemies',width=4,turn=90}"};
    for (const char* method : {"method=pairs", "method=grid"}) {
        const auto pull = [&](const char* edges) {
            const Settings settings = changed(scene(two_sides, rule), {method, edges});
            return next_moves(*start_at(settings, {{"a", {{1, 20}}}, {"b", {{58, 20}}}}))[0];
        };
        EXPECT_NEAR(pull("edges=wrap")[1], -1, 1e-3) << method;
        EXPECT_LT(plain::norm(pull("edges=walls")), 0.01) << method;
    }
}

TEST(Potentials, AreBlockedLikeSight) {
    const Settings settings =
        scene(two_sides, {"species.a.climb.x.of=b", "polygons=[[[10,0],[11,0],[11,40],[10,40]]]"});
    const std::map<std::string, std::vector<Point>> apart{{"a", {{8, 20}}}, {"b", {{13, 20}}}};
    EXPECT_GT(next_moves(*start_at(settings, apart))[0][0], 0.99);
    EXPECT_EQ(next_moves(*start_at(changed(settings, {"block_sight=true"}), apart))[0], Point{});
}

TEST(StaleFields, ChangeOnlyAtTheirSteps) {
    // The enemy is put on the other side after step 1; this is the step at which that is felt.
    const auto noticed_at = [](const char* fields) {
        const Settings settings =
            scene(two_sides, {"species.a.climb.x.of=b", "a.speed=0.1", fields});
        const auto simulation = start_at(settings, {{"a", {{30, 20}}}, {"b", {{35, 20}}}});
        edit(run(*simulation, 1), MoveAgents{"b", {0}, {{25, 20}}});
        while (simulation->steps_taken() < 20 && next_moves(*simulation)[0][0] > 0) continue;
        return simulation->steps_taken() - 1;
    };
    EXPECT_EQ(noticed_at("fields={method='grid'}"), 1);
    EXPECT_EQ(noticed_at("fields={update_every=4}"), 4);
    EXPECT_EQ(noticed_at("fields={background=true}"), 2);
    EXPECT_EQ(noticed_at("fields={update_every=4,background=true}"), 8);
}

TEST(Method, AutoTakesPairsForFewAndTheGridForMany) {
    const auto same = [](const char* count, const char* method) {
        const Settings settings = built_in("rout", {count, "cell=1"});
        return run(*start(settings), 2).hash() ==
               run(*start(changed(settings, {method})), 2).hash();
    };
    EXPECT_TRUE(same("*.count=20", "method=pairs"));
    EXPECT_FALSE(same("*.count=20", "method=grid"));
    EXPECT_TRUE(same("*.count=2000", "method=grid"));
}

TEST(Method, AutoFoldsAGridForDenseCrowdsInAVastWorld) {
    int folded = 0;
    // A lattice's period is one of the distances between the two crowds, or near to one.
    for (int apart = 5; apart < 700; apart += 47) {
        const Settings settings =
            scene(two_sides, {"size=[3000,1000]", apart % 2 == 0 ? "edges=wrap" : "edges=walls",
                              "*.count=2500", "a.start.region=[[0,0],[20,20]]",
                              "b.start.region=[[" + std::to_string(apart) + ",0],[" +
                                  std::to_string(apart + 20) + ",20]]",
                              "species.a.climb.own={of='a',width=3,weight=0.5}",
                              "species.a.climb.x={of='b',width=3}"});
        const auto automatic = start(settings);
        const auto moves = next_moves(*automatic);
        const auto exact = next_moves(*start(changed(settings, {"method=pairs"})));
        folded += automatic->field_method() == "grid" ? 1 : 0;
        int off = 0;
        for (std::size_t i = 0; i < moves.size(); ++i)
            off += plain::distance(moves[i], exact[i]) > 0.1 ? 1 : 0;
        EXPECT_LT(off, 50) << apart;
        const auto resumed = load(settings, saved(*automatic), {2});
        EXPECT_EQ(run(*resumed, 3).hash(), run(*automatic, 3).hash()) << apart;
    }
    EXPECT_EQ(folded, 15);
    EXPECT_EQ(run(*start(built_in("rout", {"size=[3000,3000]", "*.count=2000",
                                           "*.start.region=[[0,0],[3000,3000]]"})),
                  1)
                  .field_method(),
              "pairs");
}

TEST(Layers, ShowEachPotentialAsItIsDefined) {
    const auto simulation =
        start_at(built_in("rout"), {{"white", {{16, 32}}}, {"black", {{48, 8}}}});
    EXPECT_THAT(simulation->layer_names(),
                IsSupersetOf({"white.climb.friends", "black.morale.enemy", "friend-friend"}));
    const auto value = [&](const char* name, double x, double y) {
        const auto [title, unit, raster, low, high] = simulation->layer(name);
        const auto column =
            static_cast<std::size_t>((x - low[0]) / (high[0] - low[0]) * raster.width);
        const auto row =
            static_cast<std::size_t>((high[1] - y) / (high[1] - low[1]) * raster.height);
        return raster.values.at(row * raster.width + column);
    };
    const double peak = 1 / (2 * std::numbers::pi * 4);
    EXPECT_NEAR(value("friend-friend", 16, 32), peak - 4 * peak, 1e-4);
    EXPECT_NEAR(value("friend-foe", 20, 32), peak * std::exp(-0.5), 1e-4);
    EXPECT_NEAR(value("foe-foe", 48, 8), peak - 4 * peak, 1e-4);
    EXPECT_NEAR(value("foe-friend", 48, 8), peak, 1e-4);
    EXPECT_NEAR(value("foe-friend", 16, 32), 0, 1e-4);
    EXPECT_NEAR(value("white.morale.enemy", 48, 10), std::exp(-0.5), 1e-3);
    EXPECT_EQ(simulation->diagram("kernels").at(0).title, "The kernels of black and white");
}

}  // namespace
}  // namespace throng::test
