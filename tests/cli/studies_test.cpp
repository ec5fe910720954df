// The built-in experiments, and what their `about` texts claim.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>

#include "cli/sandbox.h"
#include "support/checks.h"
#include "support/estimate.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

using Row = std::map<std::string, std::string>;  ///< by heading
using Rows = std::vector<Row>;

/// Those that have all the wanted cells. There must be one.
Rows where(Rows rows, const Row& wanted) {
    std::erase_if(rows, [&](const Row& row) {
        return !std::includes(row.begin(), row.end(), wanted.begin(), wanted.end());
    });
    EXPECT_FALSE(rows.empty()) << testing::PrintToString(wanted);
    return rows;
}

double mean(const Rows& rows, const std::string& heading) {
    std::vector<double> values;
    for (const Row& row : rows) values.push_back(std::stod(row.at(heading)));
    return estimate_of(values).mean;
}

double mean(const Rows& rows, const Row& wanted, const std::string& heading) {
    return mean(where(rows, wanted), heading);
}

constexpr const char* order = "mean.fish.polarization";
constexpr const char* spacing = "mean.fish.median_nearest_distance";

class ReferenceStudies : public Sandbox {
protected:
    /// The table of `throng sweep ARGUMENTS`.
    Rows sweep(const std::string& arguments) const { return rows("sweep", arguments, "runs.csv"); }
    Rows ramp(const std::string& arguments) const { return rows("ramp", arguments, "ramp.csv"); }

private:
    Rows rows(const std::string& command, const std::string& arguments, const char* file) const {
        output(fmt::format("rm -rf out; throng {} {} --out out", command, arguments));
        const auto cells = table(fmt::format("out/{}", file));
        Rows rows(cells.size() - 1);
        for (std::size_t row = 0; row < rows.size(); ++row)
            for (std::size_t column = 0; column < cells[row + 1].size(); ++column)
                rows[row][cells[0].at(column)] = cells[row + 1][column];
        return rows;
    }
};

TEST_F(ReferenceStudies, EachRunsByNameAndHasItsFigureInTheManual) {
    const std::string page = output("cat " + source_path("docs/experiments.md").string());
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(source_path("experiments"))) {
        const std::string name = file.path().stem();
        SCOPED_TRACE(name);
        ++count;
        const std::string text = output("throng show " + name);
        for (const char* key : {"\ntitle = ", "\nabout = ", "\nmetrics = "})
            EXPECT_THAT(text, HasSubstr(key));

        const bool is_ramp = text.find("\nhold = ") != std::string::npos;
        const Rows rows =
            is_ramp ? ramp(name + " --seeds 2 --hold 4") : sweep(name + " --seeds 2 --steps 4");
        EXPECT_GE(rows.size(), 12U);
        for (const Row& row : rows) EXPECT_EQ(row.at("hash").size(), 16U);
        EXPECT_THAT(read("out/report.html"), HasSubstr("<svg"));

        const std::string figure = "images/experiment-" + name + ".svg";
        EXPECT_THAT(page, HasSubstr(figure));
        EXPECT_TRUE(std::filesystem::exists(source_path("docs/" + figure)));
    }
    EXPECT_GE(count, 16);
}

// So the reference figures that hold for that scenario hold for these experiments.
TEST_F(ReferenceStudies, ThoseOnFishRunTheReferenceSchool) {
    const std::string fish = "species.fish.";
    const std::vector<std::pair<std::string, Row>> points = {
        {"numbers",
         {{fish + "count", "600"}, {"species.shark.count", "8"}, {"obstacles.count", "20"}}},
        {"accounted-fish", {{fish + "school.accounted_fish", "all"}}},
        {"latency", {{fish + "latency", "0.99"}}},
        {"zones", {{fish + "school.dist_repulsive", "1"}, {fish + "school.dist_parallel", "3"}}},
    };
    for (const auto& [name, point] : points) {
        std::string alone = source_path("tests/agents/school.toml").string() +
                            " --steps 30 --set fish.body_length=2.2";
        for (const auto& [path, value] : point) alone += fmt::format(" --set {}={}", path, value);
        const Row swept = where(sweep(name + " --seeds 1 --steps 30"), point).at(0);
        output("throng run --force --out alone " + alone);
        const auto metrics = table("alone/metrics.csv");
        for (std::size_t column = 1; column < metrics[0].size(); ++column) {
            if (!metrics[0][column].starts_with("fish.")) continue;
            EXPECT_EQ(swept.at("final." + metrics[0][column]), metrics.back().at(column)) << name;
        }
    }
}

TEST_F(ReferenceStudies, SharksAndRocksCostOrderAndMoreFishPackTighter) {
    const Rows rows = sweep(
        "numbers --seeds 4 --vary shark.count=0,8 --vary obstacles.count=0,20 "
        "--vary fish.count=50,300");
    const Rows unhunted = where(rows, {{"species.shark.count", "0"}});
    const Rows in_the_open = where(rows, {{"obstacles.count", "0"}});
    const Rows calm = where(unhunted, {{"obstacles.count", "0"}});
    EXPECT_LT(mean(in_the_open, {{"species.shark.count", "8"}}, order), mean(calm, order) - 0.2);
    EXPECT_LT(mean(unhunted, {{"obstacles.count", "20"}}, order), mean(calm, order) - 0.2);
    EXPECT_GT(mean(calm, {{"species.fish.count", "50"}}, spacing),
              2 * mean(calm, {{"species.fish.count", "300"}}, spacing));
}

TEST_F(ReferenceStudies, OneNeighborGivesOrderAndMorePackTighter) {
    const Rows rows = sweep("accounted-fish --seeds 6 --vary accounted_fish=1,all");
    const std::string accounted = "species.fish.school.accounted_fish";
    EXPECT_GT(mean(rows, {{accounted, "1"}}, order), 0.85);
    EXPECT_GT(mean(rows, {{accounted, "1"}}, spacing),
              mean(rows, {{accounted, "all"}}, spacing) + 0.2);
}

TEST_F(ReferenceStudies, OrderIsBestAtAMiddlingLatency) {
    const Rows rows = sweep("latency --seeds 6 --vary fish.latency=0,0.8,0.99");
    const auto at = [&](const char* latency) {
        return mean(rows, {{"species.fish.latency", latency}}, order);
    };
    EXPECT_GT(at("0.8"), at("0") + 0.1);
    EXPECT_GT(at("0.8"), at("0.99") + 0.1);
}

TEST_F(ReferenceStudies, TheZonesMakeADenseSchoolALooseOneOrASwarm) {
    const Rows rows =
        sweep("zones --seeds 2 --vary dist_parallel=3,5.9 --vary dist_repulsive=1,4.5");
    const auto at = [](const char* repulsive, const char* parallel) {
        return Row{{"species.fish.school.dist_repulsive", repulsive},
                   {"species.fish.school.dist_parallel", parallel}};
    };
    EXPECT_LT(mean(rows, at("1", "3"), spacing), 0.4);
    EXPECT_GT(mean(rows, at("4.5", "5.9"), spacing), 4.4);
    EXPECT_GT(mean(rows, at("4.5", "5.9"), order), 0.95);
    EXPECT_LT(mean(rows, at("4.5", "3"), order), 0.15);
}

TEST_F(ReferenceStudies, NoiseMeltsVicseksFlockAndALargerOneSooner) {
    const Rows rows = sweep("order-noise --vary vars.eta=1:5:5 --vary vars.n=40,100");
    const auto at = [&](std::size_t eta, const char* count) {
        return mean(rows, {{"vars.eta", std::to_string(eta)}, {"vars.n", count}},
                    "mean.particle.polarization");
    };
    // The reference figures, with their own tolerance.
    const std::vector of_40{0.957, 0.834, 0.648, 0.418, 0.197};
    const std::vector of_100{0.952, 0.815, 0.608, 0.332, 0.125};
    for (std::size_t eta = 1; eta <= 5; ++eta) {
        EXPECT_NEAR(at(eta, "40"), of_40[eta - 1], 0.03) << eta;
        EXPECT_NEAR(at(eta, "100"), of_100[eta - 1], 0.03) << eta;
    }
}

TEST_F(ReferenceStudies, AGroupMillsOnTheWayUpAndTravelsOnTheWayDown) {
    const Rows rows =
        where(ramp("couzin-loop --seeds 3"), {{"species.fish.couzin.orientation", "2.5"}});
    EXPECT_GT(mean(rows, {{"direction", "up"}}, "fish.rotation"), 0.65);
    EXPECT_LT(mean(rows, {{"direction", "up"}}, "fish.polarization"), 0.35);
    EXPECT_LT(mean(rows, {{"direction", "down"}}, "fish.rotation"), 0.35);
    EXPECT_GT(mean(rows, {{"direction", "down"}}, "fish.polarization"), 0.65);
}

TEST_F(ReferenceStudies, TheSameShareOfLeadersSteersALargerGroupBetter) {
    const Rows rows =
        sweep("informed-leaders --seeds 8 --vary vars.share=0.05 --vary vars.n=20,200");
    const std::string east = "mean.group.heading_x";
    EXPECT_GT(mean(rows, {{"vars.n", "200"}}, east), mean(rows, {{"vars.n", "20"}}, east) + 0.15);
}

TEST_F(ReferenceStudies, SoldiersRallyAtBetterOddsThanTheyBrokeAt) {
    const auto bold = [](const Rows& rows, const char* direction, const char* enemies) {
        return mean(where(rows, {{"direction", direction}, {"species.black.count", enemies}}),
                    "white.bold_share");
    };
    const std::string small = "morale-loop --seeds 4 --vary black.count=34:70:10";
    const Rows rows = ramp(small);
    for (const char* enemies : {"46", "50", "54"}) {
        EXPECT_GT(bold(rows, "up", enemies), 0.9) << enemies;
        EXPECT_LT(bold(rows, "down", enemies), 0.1) << enemies;
    }
    // The rule has them break at 60. Each senses its own odds, so they do not all break at once.
    EXPECT_LT(bold(rows, "up", "66"), 0.5);
    EXPECT_GT(bold(rows, "down", "38"), 0.9);

    const Rows closed = ramp(small + " --set soldier.morale.switch=1");
    for (const char* direction : {"up", "down"}) {
        EXPECT_GT(bold(closed, direction, "42"), 0.9) << direction;
        EXPECT_LT(bold(closed, direction, "58"), 0.1) << direction;
    }
}

TEST_F(ReferenceStudies, TheShareOfWinsRisesWithTheForceRatio) {
    const Rows rows = sweep("force-ratio --seeds 100 --vary white.count=40:60:5");
    std::vector<std::ptrdiff_t> wins;
    for (const char* count : {"40", "45", "50", "55", "60"}) {
        const Rows battles = where(rows, {{"species.white.count", count}});
        wins.push_back(std::count_if(battles.begin(), battles.end(), [](const Row& row) {
            return std::stoi(row.at("final.white.alive")) > std::stoi(row.at("final.black.alive"));
        }));
    }
    for (std::size_t i = 1; i < wins.size(); ++i) EXPECT_GT(wins[i], wins[i - 1]) << i;
    // The reference has 47% and 95%; the margins are three standard errors.
    EXPECT_NEAR(wins[2], 47, 15);
    EXPECT_NEAR(wins[4], 95, 6.5);
    EXPECT_LE(wins[0], 10);
}

TEST_F(ReferenceStudies, ALateReliefDoesNotPutTheBreakOff) {
    const Rows rows =
        sweep("relief-time --seeds 12 --vary relief.at=60,160,300 --vary attacker.count=55,70");
    const auto runs = [&](const char* step, const char* attackers) {
        return where(rows, {{"events.relief.at", step}, {"species.attacker.count", attackers}});
    };
    for (const Row& row : runs("60", "55")) EXPECT_EQ(row.at("events.broken"), "");
    // The run ends at step 300, so that relief never comes.
    const double unaided = mean(runs("300", "55"), "events.broken");
    EXPECT_NEAR(mean(runs("160", "55"), "events.broken"), unaided, 1);
    EXPECT_LT(mean(runs("300", "70"), "events.broken"), unaided - 10);
}

TEST_F(ReferenceStudies, SixBeatFiveAsOftenAsTheExactDuelSays) {
    constexpr int seeds = 200;
    const Rows rows = sweep(fmt::format("lanchester-table --seeds {} --vary n=5,50", seeds));
    struct Known {
        const char* blue;
        const char* fire;
        double wins;
    };
    for (const auto& [blue, fire, exact] :
         {Known{"5", "aimed", 0.697}, Known{"5", "area", 0.623}, Known{"50", "aimed", 0.9507},
          Known{"50", "area", 0.8309}}) {
        Rows won = where(rows, {{"vars.n", blue}, {"fire", fire}});
        std::erase_if(won, [](const Row& row) { return row.at("final.survivors").empty(); });
        EXPECT_NEAR(static_cast<double>(won.size()) / seeds, exact,
                    3 * std::sqrt(exact * (1 - exact) / seeds))
            << blue << fire;
        EXPECT_THAT(read("out/report.html"),
                    HasSubstr(fmt::format("<td>exact ({})</td><td>{}</td><td>–</td><td>{}</td>",
                                          fire, blue, exact)));
        if (exact > 0.9) {
            EXPECT_NEAR(mean(won, "final.survivors"), 32.64, 2);  // three standard errors
        }
    }
    EXPECT_THAT(read("out/report.html"), AllOf(HasSubstr("<td>4.167<"), HasSubstr("<td>32.64<")));
}

TEST_F(ReferenceStudies, LargeForcesObeyTheSquareLawOrTheLinearOne) {
    const Rows rows = sweep("lanchester-laws --seeds 9 --vary red.count=1000");
    // Single runs have standard deviations of 15 and 35, so these are three standard errors.
    EXPECT_NEAR(mean(rows, {{"fire", "aimed"}}, "final.red.alive"), 800, 15);
    EXPECT_NEAR(mean(rows, {{"fire", "area"}}, "final.red.alive"), 400, 35);
    EXPECT_THAT(read("out/report.html"),
                AllOf(ContainsRegex("square law</td><td>[a-z0-9,]+</td><td>–</td><td>800<"),
                      ContainsRegex("linear law</td><td>[a-z0-9,]+</td><td>–</td><td>400<")));
}

TEST_F(ReferenceStudies, CoverRangeNerveAndAnEarlyReliefEachHelpAPlatoonHold) {
    const auto holds = [&](const std::string& changes) {
        const Rows rows = sweep(
            "defense-factors --seeds 8 --set platoon.fire.range=300 --set trench.inside=0.6 "
            "--set platoon.morale.losses=6 --set relief.at=0 " +
            changes);
        return std::count_if(rows.begin(), rows.end(), [](const Row& row) {
            return std::stod(row.at("final.holding")) > std::stod(row.at("final.storming"));
        });
    };
    const std::ptrdiff_t usual = holds("");
    EXPECT_GE(usual, 6);
    EXPECT_THAT(read("out/report.html"),
                AllOf(HasSubstr("500 s (1,000 steps)"), HasSubstr("platoon has won if")));
    EXPECT_LE(holds("--set trench.inside=0"), usual - 3);
    EXPECT_LE(holds("--set platoon.fire.range=50"), usual - 3);
    EXPECT_LE(holds("--set platoon.morale.losses=24"), usual - 3);
    EXPECT_LE(holds("--set relief.at=600"), usual - 3);
}

TEST_F(ReferenceStudies, TheLoserBreaksInTheHistoricalBandButTheWinnerLosesTooMuch) {
    const Rows rows = sweep("breakpoint-history --seeds 20 --vary soldier.morale.losses=0,6");
    const std::string weight = "species.soldier.morale.losses";
    EXPECT_GT(mean(rows, {{weight, "0"}}, "final.loser_losses"), 31.7);
    const Rows shaken = where(rows, {{weight, "6"}});
    for (const Row& row : shaken) {
        // Only half of the real battles lie between their quartiles.
        EXPECT_GT(std::stod(row.at("final.loser_losses")), 6.7);
        EXPECT_LT(std::stod(row.at("final.loser_losses")), 31.7);
    }
    const double ratio = mean(shaken, "final.winner_losses") / mean(shaken, "final.loser_losses");
    EXPECT_GT(ratio, 1.3 * 5.8 / 15.8);
    EXPECT_LT(ratio, 1);
    EXPECT_THAT(read("out/report.html"), HasSubstr("<td>15.8</td><td>6.7</td><td>31.7</td>"));
}

TEST_F(ReferenceStudies, ALeaderHoldsTheLineAndHisFallBreaksIt) {
    const Rows rows = sweep("leader-presence --seeds 20 --vary captain.presence=1,20");
    const auto breaks = [&](const char* presence, const char* fate) {
        const Rows runs = where(rows, {{"species.captain.presence", presence}, {"captain", fate}});
        return std::count_if(runs.begin(), runs.end(),
                             [](const Row& row) { return !row.at("events.broken").empty(); });
    };
    EXPECT_EQ(breaks("20", "lives"), 0);
    EXPECT_EQ(breaks("20", "falls"), 20);
    EXPECT_GE(breaks("1", "lives"), 4);
    EXPECT_LE(breaks("1", "falls"), 17);
}

TEST_F(ReferenceStudies, ACrowdPassesAGapAsTheRealOneDidButNotWithTheUsualBodies) {
    const Rows rows = sweep("bottleneck-flow --seeds 3 --vary gap=0.5,1");
    const auto flow = [&](const char* gap, const char* bodies) {
        return mean(rows, {{"vars.gap", gap}, {"bodies", bodies}}, "final.flow");
    };
    EXPECT_NEAR(flow("0.5", "from the tracks"), 1.15, 0.2 * 1.15);
    EXPECT_LT(flow("0.5", "usual"), 0.8 * 1.15);
    EXPECT_GT(flow("1", "from the tracks"), 1.5 * flow("0.5", "from the tracks"));
}

TEST_F(ReferenceStudies, FromTheRealCrowdsPlacesTheGapIsPassedAtItsRate) {
    SKIP_WITHOUT_SHARED();
    const std::filesystem::path tracks = shared_path("data/tracks/petrack-bottleneck.txt");
    std::map<int, int> frames;  // at which each passed the gap's mouth, at y = 0
    std::ifstream lines(tracks);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream cells(line);
        int id = 0;
        int frame = 0;
        double x = 0;
        double y = 0;
        if (cells >> id >> frame >> x >> y && y < 0) frames.try_emplace(id, frame);
    }
    ASSERT_EQ(frames.size(), 75U);
    int last = 0;
    for (const auto& [id, frame] : frames) last = std::max(last, frame);
    const double real = 75 / (last / 25.0);
    EXPECT_NEAR(real, 1.15, 0.005);
    const Rows rows = sweep(fmt::format(
        "bottleneck --seeds 3 --set person.start.file='{}' --set 'person.start.offset=[2.8, 3]'",
        tracks.string()));
    EXPECT_NEAR(mean(rows, "final.flow"), real, 0.2 * real);
}

}  // namespace
}  // namespace throng::test
