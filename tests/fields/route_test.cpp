#include "throng/fields/route/route.h"

#include <numbers>

#include "fields/walkers.h"
#include "support/checks.h"
#include "support/plain_geometry.h"
#include "throng/space/terrain.h"

namespace throng::test {
namespace {

using testing::HasSubstr;

Polygon box(double left, double bottom, double right, double top) {
    return {{left, bottom, 0}, {right, bottom, 0}, {right, top, 0}, {left, top, 0}};
}

double degrees_between(const Point& a, const Point& b) {
    return std::abs(std::atan2(a[0] * b[1] - a[1] * b[0], dot(a, b))) * 180 / std::numbers::pi;
}

/// The shortest ways among polygons, by a graph of the corners that see each other.
class VisibilityGraph {
public:
    VisibilityGraph(const Scenery& scenery, const Point& goal) : solids_(scenery), points_{goal} {
        for (const Polygon& polygon : scenery.polygons)
            for (const Point& corner : polygon)
                for (const Point& off : box(-1e-4, -1.1e-4, 1.2e-4, 1.3e-4))
                    if (solids_.is_free(plus(corner, off))) points_.push_back(plus(corner, off));
        distances_.assign(points_.size(), INFINITY);
        distances_[0] = 0;
        for (std::vector<double> before; before != distances_;) {
            before = distances_;
            for (std::size_t i = 0; i < points_.size(); ++i)
                distances_[i] = std::min(distances_[i], distance_from(points_[i]));
        }
    }

    double distance_from(const Point& point) const {
        double least = INFINITY;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const Point move = minus(points_[i], point);
            if (distances_[i] + length(move) < least && !solids_.is_crossed(point, move))
                least = distances_[i] + length(move);
        }
        return least;
    }

private:
    plain::Solids solids_;
    std::vector<Point> points_;
    std::vector<double> distances_;
};

void expect_all_arrive(Course& course, double cell, double limit, std::size_t count = 300) {
    const std::vector<Place> starts = course.free_places(count);
    for (const double speed : {0.3, 1.0}) {
        const std::vector<double> taken = course.walk(starts, speed * cell, limit);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            const Point start = course.world().point(starts[i]);
            ASSERT_LT(taken[i], limit) << start[0] << ", " << start[1] << " at " << speed;
        }
    }
}

/// Streets one cell wide, all joined, with many dead ends and some loops.
SolidMap maze(int rooms) {
    const int side = 2 * rooms + 1;
    SolidMap map{static_cast<Word>(side), static_cast<Word>(side)};
    map.solid.assign(std::size_t{map.width} * map.height, 1);
    std::mt19937 random(7);
    for (int y = 1; y < side; y += 2) {
        for (int x = 1; x < side; x += 2) {
            map.solid[y * side + x] = 0;
            const auto random_key = random() % 16;
            if (x > 1 && (y == 1 || random_key <= 8)) map.solid[y * side + x - 1] = 0;
            if (y > 1 && (x == 1 || random_key >= 8)) map.solid[(y - 1) * side + x] = 0;
        }
    }
    return map;
}

template <class Height>
Raster heights_of(Word width, Word height, double cell_width, double cell_height,
                  const Height& at) {
    Raster raster{width, height, {}, cell_width, cell_height};
    for (Word row = height; row-- > 0;)
        for (Word column = 0; column < width; ++column)
            raster.values.push_back(
                static_cast<float>(at((column + 0.5) * cell_width, (row + 0.5) * cell_height)));
    return raster;
}

double tobler(double slope) {
    return std::exp(-3.5 * std::abs(slope + 0.05)) / std::exp(-0.175);
}

TEST(Route, PointsStraightAtTheGoalInTheOpen) {
    Scenery level{2, {100, 61.5}, false};
    set_terrain(level, {3, 1, {7, 7, 7}, 10, 10}, 0);
    for (const Scenery& scenery :
         {level, Scenery{2, {100, 61.5}, false}, Scenery{2, {100, 61.5}, true},
          Scenery{2, {90, 90}, false, true}}) {
        const Point goal{21.3, 50.1, 0};
        Course course(scenery, goal, 1.1);
        const std::vector<Place> places = course.free_places(20000);
        const auto steps = course.steps(places);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Point straight = plain::offset(scenery, course.world().point(places[i]), goal);
            // Half a wrapped world away, two ways are equally good.
            if (scenery.wraps && (std::abs(straight[0]) > 48 || std::abs(straight[1]) > 28.7))
                continue;
            ASSERT_NEAR(length(steps[i].way), 1, 1e-6);
            ASSERT_LT(degrees_between(steps[i].way, straight), 1)
                << straight[0] << ", " << straight[1];
        }
        expect_all_arrive(course, 1.1, 120);
    }
}

TEST(Route, WalksAreNearlyAsShortAsTheVisibilityGraphs) {
    Scenery scenery{2, {100, 80}, false};
    // Two walls far thinner than a cell, a trap that opens away from the goal, and a wedge.
    scenery.polygons = {box(30.02, -1, 30.03, 60),
                        {{45, 81, 0}, {55, 20, 0}, {55.01, 20, 0}},
                        {{70, 30, 0},
                         {85, 30, 0},
                         {85, 31, 0},
                         {71, 31, 0},
                         {71, 49, 0},
                         {85, 49, 0},
                         {85, 50, 0},
                         {70, 50, 0}},
                        {{5, 40, 0}, {22, 45, 0}, {12, 55, 0}}};
    const Point goal{29.5, 10, 0};
    const VisibilityGraph graph(scenery, goal);
    Course course(scenery, goal, 1);
    const std::vector<Place> starts = course.free_places(400);
    for (const double speed : {0.2, 1.0}) {
        const std::vector<double> taken = course.walk(starts, speed, 400);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            const Point start = course.world().point(starts[i]);
            const double shortest = graph.distance_from(start);
            if (length(minus(start, goal)) < 2) continue;
            ASSERT_GT(taken[i], shortest - 0.01) << start[0] << ", " << start[1];
            ASSERT_LT(taken[i], shortest * 1.03 + 1) << start[0] << ", " << start[1];
        }
    }
}

TEST(Route, NobodyStaysOnTheRidgeBetweenTwoEqualWays) {
    for (const double middle : {32.0, 32.5}) {
        Scenery scenery{2, {64, 64}, false};
        scenery.discs = {{{20, middle, 0}, 6}};
        scenery.polygons = {box(40, middle - 10, 40.1, middle + 10)};
        Course course(scenery, {5, middle, 0}, 1);
        std::vector<Place> starts;
        starts.reserve(148);
        for (int i = 0; i < 148; ++i)
            starts.push_back(course.world().place({26.15 + i / 4.0, middle, 0}));
        for (const double speed : {0.1, 0.5, 1.0})
            EXPECT_THAT(course.walk(starts, speed, 80), testing::Each(testing::Lt(80))) << speed;
    }
}

TEST(Route, LeadsThroughStreetsOneCellWide) {
    for (const bool wraps : {false, true}) {
        for (const double cell : {1.0, 0.8, 0.45}) {
            Scenery scenery{2, {41, 57.4}, wraps};
            scenery.map = std::make_shared<SolidMap>(maze(20));
            Course course(scenery, {39.9, 1.5, 0}, cell);
            expect_all_arrive(course, cell, 300, 100);
        }
    }
}

TEST(Route, LeadsAroundDiscsAndAcrossSeams) {
    for (int kind = 0; kind < 3; ++kind) {
        Scenery scenery{2, {100, 100}, kind == 0, kind == 2};
        std::mt19937 random(kind);
        const auto up_to = [&](double most) {
            return most * 0x1p-32 * static_cast<double>(random());
        };
        while (scenery.discs.size() < 60) {
            const Disc disc{{up_to(100), up_to(100), 0}, 0.05 + up_to(5)};
            if (length(minus(disc.center, {50, 3, 0})) > 9) scenery.discs.push_back(disc);
        }
        Course course(scenery, {50, 3, 0});
        expect_all_arrive(course, 100.0 / 256, 160);
        if (scenery.wraps) {
            EXPECT_GT(course.step({50, 99.5, 0}).way[1], 0.99);
        }
    }
}

TEST(Route, IsZeroWhereTheGoalCannotBeReached) {
    Scenery scenery{2, {64, 64}, false};
    scenery.polygons = {box(40.2, -1, 40.21, 65)};
    Course course(scenery, {39, 30, 0}, 1);
    const std::vector<Place> places = course.free_places(3000);
    const auto steps = course.steps(places);
    for (std::size_t i = 0; i < places.size(); ++i)
        ASSERT_EQ(steps[i].way == Point{}, course.world().point(places[i])[0] > 40.2);
    const Raster times = course.route().layer().raster;
    EXPECT_NEAR(times.values[0], std::hypot(38.5, 33.5), 1e-3);
    EXPECT_TRUE(std::isnan(times.values[63]));
}

TEST(Route, RefusesAGoalThatIsNotFreeAndATinyCell) {
    Scenery scenery{2, {64, 64}, false, true};
    scenery.discs = {{{20, 20, 0}, 5}};
    const auto refused = [&](const Point& goal, double cell) {
        return refusal([&] { Course(scenery, goal, cell); });
    };
    EXPECT_THAT(refused({21, 20, 0}, 1), HasSubstr("[21, 20] is in or on an obstacle"));
    EXPECT_THAT(refused({1, 1, 0}, 1), HasSubstr("outside the world"));
    EXPECT_THAT(refused({30, 1e300, 0}, 1), HasSubstr("outside the world"));
    EXPECT_THAT(refused({30, 30, 0}, 1e-9), HasSubstr("use a larger one"));
    EXPECT_EQ(refused({30, 30, 0}, 1e9), "accepted");
}

TEST(Route, HasTheSameBitsOnEveryTargetForAnyPlaces) {
    for (const bool wraps : {false, true}) {
        Scenery scenery{2, {50, 40}, wraps};
        scenery.discs = {{{20, 20, 0}, 5}};
        set_terrain(
            scenery,
            heights_of(25, 20, 10, 10,
                       [](double x, double y) { return 9 * std::sin(x / 20) * std::cos(y / 30); }),
            0.4);
        std::mt19937 random(3);
        std::vector<Place> places{
            {0, 0, 0}, {UINT32_MAX, UINT32_MAX, 0}, {INT32_MAX, INT32_MAX, 0}};
        while (places.size() < 3001)
            places.push_back({static_cast<Word>(random()), static_cast<Word>(random()), 0});
        const auto expected = Course(scenery, {7, 9, 0}, 1, {1, "scalar"}).steps(places);
        for (const std::string& target : simd_targets())
            EXPECT_TRUE(Course(scenery, {7, 9, 0}, 1, {3, target}).steps(places) == expected)
                << target;
    }
}

TEST(Terrain, PaceIsToblersAlongTheGroundWhateverTheStretch) {
    // A unit of the world is 20 m along x and 6 m along y.
    Scenery scenery{2, {10, 50}, false};
    set_terrain(scenery,
                heights_of(20, 10, 10, 30, [](double x, double y) { return 0.2 * x - 0.1 * y; }),
                INFINITY);
    Course course(scenery, {5, 25, 0});
    for (const Course::Step& step : course.steps(course.free_places(500))) {
        const double east = 20 * step.way[0];
        const double north = 6 * step.way[1];
        ASSERT_NEAR(step.pace, tobler((0.2 * east - 0.1 * north) / std::hypot(east, north)), 1e-5);
    }
    set_terrain(scenery, heights_of(20, 10, 10, 30, [](double, double) { return 1700; }), 0);
    EXPECT_EQ(Course(scenery, {5, 25, 0}).step({1, 2, 0}).pace, 1);
}

TEST(Terrain, UphillTakesLongerThanDownhill) {
    Scenery scenery{2, {101, 41}, false};
    set_terrain(scenery, heights_of(101, 41, 10, 10, [](double x, double) { return 0.15 * x; }),
                INFINITY);
    const Raster times = Course(scenery, {50.5, 20.5, 0}, 1).route().layer().raster;
    EXPECT_NEAR(times.values[20 * 101 + 10], 40 / tobler(0.15), 0.1);
    EXPECT_NEAR(times.values[20 * 101 + 90], 40 / tobler(-0.15), 0.1);
}

TEST(Terrain, WalkersClimbASteepConeSoonerThanStraightUp) {
    Scenery scenery{2, {40, 40}, false};
    set_terrain(scenery,
                heights_of(40, 40, 1, 1,
                           [](double x, double y) { return -0.9 * std::hypot(x - 20, y - 20); }),
                INFINITY);
    Course course(scenery, {20, 20, 0}, 1);
    const std::vector<Place> starts = course.free_places(100);
    for (const double speed : {0.3, 1.0}) {
        const std::vector<double> taken = course.walk(starts, speed, 1000);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            const double distance = length(minus(course.world().point(starts[i]), {20, 20, 0}));
            if (distance < 5) continue;
            ASSERT_LT(taken[i], distance / tobler(0.9));
        }
    }
}

TEST(Terrain, NobodyIsTrappedAtACliffOrOnBrokenGround) {
    std::mt19937 random(9);
    const Raster cliff = heights_of(
        32, 32, 1, 1, [](double x, double y) { return (x > 20 ? 4 : 0) + std::max(0.0, y - 25); });
    const Raster broken = heights_of(
        32, 32, 1, 1, [&](double, double) { return static_cast<double>(random() % 1000) / 400; });
    for (const Raster& heights : {cliff, broken}) {
        Scenery scenery{2, {32, 32}, false};
        scenery.discs = {{{14, 12, 0}, 3}, {{24, 20, 0}, 0.3}};
        set_terrain(scenery, heights, INFINITY);
        for (const double cell : {1.0, 1.0 / 3}) {
            Course course(scenery, {8.9, 2.2, 0}, cell);
            expect_all_arrive(course, cell, 2000, 60);
        }
    }
}

TEST(Terrain, SteepCellsAndGapsAreSolidBesideAMap) {
    Scenery scenery{2, {60, 20}, false};
    scenery.map = std::make_shared<SolidMap>(SolidMap{1, 4, {1, 0, 0, 0}});
    const Raster heights{6, 1, {0, 1, 2, 13, NAN, 5}, 10, 10};
    EXPECT_THAT(steepness(heights).values,
                testing::Pointwise(testing::NanSensitiveFloatEq(),
                                   std::vector<float>{0.1F, 0.1F, 0.6F, 1.1F, NAN, 0}));
    set_terrain(scenery, heights, 0.6);
    EXPECT_THAT(scenery.impassable->solid, testing::ElementsAre(0, 0, 0, 1, 1, 0));
    Device host(resolved({1}));
    const Obstacles obstacles(host, scenery);
    const World& world = obstacles.surfaces().world;
    EXPECT_TRUE(obstacles.is_free(world.place({29, 14, 0})));
    EXPECT_FALSE(obstacles.is_free(world.place({29, 16, 0})));
    EXPECT_FALSE(obstacles.is_free(world.place({45, 5, 0})));
    const Point end =
        world.point(slide(obstacles.surfaces(), world.place({28, 14, 0}), {25, 3, 0}));
    EXPECT_LT(length(minus(end, {30, 15, 0})), 1e-4);
    set_terrain(scenery, heights, INFINITY);
    EXPECT_THAT(scenery.impassable->solid, testing::ElementsAre(0, 0, 0, 0, 1, 0));
}

/// Expects all who start west of x = 480 to arrive, by a way not much longer than the shortest.
void expect_short_ways(const Scenery& scenery, const Scenery& outlines, double speed,
                       double slack) {
    const Point goal{600, 100, 0};
    Course course(scenery, goal);
    const VisibilityGraph graph(outlines, goal);
    std::vector<Place> starts;
    for (const Place& place : course.free_places(400)) {
        const Point point = course.world().point(place);
        if (point[0] < 480 && point[0] > 300 && point[1] < 250) starts.push_back(place);
    }
    ASSERT_GT(starts.size(), 15);
    const std::vector<double> walked = course.walk(starts, speed, 1500);
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const Point start = course.world().point(starts[i]);
        ASSERT_LT(walked[i], 1.03 * graph.distance_from(start) + slack)
            << start[0] << ", " << start[1];
    }
}

TEST(Route, FindsEveryPassageThatCanBeWalked) {
    std::mt19937 random(15);
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
    };
    for (int trial = 0; trial < 12; ++trial) {
        const double y = between(80, 120);
        const double width = std::pow(10, between(-1.3, 0.7));
        const double depth = std::pow(10, between(-0.5, 1.7));
        const double speed = between(0.3, 1.5);
        SCOPED_TRACE(testing::Message() << "y " << y << ", width " << width << ", depth " << depth
                                        << ", speed " << speed);
        Scenery scenery{.size = {1000, 600, 0}, .wraps = false};

        // A straight door, a slanted one, and a corridor with two bends.
        for (const double rise : {0.0, depth / 2}) {
            scenery.polygons = {
                {{495, 0, 0}, {495 + depth, 0, 0}, {495 + depth, y + rise, 0}, {495, y, 0}},
                {{495, y + width, 0},
                 {495 + depth, y + width + rise, 0},
                 {495 + depth, 550, 0},
                 {495, 550, 0}}};
            expect_short_ways(scenery, scenery, speed, 8);
        }
        scenery.polygons = {box(495, 0, 540, y), box(515 + width, y, 540, y + 30),
                            box(495, y + width, 515, y + 30 + width),
                            box(495, y + 30 + width, 540, 550)};
        expect_short_ways(scenery, scenery, speed, 12);

        // Two discs that nearly touch.
        Scenery outlines = scenery;
        scenery.polygons = {box(499, 0, 501, y - 20), box(499, y + 20, 501, 550)};
        scenery.discs = {{{500, y - 15 - width / 2, 0}, 15}, {{500, y + 15 + width / 2, 0}, 15}};
        outlines.polygons = {box(485, 0, 515, y - width / 2), box(485, y + width / 2, 515, 550)};
        expect_short_ways(scenery, outlines, speed, 8);
    }
}

}  // namespace
}  // namespace throng::test
