// The reference figures are of a plain all-pairs program in doubles: see docs/real-fish.md.

#include <map>

#include "support/scenes.h"

namespace throng::test {
namespace {

struct Figure {
    const char* metric;
    double mean;
    double error;  ///< the reference's standard error, over at least 12 seeds
};

/// One seed's mean over the second half lies within 4 standard deviations of a seed.
void expect_figures(const std::string& name, const Changes& changes,
                    const std::vector<Figure>& figures) {
    const auto simulation = start(built_in(name, changes));
    const auto steps = static_cast<int>(simulation->settings().get("steps").whole());
    constexpr int samples = 200;
    std::map<std::string, double> means;
    run(*simulation, steps / 2);
    for (int sample = 0; sample < samples; ++sample) {
        run(*simulation, steps / 2 / samples);
        for (const Figure& figure : figures)
            means[figure.metric] += simulation->metric(figure.metric).value_or(NAN) / samples;
    }
    for (const auto& [metric, mean, error] : figures)
        EXPECT_NEAR(means[metric], mean, 4 * error * std::sqrt(13.0)) << name << ": " << metric;
}

constexpr double dt = 0.02;

TEST(ReferenceRealFish, TurningWalkersSwarmAndMill) {
    const Changes open_water{"size=[400,400]", "fish.start.region=[[195,195],[205,205]]"};
    expect_figures("turning-walker", open_water,
                   {{"fish.polarization", 0.166, 0.012},
                    {"fish.rotation", 0.939, 0.004},
                    {"fish.nearest_distance", 0.320, 0.002}});
    expect_figures("turning-walker",
                   {open_water[0], open_water[1], "align=0.5", "turning_walker.noise=0.8"},
                   {{"fish.polarization", 0.124, 0.004},
                    {"fish.rotation", 0.093, 0.008},
                    {"fish.nearest_distance", 0.642, 0.004}});
}

TEST(ReferenceRealFish, FishOfVariableSpeedSlowDownInACrowd) {
    expect_figures("variable-speed", {},
                   {{"fish.polarization", 0.142, 0.004},
                    {"fish.nearest_distance", 0.702, 0.005},
                    {"fish.speed", 0.374 * dt, 0.002 * dt}});
}

TEST(ReferenceRealFish, TetrasKickAndGlide) {
    expect_figures("burst-and-coast", {"steps=60000"},
                   {{"fish.polarization", 0.795, 0.006},
                    {"fish.nearest_distance", 5.02, 0.05},
                    {"wall_gap", 8.29, 0.09}});
}

}  // namespace
}  // namespace throng::test
