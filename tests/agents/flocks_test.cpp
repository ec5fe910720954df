// What the built-in classic flocks claim, and the figures of independent plain programs.

#include <fmt/core.h>

#include "support/estimate.h"
#include "support/scenes.h"
#include "throng/measure/group_state.h"

namespace throng::test {
namespace {

using Figures = std::map<std::string, double>;

/// Takes `steps` more, and gives each metric's mean over their second half.
Figures late_means(Simulation& simulation, int steps, const std::vector<std::string>& names) {
    const int samples = steps / 20;
    run(simulation, steps - 10 * samples);
    Figures means;
    for (int sample = 0; sample < samples; ++sample) {
        run(simulation, 10);
        for (const std::string& name : names) means[name] += simulation.metric(name).value_or(NAN);
    }
    for (auto& entry : means) entry.second /= samples;
    return means;
}

/// A metric's late mean in a built-in scenario, over the seeds from 1 to `seeds`.
Estimate over_seeds(const char* scenario, const Changes& changes, const std::string& name,
                    int seeds) {
    std::vector<double> values;
    for (int seed = 1; seed <= seeds; ++seed) {
        const Settings settings =
            changed(built_in(scenario, changes), {fmt::format("seed={}", seed)});
        const auto steps = static_cast<int>(settings.get("steps").whole());
        values.push_back(late_means(*start(settings), steps, {name}).at(name));
    }
    const Estimate estimate = estimate_of(values);
    fmt::print("{} {}: {:.3f} ± {:.3f}\n", name, testing::PrintToString(changes), estimate.mean,
               estimate.error);
    return estimate;
}

void expect_vicsek_row(int count, double side, const std::array<double, 5>& by_eta) {
    const std::string name = "particle.polarization";
    for (int eta = 1; eta <= 5; ++eta) {
        const auto simulation =
            start(built_in("vicsek", {fmt::format("particle.count={}", count),
                                      fmt::format("side={}", side), fmt::format("eta={}", eta)}));
        const double polarization = late_means(*simulation, 50'000, {name}).at(name);
        fmt::print("eta {}: {:.3f}\n", eta, polarization);
        EXPECT_NEAR(polarization, by_eta.at(eta - 1), 0.03) << eta;
    }
}

TEST(ReferenceVicsek, AHundredParticlesLoseOrderWithNoise) {
    expect_vicsek_row(100, 5, {0.952, 0.815, 0.608, 0.332, 0.125});
}

TEST(ReferenceVicsek, FortyParticlesLoseOrderWithNoise) {
    expect_vicsek_row(40, 3.1, {0.957, 0.834, 0.648, 0.418, 0.197});
}

TEST(SlowCouzin, TheZoneOfOrientationMakesASwarmAMillOrAPolarGroup) {
    EXPECT_GT(over_seeds("couzin", {"orientation=1"}, "fish.swarm", 4).mean, 0.8);
    EXPECT_GT(over_seeds("couzin", {}, "fish.mill", 4).mean, 0.8);
    EXPECT_GT(over_seeds("couzin", {"orientation=5"}, "fish.polar", 4).mean, 0.8);
}

/// One hold of the ramp, over all seeds.
struct Hold {
    std::vector<double> polarizations;
    std::vector<double> rotations;
    std::map<GroupState, int> seeds_in;
};

TEST(ReferenceCouzin, MillsOnTheWayUpWhereItIsPolarOnTheWayDown) {
    constexpr int seeds = 20;
    std::array<Hold, 17> holds;
    const auto orientation_at = [](int hold) { return 5 - std::abs(hold - 8) / 2.0; };
    for (int seed = 1; seed <= seeds; ++seed) {
        const auto simulation =
            start(built_in("couzin", {"side=100", fmt::format("seed={}", seed)}));
        for (int i = 0; Hold& hold : holds) {
            edit(*simulation, SetParameter{"species.fish.couzin.orientation", orientation_at(i++)});
            const Figures means =
                late_means(*simulation, 1000, {"fish.polarization", "fish.rotation"});
            hold.polarizations.push_back(means.at("fish.polarization"));
            hold.rotations.push_back(means.at("fish.rotation"));
            ++hold.seeds_in[group_state(means.at("fish.polarization"), means.at("fish.rotation"))];
        }
    }
    for (int i = 0; Hold& hold : holds) {
        fmt::print("orientation {}: polarization {:.2f}, rotation {:.2f}", orientation_at(i++),
                   estimate_of(hold.polarizations).mean, estimate_of(hold.rotations).mean);
        for (const auto& [state, count] : hold.seeds_in)
            fmt::print(", {} {}", count, name_of(state));
        fmt::print("\n");
    }

    // The plain program had 20 of 20, which allows a true share of 0.85.
    const int most = seeds * 85 / 100;
    EXPECT_GE(holds.front().seeds_in[GroupState::swarm], most);
    EXPECT_GE(holds.back().seeds_in[GroupState::swarm], most);
    for (int up = 1; up <= 4; ++up) {
        EXPECT_GE(holds.at(up).seeds_in[GroupState::mill], most) << orientation_at(up);
        EXPECT_GE(holds.at(16 - up).seeds_in[GroupState::polar], most) << orientation_at(up);
    }
    // Within four standard errors of at most 0.01, of figures that are given to two digits.
    const auto compare = [](const std::vector<double>& values, double theirs) {
        const Estimate ours = estimate_of(values);
        fmt::print("at 2: {:.3f} ± {:.3f}, against {}\n", ours.mean, ours.error, theirs);
        EXPECT_NEAR(ours.mean, theirs, 4 * ours.error_up_to(0.01) + 0.005);
    };
    compare(holds[2].polarizations, 0.09);
    compare(holds[2].rotations, 0.88);
    compare(holds[14].polarizations, 0.87);
    compare(holds[14].rotations, 0.12);
}

TEST(SlowBoids, GatherAndAlignOnlyIfTheyMatchHeadings) {
    const auto mean = [](const Changes& changes, const char* name) {
        return over_seeds("boids", changes, name, 8).mean;
    };
    const double scattered = mean({"weight=0"}, "bird.median_nearest_distance");
    EXPECT_LT(mean({}, "bird.median_nearest_distance"), 0.75 * scattered);
    EXPECT_GT(mean({"steps=1000"}, "bird.polarization"), 0.8);
    EXPECT_LT(mean({"steps=1000", "match=0"}, "bird.polarization"), 0.3);
    EXPECT_GT(mean({"steps=1000", "match=0"}, "bird.median_nearest_distance"), 0.75 * scattered);
}

TEST(SlowStarlings, HoldTogetherBetterByRankThanByDistance) {
    const Changes by_distance{"school.nearest=all", "sensory_range=5"};
    const auto mean = [](const Changes& changes, const char* name, int seeds) {
        return over_seeds("starlings", changes, name, seeds).mean;
    };
    // The comparison is fair only at the same density.
    EXPECT_NEAR(mean({}, "starling.median_nearest_distance", 2),
                mean(by_distance, "starling.median_nearest_distance", 2), 0.27);
    const double pieces = mean({}, "starling.groups", 8);
    EXPECT_GT(mean(by_distance, "starling.groups", 8), 1.5 * pieces);
    EXPECT_GT(mean({"school.nearest=3"}, "starling.groups", 4), 1.3 * pieces);
    EXPECT_LT(mean({"hawk.count=0"}, "starling.groups", 4), 0.5 * pieces);
}

}  // namespace
}  // namespace throng::test
