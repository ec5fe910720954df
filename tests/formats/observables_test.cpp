// python/tests/test_measures.py checks every measure against NumPy. Here are the cases whose
// answers are known by construction.

#include "throng/tracks/measure/observables.h"

#include <numbers>
#include <random>

#include "support/checks.h"
#include "throng/tracks/measure/filters.h"
#include "throng/tracks/measure/neighbors.h"

namespace throng::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::HasSubstr;

/// `place(frame, individual)` is NaN for a gap.
template <class Place>
std::shared_ptr<TrackSource> film_of(int frames, std::uint32_t count, const Place& place,
                                     TrackInfo info = {.name = "film", .fps = 10}) {
    auto all = std::make_shared<std::vector<TrackFrame>>();
    for (int number = 0; number < frames; ++number) {
        TrackFrame frame{number};
        for (std::uint32_t individual = 0; individual < count; ++individual) {
            const Point position = place(number, individual);
            if (!is_position(position)) continue;
            frame.individuals.push_back(individual);
            frame.positions.push_back(position);
        }
        all->push_back(frame);
    }
    return tracks_of_frames(std::move(info), all);
}

Point on_circle(double radius, double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return {100 + radius * std::cos(angle), 50 + radius * std::sin(angle)};
}

TrackInfo wrapped_info() {
    return {.world = Scenery{.size = {10, 10}}, .scale = 2};
}

TEST(Observables, OfTwoWhoCircleSideBySide) {
    const auto film = film_of(181, 2, [](int frame, std::uint32_t individual) {
        return on_circle(20 + individual * 4, frame * 2);
    });
    const std::optional<Tank> tank = choose_tank(*film, {});
    ASSERT_TRUE(tank);
    const Observations seen = observe(*film, {.tank = tank});
    EXPECT_THAT(seen["turning_rate"].values, Each(DoubleNear(20, 1e-9)));
    EXPECT_EQ(seen["turning_rate"].values.size(), 2 * 179);
    EXPECT_EQ(seen["turning_rate"].unit, "deg/s");
    EXPECT_NEAR(seen["acceleration"].values[0], std::pow(seen["speed"].values[0], 2) / 20, 1e-9);
    EXPECT_THAT(seen["nearest_distance"].values, Each(DoubleNear(4, 1e-9)));
    EXPECT_NEAR(seen["bearing"].values[0], -91, 1e-9);
    EXPECT_NEAR(seen["bearing"].values[1], 89, 1e-9);
    EXPECT_THAT(seen["relative_heading"].values, Each(DoubleNear(0, 1e-9)));
    EXPECT_NEAR(seen["wall_gap"].values[0], 4, 1e-6);
    EXPECT_THAT(seen["wall_angle"].values, Each(DoubleNear(91, 1e-6)));
    EXPECT_EQ(seen["speed"].block_ends.size(), time_blocks);
    EXPECT_EQ(seen["speed"].block_ends.back(), 2 * 180);
    EXPECT_EQ(seen.autocorrelation.lags.back(), 2);
    EXPECT_NEAR(seen.autocorrelation.values.back(), std::cos(40 * std::numbers::pi / 180), 1e-9);

    const Observations few = observe(*film, {.max_positions = 100});
    EXPECT_EQ(few.stride, 4);
    EXPECT_EQ(few["nearest_distance"].values.size(), 2 * 46);
    EXPECT_TRUE(few["wall_gap"].values.empty());
}

TEST(Observables, FindTheNearestAcrossTheEdgesOfAWrappedWorld) {
    std::mt19937 random(1);
    for (const std::size_t count : {2, 3, 40}) {
        FrameMotion motion;
        for (std::size_t i = 0; i < count; ++i)
            motion.movers.push_back(
                {{static_cast<double>(random() % 20), static_cast<double>(random() % 20)}});
        for (const TrackInfo& info : {wrapped_info(), TrackInfo()}) {
            NeighborSweep sweep(info);
            sweep.take(motion);
            for (std::size_t own = 0; own < count; ++own) {
                std::vector<double> distances;
                distances.reserve(motion.movers.size());
                for (const Mover& other : motion.movers)
                    distances.push_back(length(
                        offset_in(period_of(info), motion.movers[own].position, other.position)));
                distances[own] = HUGE_VAL;
                EXPECT_EQ(sweep.nearest(own).index,
                          std::min_element(distances.begin(), distances.end()) - distances.begin());
            }
        }
    }
}

TEST(TrackFilters, KeepAnEvenMotionAtGapsEndsAndAWorldsEdge) {
    const auto place = [](int frame, std::uint32_t individual) {
        return frame == 9 && individual == 0 ? Point{NAN}
                                             : Point{std::fmod(0.3 + frame * 1.7, 10), 4};
    };
    const auto tracks = smoothed(window_of(film_of(40, 2, place, wrapped_info()), {3, 30}), 2);
    EXPECT_EQ(tracks->info().frames, 28);
    for (int pass = 0; pass < 2; ++pass) {
        tracks->rewind();
        int number = 3;
        for (TrackFrame frame; tracks->next(frame); ++number) {
            ASSERT_EQ(frame.number, number);
            ASSERT_EQ(frame.positions.size(), number == 9 ? 1 : 2);
            for (const Point& position : frame.positions)
                EXPECT_NEAR(position[0], 2 * place(number, 1)[0], 1e-9) << number;
        }
        EXPECT_EQ(number, 31);
    }
}

TEST(TrackFilters, AWindowCountsItsOwnIndividuals) {
    const auto film = film_of(20, 3, [](int frame, std::uint32_t individual) {
        return individual == 0 && frame > 4 ? Point{NAN} : Point{1, 1};
    });
    EXPECT_THAT(window_of(film, parse_frames("5:"))->info().labels, testing::ElementsAre("1", "2"));
    EXPECT_THAT(refusal([&] { window_of(film, {20}); }), HasSubstr("numbers 0 to 19"));
    for (const char* text : {"5", "9:3", "a:4", "1.5:3", "1:2:3", ""})
        EXPECT_THAT(refusal([&] { parse_frames(text); }), HasSubstr("FIRST:LAST")) << text;
    EXPECT_THAT(refusal([&] { smoothed(film, NAN); }), HasSubstr("out of range"));
}

TEST(Tanks, AreFittedDespiteStraysAndOnlyWhereTheyAreOutlined) {
    std::mt19937 random(2);
    const auto share = [&] { return static_cast<double>(random() % 10001) / 10000; };
    const auto round = film_of(500, 10, [&](int frame, std::uint32_t individual) {
        const double radius = 30 * std::sqrt(share());
        return frame % 100 == 0 && individual == 0 ? Point{70, 20}
                                                   : on_circle(radius, 360 * share());
    });
    const Tank circle = choose_tank(*round, {}).value_or(Tank());
    EXPECT_EQ(circle.shape, Tank::Shape::round);
    EXPECT_NEAR(circle.half[0], 30, 0.05);
    EXPECT_NEAR(length(minus(circle.center, {100, 50})), 0, 0.05);

    const auto box =
        film_of(500, 10, [&](int, std::uint32_t) { return Point{8 * share(), share()}; });
    const Tank walls = choose_tank(*box, {}).value_or(Tank());
    EXPECT_EQ(walls.shape, Tank::Shape::box);
    EXPECT_NEAR(walls.area(), 8, 0.02);

    const auto arc = film_of(120, 1, [](int frame, std::uint32_t) { return on_circle(9, frame); });
    EXPECT_FALSE(choose_tank(*arc, {}));
    // An oval covers more of its box than of its circle, and outlines neither.
    const auto oval = film_of(360, 1, [](int frame, std::uint32_t) {
        return Point{1.3 * on_circle(9, frame)[0], std::min(on_circle(9, frame)[1], 57.0)};
    });
    EXPECT_FALSE(choose_tank(*oval, {}));
    EXPECT_TRUE(choose_tank(*arc, parse_tank("box")));
    EXPECT_FALSE(choose_tank(*round, parse_tank("none")));
    EXPECT_EQ(choose_tank(*round, parse_tank("box: 60,10,140,90")).value_or(Tank()).area(), 6400);
    EXPECT_THAT(refusal([&] { choose_tank(*round, parse_tank("round:0,0,30")); }),
                HasSubstr("100% of the positions"));
    for (const char* text : {"oval", "round:1,2", "round:1,2,0", "box:0,0,1,x", "none:1", ""})
        EXPECT_THAT(refusal([&] { parse_tank(text); }), HasSubstr("is no tank")) << text;
}

TEST(Leaders, AreThoseWhoseTurnsOthersRepeat) {
    const auto film = film_of(400, 3, [](int frame, std::uint32_t individual) {
        const double time = frame - std::array{3.0, 0.0, 7.0}.at(individual);
        return Point{time, 5 * std::sin(time / 5) + 4 * std::sin(time / 13)};
    });
    const Leadership leaders = observe(*film, {.leadership = true}).leadership;
    ASSERT_EQ(leaders.pairs.size(), 3);
    EXPECT_EQ(leaders.pairs[0].leader, 1);
    EXPECT_THAT(leaders.leads, testing::ElementsAre(DoubleNear(0.05, 1e-9), DoubleNear(0.5, 1e-9),
                                                    DoubleNear(-0.55, 1e-9)));
}

}  // namespace
}  // namespace throng::test
