// Sight over terrain. cli/real_ground_test.cpp holds it against GDAL on real heights.

#include <cmath>
#include <random>
#include <set>

#include "support/plain_geometry.h"
#include "support/property.h"
#include "support/scenes.h"
#include "throng/simulation/explanation.h"

namespace throng::test {
namespace {

double plain_height(const Scenery& scenery, const Point& point) {
    const Raster& heights = scenery.terrain->heights;
    const double x = point[0] / scenery.size[0] * heights.width - 0.5;
    const double y = (1 - point[1] / scenery.size[1]) * heights.height - 0.5;
    const auto index = [&](double at, double count) {
        return static_cast<std::size_t>(scenery.wraps ? at - count * std::floor(at / count)
                                                      : std::clamp(at, 0.0, count - 1));
    };
    double height = 0;
    for (const double column : {std::floor(x), std::floor(x) + 1})
        for (const double row : {std::floor(y), std::floor(y) + 1})
            height += (1 - std::abs(x - column)) * (1 - std::abs(y - row)) *
                      heights.values[index(row, heights.height) * heights.width +
                                     index(column, heights.width)];
    return height;
}

/// Meters between a line of sight and the ground, where it crosses rows and columns of centers.
double least_headroom(const Scenery& scenery, const Point& from, const Point& way, double eye) {
    const double first = plain_height(scenery, from);
    const double rise = plain_height(scenery, plain::sum(from, way)) - first;
    double least = eye;
    for (const int axis : {0, 1}) {
        const Raster& heights = scenery.terrain->heights;
        const int cells = static_cast<int>(axis == 0 ? heights.width : heights.height);
        for (int line = -cells; line < 2 * cells; ++line) {
            const double share =
                ((line + 0.5) * scenery.size[axis] / cells - from[axis]) / way[axis];
            if (share > 0 && share < 1)
                least = std::min(least, first + eye + rise * share -
                                            plain_height(scenery, plain::sum(from, way, share)));
        }
    }
    return least;
}

Raster random_hills(std::mt19937& random) {
    const auto pick = [&](unsigned count) { return static_cast<double>(random() % count); };
    Raster hills{
        static_cast<Word>(1 + random() % 150), static_cast<Word>(1 + random() % 90), {}, 5, 5};
    const double roughness = pick(3) * 0.7;
    const double wave = 0.02 + pick(10) * 0.03;
    for (Word cell = 0; cell < hills.width * hills.height; ++cell) {
        const Word row = cell / hills.width;
        hills.values.push_back(static_cast<float>(
            900 + 6 * std::sin(cell % hills.width * wave) * std::cos(row * wave) +
            roughness * pick(100) / 100));
    }
    return hills;
}

TEST(Sight, OverRandomHillsIsThatOfAPlainTest) {
    int hidden = 0;
    int seen = 0;
    check_property(40, [&](std::uint32_t seed) {
        std::mt19937 random(seed);
        const Raster hills = random_hills(random);
        const double eye = random() % 2 == 0 ? 1.7 : 0.4;
        GivenInputs inputs;
        inputs.rasters["hills"] = hills;
        const auto simulation =
            start(scene(R"(world.size = [300, 200]
                     terrain = { heights = "hills", block_sight = true }
                     species.a = { count = 150, flee = { from = ["a"], range = 90 } })",
                        {random() % 2 == 0 ? "edges=wrap" : "edges=walls",
                         "seed=" + std::to_string(seed), "eye_height=" + std::to_string(eye)}),
                  {1}, inputs);
        const Frame frame = simulation->frame();
        for (std::uint32_t id = 0; id < 12; ++id) {
            const Explanation told = simulation->explain("a", id).value_or(Explanation());
            std::set<std::uint32_t> sensed;
            for (const Explanation::Neighbor& other : told.pulls.at(0).neighbors)
                sensed.insert(other.id);
            for (const std::uint32_t other : frame.species[0].ids) {
                const Point way =
                    plain::offset(frame.scenery, told.position, position_of(frame, other));
                if (other == id || plain::norm(way) > 89.99) continue;
                const double headroom = least_headroom(frame.scenery, told.position, way, eye);
                if (std::abs(headroom) > 1e-3) RC_ASSERT(sensed.contains(other) == (headroom > 0));
                ++(headroom > 0 ? seen : hidden);
            }
        }
    });
    EXPECT_GT(hidden, 2000);
    EXPECT_GT(seen, 2000);
}

/// Two agents with a bank of 3 m between them.
std::unique_ptr<Simulation> across_a_bank(const Changes& changes) {
    GivenInputs inputs;
    inputs.rasters["bank"] = {5, 1, {0, 0, 3, 0, 0}, 10, 50};
    return start_at(scene(R"(world.edges = "walls"
                             terrain = { heights = "bank", block_sight = true }
                             species.a = { motion = "free", randomness = 0, enemies = ["b"] }
                             species.b.speed = 0)",
                          changes),
                    {{"a", {{15, 25}}}, {"b", {{35, 26}}}}, inputs);
}

TEST(Sight, IsBlockedForEveryRuleThatLooksAtNeighbors) {
    for (const std::string rule :
         {"school={with='b',sensory_range=30}", "couzin={with='b',attraction=30}",
          "boids={with='b',range=30}", "pair={with='b',range=30,attraction=1}",
          "flee={from='b',range=30,weight=1}", "chase={prey='b',range=30}",
          "climb.up={of='b',width=20}", "follow={of='b',width=20}", "fire={range=30,hit=1}",
          "morale={width=30,kill=0.1}",
          "script='self.steer(sum(o.direction for o in neighbors(\"b\", within=30)))'"}) {
        const auto end = [&](const char* change) {
            const auto simulation = across_a_bank({"species.a." + rule, change});
            const Frame frame = run(*simulation, 2).frame();
            return std::pair(frame.species[0].positions, frame.species[1].positions);
        };
        const auto unseen = end("eye_height=2.9");
        EXPECT_NE(end("eye_height=3.1"), unseen) << rule;
        EXPECT_EQ(end("eye_height=3.1"), end("terrain.block_sight=false")) << rule;
        EXPECT_EQ(unseen.second.size(), 2U) << rule;
        EXPECT_EQ(unseen.first.size(), 2U) << rule;
    }
}

TEST(Sight, HasALayerForEachSide) {
    const Raster seen = across_a_bank({})->layer("a.sight").raster;
    for (Word cell = 0; cell < 5; ++cell)
        EXPECT_EQ(seen.values.at(seen.height / 2 * seen.width + (2 * cell + 1) * seen.width / 10),
                  cell < 3 ? 1 : 0)
            << cell;
    EXPECT_THAT(across_a_bank({"a.enemies=[]", "a.friends=[b]"})->layer("a.sight").raster.values,
                testing::Each(1));
    EXPECT_THAT(refusal([] { across_a_bank({"method=grid"}); }),
                testing::HasSubstr("sees through"));
}

}  // namespace
}  // namespace throng::test
