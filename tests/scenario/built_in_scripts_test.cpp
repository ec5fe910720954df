// What the `about` texts of the built-in scenarios with scripts claim.

#include <algorithm>

#include "scenario/built_in_run.h"
#include "support/checks.h"

namespace throng::test {
namespace {

/// A metric's values at every 50th step from `first` to `last`.
std::vector<double> course_of(const std::string& metric, BuiltInRun& run, int first, int last) {
    std::vector<double> values;
    for (int step = first; step <= last; step += 50) {
        run.run_to(step);
        values.push_back(run[metric]);
    }
    return values;
}

TEST(SlowBuiltInScripts, TheAlarmOutrunsTheFish) {
    // The shark starts in the middle.
    const std::string reach =
        "metrics.reach=\"max((length(a.position - vec(80, 45)) for a in agents('fish')"
        " if a.alarm > 0), default=0)\"";
    constexpr double farthest_swim = 20 * 0.6;
    for (int seed = 1; seed <= 3; ++seed) {
        EXPECT_GT(BuiltInRun("startle", seed, {reach, "steps=20"})["reach"], 2.5 * farthest_swim);
        EXPECT_LT(BuiltInRun("startle", seed, {reach, "steps=20", "contagion=0"})["reach"], 15);
    }
}

TEST(SlowBuiltInScripts, TheAlarmDiesOutAmongCalmFish) {
    const std::string reached = "metrics.reached=\"mean(a.alarm > 0 for a in agents('fish'))\"";
    for (int seed = 1; seed <= 2; ++seed) {
        EXPECT_GT(BuiltInRun("startle", seed, {reached, "steps=70"})["reached"], 0.95);
        EXPECT_LT(BuiltInRun("startle", seed, {reached, "steps=70", "contagion=0.02"})["reached"],
                  0.1);
    }
}

TEST(SlowBuiltInScripts, SharksRiseAndFallAfterTheFish) {
    BuiltInRun sea("ecosystem", 1, {"steps=0"});
    constexpr int period = 700;
    for (int start = 0; start < 3 * period; start += period) {
        std::vector<double> fish;
        std::vector<double> sharks;
        for (int step = start; step < start + period; step += 50) {
            sea.run_to(step);
            fish.push_back(sea["fish.alive"]);
            sharks.push_back(sea["shark.alive"]);
        }
        const auto [fewest_fish, most_fish] = std::minmax_element(fish.begin(), fish.end());
        const auto [fewest_sharks, most_sharks] = std::minmax_element(sharks.begin(), sharks.end());
        SCOPED_TRACE(start);
        EXPECT_GT(*fewest_sharks, 10);
        EXPECT_GT(*most_sharks, 2 * *fewest_sharks);
        EXPECT_GT(*most_fish, 2 * *fewest_fish);
        EXPECT_GT(most_sharks - sharks.begin(), most_fish - fish.begin());
    }
}

TEST(SlowBuiltInScripts, WithoutSharksThePlanktonLimitsTheFish) {
    BuiltInRun sea("ecosystem", 1, {"steps=0", "shark.count=0"});
    for (const double fish : course_of("fish.alive", sea, 600, 1000)) EXPECT_NEAR(fish, 1850, 250);
    EXPECT_GT(sea["fish.dead"], 500);  // all by starving
}

TEST(SlowBuiltInScripts, SharksBreedTightSchools) {
    // The mean room starts at 2.
    const BuiltInRun hunted("evolution", 1, {"steps=1000"});
    const BuiltInRun safe("evolution", 1, {"steps=1000", "shark.count=0"});
    EXPECT_LT(hunted["fish.room"], 1.2);
    EXPECT_GT(safe["fish.room"], 2.15);
    EXPECT_LT(hunted["fish.median_nearest_distance"], 0.6 * safe["fish.median_nearest_distance"]);
}

TEST(SlowBuiltInScripts, ASchoolFindsMoreShadeThanLoneFish) {
    const auto shade_found = [](const std::string& change) {
        constexpr int seeds = 4;
        double mean = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            BuiltInRun run("light", seed, {"steps=0", change});
            const std::vector<double> shade = course_of("fish.shaded", run, 550, 1000);
            for (const double value : shade) mean += value / static_cast<double>(shade.size());
        }
        return mean / seeds;
    };
    EXPECT_GT(shade_found("couzin.weight=1"), 0.7);
    EXPECT_NEAR(shade_found("couzin.weight=0"), 0.59, 0.04);
    EXPECT_NEAR(shade_found("slowing=0"), 0.5, 0.08);
}

TEST(SlowBuiltInScripts, TrailsBringMoreFoodHome) {
    for (int seed = 1; seed <= 2; ++seed) {
        BuiltInRun ants("ants", seed, {"steps=0"});
        const double food = ants["food.sum"];
        ants.run_to(600);
        const BuiltInRun unmarked("ants", seed, {"marking=0"});
        EXPECT_NEAR(unmarked["ant.delivered.sum"] / ants["ant.delivered.sum"], 0.63, 0.1);
        // All but what the ants picked up in the last step is accounted for.
        EXPECT_NEAR(ants["food.sum"] + ants["ant.load.sum"] + ants["ant.delivered.sum"], food, 10);
    }
}

TEST(SlowBuiltInScripts, TheEpidemicBurnsOutAndVaccinesShieldTheOthers) {
    for (int seed = 1; seed <= 2; ++seed) {
        const BuiltInRun open("epidemic", seed);
        EXPECT_NEAR(open["ever_ill"], 5.0 / 6, 0.06);
        EXPECT_EQ(open["ill"], 0);
        const double of_unvaccinated =
            BuiltInRun("epidemic", seed, {"vaccinated=0.7"})["ever_ill"] / 0.3;
        EXPECT_LT(of_unvaccinated, 0.2);
    }
}

TEST(SlowBuiltInScripts, TheSideThatRalliesSoonerGainsGround) {
    for (int seed = 1; seed <= 2; ++seed) {
        const BuiltInRun uneven("fatigue", seed);
        EXPECT_GT(uneven["front"], 41);
        EXPECT_GT(uneven["white.bold_share"], uneven["black.bold_share"] + 0.08);
        EXPECT_NEAR(BuiltInRun("fatigue", seed, {"black.fatigue.rally_delay=20"})["front"], 32,
                    1.5);
    }
}

}  // namespace
}  // namespace throng::test
