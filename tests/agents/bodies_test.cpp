#include <cmath>
#include <random>

#include "support/plain_geometry.h"
#include "support/property.h"
#include "support/scenes.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// People who walk east, in meters and steps of 0.05 s.
Settings pedestrians(const Changes& changes = {}) {
    return scene(R"(
        world = { size = [24, 10], seconds_per_step = 0.05 }
        [species.a]
        count = 1
        radius = 0.2
        motion = "free"
        speed = 0.06
        latency = 0
        randomness = 0
        flow.vector = [1, 0]
        )",
                 changes);
}

struct Clearances {
    double bodies = INFINITY;
    double walls = INFINITY;
};

Clearances clearances_in(const Frame& frame) {
    std::vector<Disc> bodies;
    for (std::size_t species = 0; species < frame.species.size(); ++species)
        for (std::size_t i = 0; i < frame.species[species].ids.size(); ++i)
            bodies.push_back(
                {position_of(frame, i, species), frame.species[species].body_length / 2});
    const plain::Solids solids(frame.scenery);
    Clearances least;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (const auto surfaces = solids.surfaces(bodies[i].center); !surfaces.empty())
            least.walls = std::min(least.walls, surfaces.front().gap - bodies[i].radius);
        for (std::size_t j = 0; j < i; ++j)
            least.bodies = std::min(
                least.bodies,
                plain::norm(plain::offset(frame.scenery, bodies[i].center, bodies[j].center)) -
                    bodies[i].radius - bodies[j].radius);
    }
    return least;
}

TEST(Bodies, InSingleFileWalkAsFastAsTheirSpacingAllows) {
    for (const auto& [seconds, meters] : {std::pair{0.05, 1.0}, {1.0, 1.0}, {0.1, 0.5}}) {
        for (const int count : {12, 20, 30, 48}) {
            const double spacing = 24.0 / count;
            std::vector<Point> file;
            file.reserve(count);
            for (int i = 0; i < count; ++i) file.push_back({i * spacing / meters, 5});
            Settings settings = pedestrians();
            settings.set("world.size", Value::List{24 / meters, 10}, "test");
            settings.set("world.meters_per_unit", meters, "test");
            settings.set("world.seconds_per_step", seconds, "test");
            settings.set("species.a.radius", 0.2 / meters, "test");
            settings.set("species.a.speed", 1.2 * seconds / meters, "test");
            const double speed = metric(run(*start_at(settings, {{"a", file}}), 3), "a.speed");
            EXPECT_NEAR(speed * meters / seconds, std::min(1.2, spacing - 0.4), 1e-4)
                << seconds << " s, " << count;
        }
    }
}

TEST(Bodies, MoveAsThePlainModelSays) {
    const auto crowd =
        start(pedestrians({"size=[9,9]", "edges=walls", "a.count=90", "discs=[[4,4,1]]"}));
    const Frame before = crowd->frame();
    const Frame after = run(*crowd, 1).frame();
    const plain::Solids solids(before.scenery);
    int exact = 0;
    int slowed = 0;
    for (std::size_t i = 0; i < 90; ++i) {
        const Point own = position_of(before, i);
        Point way{1, 0, 0};
        std::vector<Point> others;
        for (std::size_t j = 0; j < 90; ++j)
            if (j != i) others.push_back(plain::sum(position_of(before, j), own, -1));
        for (const Point& other : others)
            way = plain::sum(way, other,
                             -8 * std::exp((0.4 - plain::norm(other)) / 0.1) / plain::norm(other));
        for (const auto& wall : solids.surfaces(own))
            way = plain::sum(way, wall.normal, 5 * std::exp((0.2 - wall.gap) / 0.02));
        way = plain::scaled(way, 1 / plain::norm(way));
        double speed = 1.2;
        for (const Point& other : others)
            if (plain::inner(other, way) > 0 &&
                std::abs(other[0] * way[1] - other[1] * way[0]) < 0.4)
                speed = std::min(speed, plain::norm(other) - 0.4);
        exact += plain::distance(position_of(after, i), plain::sum(own, way, speed * 0.05)) < 2e-4
                     ? 1
                     : 0;
        slowed += speed < 1.2 ? 1 : 0;
    }
    // The rest would have touched a wall or a body.
    EXPECT_GE(exact, 86);
    EXPECT_GT(slowed, 30);
}

TEST(Bodies, NeverOverlapNorComeTooNearAWall) {
    check_property(24, [](std::uint32_t seed) {
        std::mt19937 random(seed);
        const auto one_of = [&](const Changes& choices) {
            return choices[random() % choices.size()];
        };
        const bool is_solid = random() % 4 == 0;
        const auto crowd = start(scene(
            R"(
            obstacles = { count = 3, radius = 1.5 }
            species.a = { count = 45, radius = 0.5, climb.in = { of = "b", width = 6 } }
            species.b = { count = 12, radius = 0.9, motion = "free", climb.in = { of = "a", width = 6 } }
            )",
            {is_solid ? "size=[14,14,14]" : "size=[24,24]",
             is_solid ? "polygons=[]" : "polygons=[[[8,8],[16,9],[11,13]]]",
             one_of({"edges=wrap", "edges=walls", "shape=round"}),
             one_of({"*.speed=0.1", "*.speed=3"}),
             one_of({"seconds_per_step=0.1", "seconds_per_step=1", "seconds_per_step=20"}),
             one_of({"meters_per_unit=1", "meters_per_unit=50"}), "seed=" + std::to_string(seed)}));
        for (int step = 0; step < 40; ++step, crowd->step()) {
            const Clearances least = clearances_in(crowd->frame());
            RC_ASSERT(least.bodies > -1e-4);
            RC_ASSERT(least.walls > -1e-4);
        }
    });
}

TEST(Bodies, ThatStandInALineHoldIt) {
    std::vector<Point> line;
    line.reserve(20);
    for (int i = 0; i < 20; ++i) line.push_back({12, 0.25 + 0.5 * i});
    const auto front = [&](const char* radius) {
        const auto push =
            start_at(pedestrians({"edges=walls", "a.count=80", "a.start.region=[[0,0],[10,10]]",
                                  "species.line.motion=free", radius}),
                     {{"line", line}});
        const Frame frame = run(*push, 600).frame();
        EXPECT_NEAR(position_of(frame, 7, 1)[0], 12, 1e-6);
        double farthest = 0;
        for (std::size_t i = 0; i < 80; ++i)
            farthest = std::max(farthest, position_of(frame, i)[0]);
        return farthest;
    };
    EXPECT_THAT(front("line.radius=0.2"), AllOf(testing::Gt(11), testing::Lt(12)));
    EXPECT_GT(front("line.radius=0"), 23);
}

TEST(Bodies, ThatArePutOnOneAnotherPart) {
    const auto heap = start_at(pedestrians(), {{"a", std::vector<Point>(6, {5, 5})}});
    EXPECT_GT(clearances_in(run(*heap, 200).frame()).bodies, 0);
    edit(*heap, ScatterAgents{"a", 30, Region{{0, 0, 0}, {1, 1, 0}}});
    EXPECT_GT(clearances_in(run(*heap, 600).frame()).bodies, 0);
}

TEST(Bodies, ThatDoNotFitAreRefused) {
    EXPECT_THAT(refusal([] { start(pedestrians({"a.start.region=[[0,0],[9,0.3]]"})); }),
                AllOf(HasSubstr("a.start.region"), HasSubstr("0.3 wide along y, and a body 0.4")));
    EXPECT_THAT(refusal([] { start(pedestrians({"a.start.region=[[0,0],[2,2]]", "a.count=40"})); }),
                AllOf(HasSubstr("a.start.region"), HasSubstr("of 40 bodies")));
    EXPECT_THAT(refusal([] { start(pedestrians({"a.radius=6"})); }), HasSubstr("a.radius"));
    EXPECT_EQ(refusal([] { start(pedestrians({"a.start.region=[[0,0],[9,0.4]]", "a.count=9"})); }),
              "accepted");
}

}  // namespace
}  // namespace throng::test
