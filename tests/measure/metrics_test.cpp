#include <fmt/core.h>

#include <numbers>
#include <numeric>

#include "support/plain_geometry.h"
#include "support/scenes.h"
#include "throng/measure/group_state.h"

namespace throng::test {
namespace {

using plain::norm;
using plain::sum;

Point plain_centroid(const Frame& frame, std::size_t count) {
    Point center{};
    for (int axis = 0; axis < frame.scenery.dimensions; ++axis) {
        const double per_radian = frame.scenery.size[axis] / (2 * std::numbers::pi);
        Point total{};
        for (std::size_t i = 0; i < count; ++i) {
            const double x = position_of(frame, i)[axis];
            total = sum(total, {std::cos(x / per_radian), std::sin(x / per_radian), x});
        }
        center[axis] = frame.scenery.wraps ? std::atan2(total[1], total[0]) * per_radian
                                           : total[2] / static_cast<double>(count);
    }
    return center;
}

/// The metrics of the first species, by all pairs.
std::map<std::string, double> plain_metrics(const Frame& frame, double link) {
    const std::size_t count = frame.species[0].ids.size();
    const auto n = static_cast<double>(count);
    const Point center = plain_centroid(frame, count);
    Point heading{};
    Point spin{};
    std::vector<double> nearest(count, INFINITY);
    std::vector<std::size_t> group(count);
    std::iota(group.begin(), group.end(), 0);
    double groups = n;
    for (std::size_t i = 0; i < count; ++i) {
        const Point h = heading_of(frame, i);
        const Point u = plain::offset(frame.scenery, center, position_of(frame, i));
        heading = sum(heading, h, 1 / n);
        spin = sum(
            spin, {u[1] * h[2] - u[2] * h[1], u[2] * h[0] - u[0] * h[2], u[0] * h[1] - u[1] * h[0]},
            1 / n / norm(u));
        for (std::size_t j = 0; j < count; ++j) {
            const double r =
                norm(plain::offset(frame.scenery, position_of(frame, i), position_of(frame, j)));
            if (j != i) nearest[i] = std::min(nearest[i], r);
            if (r >= link || group[i] == group[j]) continue;
            std::replace(group.begin(), group.end(), std::size_t{group[j]}, std::size_t{group[i]});
            --groups;
        }
    }
    std::sort(nearest.begin(), nearest.end());
    return {{"polarization", norm(heading)},
            {"heading_y", heading[1]},
            {"rotation", norm(spin)},
            {"groups", groups},
            {"nearest_distance", std::accumulate(nearest.begin(), nearest.end(), 0.0) / n},
            {"median_nearest_distance", (nearest[(count - 1) / 2] + nearest[count / 2]) / 2}};
}

TEST(Metrics, EqualThoseByAllPairs) {
    for (const Changes& changes : std::vector<Changes>{
             {},
             {"fish.count=3"},
             {"fish.count=2500", "size=[400,400]"},
             {"fish.count=4501", "size=[300,200]", "fish.start.region=[[0,0],[30,20]]"},
             {"edges=walls", "fish.count=41"},
             {"size=[60,70,80]"},
             {"size=[50,50,50]", "shape=round"},
             {"size=[1e5,2e5]"},
             {"size=[1e5,1e5]", "edges=walls", "fish.start.region=[[0,0],[900,60]]"},
         }) {
        for (const double link : {1.5, 6.0, 20.0}) {
            const auto simulation =
                start(changed(school(changes), {fmt::format("fish.group_distance={}", link)}), {3});
            const auto metrics = run(*simulation, 60).metrics();
            for (const auto& [name, value] : plain_metrics(simulation->frame(), link)) {
                EXPECT_NEAR(find_metric(metrics, "fish." + name).value_or(NAN), value,
                            1e-6 * (1 + std::abs(value)))
                    << name << " with " << testing::PrintToString(changes);
            }
        }
    }
}

TEST(Metrics, OfClumpsPilesAndStraysEqualThoseByAllPairs) {
    for (const char* size : {"size=[1000,1000]", "size=[1000,1000,1000]"}) {
        const auto simulation = start(school({size, "fish.count=40", "fish.group_distance=0.02"}));
        edit(*simulation, ScatterAgents{"fish", 900, Region{{50, 50, 50}, {50.5, 50.5, 50.5}}});
        edit(*simulation, AddAgents{"fish", std::vector<Point>(300, {50.25, 50.25, 50.25})});
        edit(*simulation, AddAgents{"fish", std::vector<Point>(20, {700, 1, 1})});
        const auto plain = plain_metrics(simulation->frame(), 0.02);
        for (const std::string name : {"groups", "nearest_distance", "median_nearest_distance"})
            EXPECT_NEAR(metric(*simulation, "fish." + name), plain.at(name), 1e-6 * plain.at(name))
                << name << " with " << size;
    }
}

// Near the distance at which one group takes over, nearly every link matters. The crowd is
// large enough for threads to cut it, and its last batch is partly empty.
TEST(Metrics, GroupsEqualThoseByAllPairsAtAnyVectorWidth) {
    for (const auto& [size, link] : {std::pair{"size=[120,120]", 1.8}, {"size=[40,40,40]", 2.0}}) {
        const Settings settings =
            school({"fish.count=4211", size, fmt::format("fish.group_distance={}", link)});
        const double expected = plain_metrics(start(settings)->frame(), link).at("groups");
        EXPECT_GT(expected, 100);
        EXPECT_LT(expected, 1500);
        for (const std::string& target : simd_targets()) {
            for (const int threads : {1, 3}) {
                const auto simulation = start(settings, {.threads = threads, .simd = target});
                EXPECT_EQ(simulation->metric("fish.groups"), expected) << size << " on " << target;
            }
        }
    }
}

TEST(Metrics, AMillAcrossTheSeamRotates) {
    const auto simulation = start(school({"fish.count=0"}));
    edit(*simulation,
         AddAgents{"fish", {{5, 0}, {0, 5}, {95, 0}, {0, 95}}, {{0, 1}, {-1, 0}, {0, -1}, {1, 0}}});
    EXPECT_NEAR(metric(*simulation, "fish.rotation"), 1, 1e-6);
    EXPECT_NEAR(metric(*simulation, "fish.polarization"), 0, 1e-6);
    EXPECT_NEAR(metric(*simulation, "fish.nearest_distance"), std::sqrt(50), 1e-5);
    EXPECT_EQ(metric(*simulation, "fish.groups"), 4);
}

TEST(GroupStates, BeginStrictlyBeyondTheirBounds) {
    EXPECT_EQ(group_state(0.66, 0.34), GroupState::polar);
    EXPECT_EQ(group_state(0.34, 0.66), GroupState::mill);
    EXPECT_EQ(group_state(0.34, 0.34), GroupState::swarm);
    for (const auto& [a, b] : {std::pair{0.65, 0.0}, {0.35, 0.0}, {0.9, 0.35}, {0.7, 0.7}}) {
        EXPECT_EQ(group_state(a, b), GroupState::transition);
        EXPECT_EQ(group_state(b, a), GroupState::transition);
    }
}

TEST(GroupStates, AreMetricsOfWhichExactlyOneIsSet) {
    const std::map<std::string, std::vector<Point>> headings_in{
        {"polar", {{1, 0}, {1, 0}, {1, 0}, {1, 0}}},
        {"mill", {{0, 1}, {-1, 0}, {0, -1}, {1, 0}}},
        {"swarm", {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}},
        {"transition", {{1, 0}, {1, 0}, {1, 0}, {-1, 0}}}};
    for (const auto& [state, headings] : headings_in) {
        const auto simulation = start(school({"fish.count=0"}));
        edit(*simulation, AddAgents{"fish", {{55, 50}, {50, 55}, {45, 50}, {50, 45}}, headings});
        for (const auto& other : headings_in)
            EXPECT_EQ(simulation->metric("fish." + other.first), other.first == state ? 1 : 0);
    }
}

TEST(Metrics, ThatAreUndefinedAreNotZero) {
    const auto metrics = start(school({"fish.count=1", "species.crab.count=3"}))->metrics();
    for (const char* name :
         {"fish.polarization", "fish.rotation", "fish.nearest_distance", "shark.speed",
          "shark.heading_x", "shark.median_nearest_distance", "fish.polar", "fish.transition"})
        EXPECT_EQ(find_metric(metrics, name), std::nullopt) << name;
    EXPECT_EQ(find_metric(metrics, "shark.alive"), 0);
    EXPECT_EQ(find_metric(metrics, "fish.groups"), 1);
}

}  // namespace
}  // namespace throng::test
