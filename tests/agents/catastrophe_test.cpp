#include "throng/agents/morale/catastrophe.h"

#include <gtest/gtest.h>

#include <random>

namespace throng {
namespace {

using Controls = std::array<double, 4>;

constexpr std::array catastrophes{MoraleSurface::fold,        MoraleSurface::cusp,
                                  MoraleSurface::swallowtail, MoraleSurface::butterfly,
                                  MoraleSurface::hyperbolic,  MoraleSurface::elliptic,
                                  MoraleSurface::parabolic};

class Chance {
public:
    double within(double bound) {
        return bound * (static_cast<double>(engine_() >> 11U) * 0x1p-52 - 1);
    }
    Controls controls(double bound) {
        return {within(bound), within(bound), within(bound), within(bound)};
    }
    Nerve nerve(MoraleSurface surface, double limit) {
        return {within(limit), surface > MoraleSurface::butterfly ? within(limit) : 0};
    }
    /// Zero, a small whole number, or any size from 1e-9 to 1e9.
    double awkward() {
        const double kind = within(1);
        if (kind < -0.5) return 0;
        if (kind < 0) return std::round(within(3));
        return within(1) * std::pow(10.0, within(9));
    }

private:
    std::mt19937_64 engine_{1991};
};

Nerve plain_gradient(MoraleSurface surface, const Controls& controls, Nerve at) {
    const auto [a, b, c, d] = controls;
    const auto [x, y] = at;
    switch (surface) {
        case MoraleSurface::fold:
            return {x * x - a, 0};
        case MoraleSurface::cusp:
            return {x * x * x - a - b * x, 0};
        case MoraleSurface::swallowtail:
            return {x * x * x * x - a - b * x - c * x * x, 0};
        case MoraleSurface::butterfly:
            return {x * x * x * x * x - a - b * x - c * x * x - d * x * x * x, 0};
        case MoraleSurface::hyperbolic:
            return {3 * x * x + a + c * y, 3 * y * y + b + c * x};
        case MoraleSurface::elliptic:
            return {3 * x * x - y * y + a + 2 * c * x, -2 * x * y + b + 2 * c * y};
        default:
            return {2 * x * y + a + 2 * c * x, x * x + 4 * y * y * y + b + 2 * d * y};
    }
}

double distance(Nerve from, Nerve to) {
    return std::max(std::abs(from.x - to.x), std::abs(from.y - to.y));
}

/// Euler's method in tiny steps, for controls up to 3 and limits up to 2.
Nerve plain_rest(MoraleSurface surface, const Controls& controls, Nerve at, double limit) {
    for (int steps = 0; steps < 10'000'000; ++steps) {
        const Nerve slope = plain_gradient(surface, controls, at);
        const double time = steps < 5000 ? 2e-4 : 4e-3;
        const Nerve next{std::clamp(at.x - time * slope.x, -limit, limit),
                         std::clamp(at.y - time * slope.y, -limit, limit)};
        if (distance(at, next) < 1e-9 * time) break;
        at = next;
    }
    return at;
}

Nerve stored(Nerve nerve) {
    // Without volatile, GCC 12's vectorizer drops the rounding.
    const volatile auto x = static_cast<float>(nerve.x);
    const volatile auto y = static_cast<float>(nerve.y);
    return {x, y};
}

/// Whether each way along the axes turns uphill within a small distance, or meets the limit.
bool is_resting(MoraleSurface surface, const Controls& controls, Nerve at, double limit) {
    for (const Nerve way : {Nerve{-1, 0}, Nerve{1, 0}, Nerve{0, -1}, Nerve{0, 1}}) {
        bool is_held = false;
        for (int halvings = 14; halvings < 44 && !is_held; ++halvings) {
            const double near = std::ldexp(std::max(1.0, distance({}, at)), -halvings);
            const Nerve to{at.x + near * way.x, at.y + near * way.y};
            const Nerve slope = plain_gradient(surface, controls, to);
            is_held = distance({}, to) > limit || way.x * slope.x + way.y * slope.y >= 0;
        }
        if (!is_held) return false;
    }
    return true;
}

std::string describe(MoraleSurface surface, const Controls& controls, Nerve from, double limit) {
    return "surface " + std::to_string(static_cast<int>(surface)) + " " +
           testing::PrintToString(controls) + " from " +
           testing::PrintToString(std::array{from.x, from.y}) + " limit " + std::to_string(limit);
}

int plane_steps(MoraleSurface surface, const Controls& controls, Nerve from, double limit) {
    descent::PlaneDescent way(descent::landscape_of(surface, controls), {from.x, from.y}, limit);
    int steps = 1;
    while (steps < descent::most_plane_steps && way.advance()) ++steps;
    return steps;
}

TEST(Catastrophe, TheCuspJumpsOnItsBifurcationSet) {
    for (const double b : {0.01, 1.0, 2.5}) {
        const double jump = std::sqrt(4 * b * b * b / 27);
        const double edge = std::sqrt(b / 3);
        for (const double side : {-1.0, 1.0}) {
            const auto rest = [&](double a) {
                return side * come_to_rest(MoraleSurface::cusp, {side * a, b}, {-side * 2, 0}, 2).x;
            };
            EXPECT_NEAR(rest(jump * (1 - 1e-10)), -edge, 1e-4);
            EXPECT_NEAR(rest(jump * (1 + 1e-10)), 2 * edge, 1e-6);
        }
    }
}

TEST(Catastrophe, ASweptCuspShowsHysteresis) {
    Nerve nerve{-1, 0};
    std::vector<int> jumps;
    for (const int direction : {1, -1}) {
        for (int a = -5000 * direction; a != 5000 * direction; a += direction) {
            const Nerve next = stored(come_to_rest(MoraleSurface::cusp, {a * 1e-4, 1}, nerve, 2));
            if (distance(nerve, next) > 0.5) jumps.push_back(a);
            nerve = next;
        }
    }
    EXPECT_EQ(jumps, (std::vector{3850, -3850}));  // the first past 0.38490018
}

TEST(Catastrophe, TheCuspPassesSmoothlyForNegativeB) {
    for (int step = -100; step <= 100; ++step) {
        const double x = step / 100.0;
        for (const double from : {-2.0, 2.0})
            EXPECT_NEAR(
                come_to_rest(MoraleSurface::cusp, {x * x * x + 0.4 * x, -0.4}, {from, 0}, 2).x, x,
                1e-8);
    }
}

TEST(Catastrophe, EachRestsWhereTinyStepsDo) {
    Chance random_key;
    for (const MoraleSurface surface : catastrophes) {
        for (int trial = 0; trial < 600; ++trial) {
            const double limit = 1.25 + random_key.within(0.75);
            const Controls controls = random_key.controls(trial % 2 == 0 ? 3 : 1);
            const Nerve from = random_key.nerve(surface, limit);
            ASSERT_LT(distance(come_to_rest(surface, controls, from, limit),
                               plain_rest(surface, controls, from, limit)),
                      1e-6)
                << describe(surface, controls, from, limit);
        }
    }
}

TEST(Catastrophe, EachFollowsWanderingControlsAsTinyStepsDo) {
    Chance random_key;
    for (const MoraleSurface surface : catastrophes) {
        Controls controls{};
        Nerve nerve{-1, 0};
        for (int step = 0; step < 400; ++step) {
            for (double& control : controls)
                control = std::clamp(control + random_key.within(0.5), -3.0, 3.0);
            const Nerve next = come_to_rest(surface, controls, nerve, 2);
            ASSERT_LT(distance(next, plain_rest(surface, controls, nerve, 2)), 1e-6)
                << describe(surface, controls, nerve, 2);
            nerve = stored(next);
        }
    }
}

TEST(Catastrophe, AnyControlsEndAtARestThatDoesNotDrift) {
    Chance random_key;
    for (const MoraleSurface surface : catastrophes) {
        for (int trial = 0; trial < 4000; ++trial) {
            const double limit = std::array{0.5, 2.0, 7.3, 100.0}[trial % 4];
            const Controls controls{random_key.awkward(), random_key.awkward(),
                                    random_key.awkward(), random_key.awkward()};
            const Nerve from = trial % 3 == 0
                                   ? Nerve{std::min(std::round(random_key.within(1)), limit), 0}
                                   : random_key.nerve(surface, limit);
            const Nerve rest = come_to_rest(surface, controls, from, limit);
            const auto input = [&] { return describe(surface, controls, from, limit); };
            ASSERT_LE(distance({}, rest), limit) << input();
            ASSERT_TRUE(is_resting(surface, controls, rest, limit)) << input();
            if (surface > MoraleSurface::butterfly) {
                ASSERT_LT(plane_steps(surface, controls, from, limit), 1000) << input();
            }
            const Nerve again = come_to_rest(surface, controls, stored(rest), limit);
            ASSERT_EQ(distance(stored(again), stored(rest)), 0) << input();
        }
    }
}

TEST(Catastrophe, ASmallChangeTakesFewStepsInThePlane) {
    for (const MoraleSurface surface :
         {MoraleSurface::hyperbolic, MoraleSurface::elliptic, MoraleSurface::parabolic}) {
        const double c = surface == MoraleSurface::hyperbolic ? 0.5 : 2;
        const Nerve rest = come_to_rest(surface, {-1, -1, c, 1}, {0.5, 0.5}, 2);
        ASSERT_LT(distance({}, rest), 1);
        EXPECT_LE(plane_steps(surface, {-1.02, -0.98, c, 1}, stored(rest), 2), 4);
    }
}

void expect_rest(MoraleSurface surface, const Controls& controls, Nerve from, Nerve expected) {
    const Nerve rest = come_to_rest(surface, controls, from, 2);
    EXPECT_LT(distance(rest, expected), 1e-7)
        << describe(surface, controls, from, 2) << " rests at " << rest.x << ", " << rest.y;
}

TEST(Catastrophe, AMaximumIsLeftTowardNegativeXThenPositiveY) {
    expect_rest(MoraleSurface::cusp, {0, 1}, {0, 0}, {-1, 0});
    expect_rest(MoraleSurface::fold, {1}, {-1, 0}, {-2, 0});
    expect_rest(MoraleSurface::hyperbolic, {-3, -3, 0}, {-1, 1}, {-2, 1});
    expect_rest(MoraleSurface::hyperbolic, {-3, -3, 0}, {1, -1}, {1, 1});
    // The line y = 0 leads to a saddle at x = 1.
    expect_rest(MoraleSurface::elliptic, {-3, 0, 0}, {0, 0}, {std::sqrt(7.0 / 3), 2});
    expect_rest(MoraleSurface::parabolic, {0, 0, 5, -2}, {0, 0}, {0, 1});
}

TEST(Catastrophe, AFlatSpotIsPassedWhicheverWayIsDownhill) {
    expect_rest(MoraleSurface::fold, {0}, {1, 0}, {-2, 0});
    expect_rest(MoraleSurface::swallowtail, {}, {1, 0}, {-2, 0});
    expect_rest(MoraleSurface::cusp, {2, 3}, {-1, 0}, {2, 0});
    expect_rest(MoraleSurface::hyperbolic, {}, {1, 1}, {-2, -2});
    // Neither axis leads down from these.
    expect_rest(MoraleSurface::hyperbolic, {-15, -15, 12}, {1, 1}, {-2, 2});
    expect_rest(MoraleSurface::parabolic, {}, {0, 0}, {-2, -1});
    expect_rest(MoraleSurface::parabolic, {0, 0, 0, 3.75}, {0, 0}, {-2, -0.47586292});
}

TEST(Catastrophe, AFlatMinimumHolds) {
    expect_rest(MoraleSurface::cusp, {}, {1, 0}, {0, 0});
    expect_rest(MoraleSurface::butterfly, {}, {-1, 0}, {0, 0});
    expect_rest(MoraleSurface::parabolic, {0, 0, 1, 0}, {0, 1}, {0, 0});
}

TEST(Catastrophe, ALimitHoldsOneCoordinateWhileTheOtherSlides) {
    expect_rest(MoraleSurface::cusp, {1e9, 0}, {-1, 0}, {2, 0});
    expect_rest(MoraleSurface::cusp, {1, 0}, {5, 0}, {1, 0});
    expect_rest(MoraleSurface::hyperbolic, {1, -3, 0}, {1, 0}, {-2, 1});
    // A fall to the limit outlasts the controls that caused it.
    expect_rest(MoraleSurface::fold, {1}, {-2, 0}, {-2, 0});
    // The limit lets go of x once y has slid far enough.
    expect_rest(MoraleSurface::parabolic, {0, -32, 0, 0}, {2, -1}, {0, 2});
    // The slide ends on a saddle that lies just at the limit.
    expect_rest(MoraleSurface::elliptic, {-1, 0, 1}, {1.5, 2}, {1.0 / 3, 0});
}

}  // namespace
}  // namespace throng
