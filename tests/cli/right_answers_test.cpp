// Questions that have one right answer, whatever the method, the yardstick or the file's habits.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/sandbox.h"
#include "support/checks.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class RightAnswers : public Sandbox {
protected:
    RightAnswers() {
        std::filesystem::copy(source_path("tests/cases/runs"), path(""));
        std::filesystem::copy(source_path("tests/cases/terrain"), path(""));
    }

    nlohmann::json json_of(const std::string& command) const {
        return nlohmann::json::parse(output("throng " + command + " --json"));
    }

    double final_of(const std::string& arguments, const std::string& metric) const {
        return json_of("run " + arguments)["final"][metric].get<double>();
    }

    std::vector<std::string> runs_column(const std::string& heading) const {
        const auto rows = table("o/runs.csv");
        const auto index = std::find(rows[0].begin(), rows[0].end(), heading) - rows[0].begin();
        std::vector<std::string> cells;
        for (std::size_t row = 1; row < rows.size(); ++row)
            cells.push_back(index < std::ssize(rows[row]) ? rows[row][index] : "");
        return cells;
    }
};

TEST_F(RightAnswers, GroupsAreCountedByAYardstickThatNoRuleMoves) {
    const std::string told = output(
        "throng sweep fish-school --vary sensory_range=2,20 --set fish.count=60 --steps 0 "
        "--metric fish.groups --out o");
    const std::vector<std::string> groups = runs_column("final.fish.groups");
    EXPECT_EQ(groups[0], groups[1]);
    EXPECT_EQ(std::stod(groups[0]),
              final_of("fish-school --set fish.count=60 --steps 0 --set fish.group_distance=8.8",
                       "fish.groups"));
    EXPECT_THAT(told, HasSubstr("four body lengths, 8.8"));
    EXPECT_THAT(read("o/report.html"), HasSubstr("four body lengths, 8.8"));
    EXPECT_THAT(output("throng sweep fish-school --vary fish.body_length=1,2 --steps 0 --metric "
                       "fish.groups --out p"),
                HasSubstr("four body lengths, 4 in some runs, and not in all"));
}

TEST_F(RightAnswers, TheMethodOfFieldsDecidesOnlyTheCost) {
    for (const int count : {20, 370, 380, 500}) {
        // From well in sight to well out of it, in widths of 4.
        for (const int gap : {14, 17, 19, 21, 26, 40}) {
            SCOPED_TRACE(fmt::format("{} a side, {} apart", count, gap));
            const auto run = [&](const std::string& method) {
                return json_of(
                    fmt::format("run far.toml --steps 1 --set soldier.count={} --set method={} "
                                "--set 'black.start.region=[[{},0],[{},40]]'",
                                count, method, 30 + gap, 35 + gap));
            };
            const auto by_pairs = run("pairs");
            const auto on_grid = run("grid");
            EXPECT_EQ(by_pairs["fields"], "pairs");
            EXPECT_EQ(on_grid["fields"], "grid");
            const double speed = by_pairs["final"]["white.speed"];
            const double grid_speed = on_grid["final"]["white.speed"];
            EXPECT_NEAR(grid_speed, speed, 0.03);  // of a full speed of 1
            EXPECT_EQ(grid_speed > 0, speed > 0);
            EXPECT_EQ(speed > 0, gap < (count == 20 ? 19 : 21));
        }
    }
    EXPECT_EQ(json_of("run far.toml --set soldier.count=20")["fields"], "pairs");
    EXPECT_EQ(json_of("run far.toml --set soldier.count=9000")["fields"], "grid");
    for (const std::string count : {"370", "380"})
        EXPECT_EQ(final_of("far.toml --set soldier.count=" + count, "white.speed"), 0) << count;
}

TEST_F(RightAnswers, ATightCrowdIsFeltEquallyFarByEitherMethod) {
    for (const int count : {380, 1000, 2500}) {
        const auto farthest_gap = [&](const std::string& method) {
            int gap = 26;
            while (gap > 10 &&
                   final_of(fmt::format("far.toml --steps 1 --set soldier.count={} --set method={} "
                                        "--set 'white.start.region=[[28,18],[30,22]]' --set "
                                        "'black.start.region=[[{},18],[{},22]]'",
                                        count, method, 30 + gap, 32 + gap),
                            "white.speed") < 0.02)
                --gap;
            return gap;
        };
        EXPECT_EQ(farthest_gap("pairs"), 21) << count;
        EXPECT_EQ(farthest_gap("grid"), 21) << count;
    }
}

TEST_F(RightAnswers, AGoalIsReachedThroughADoorAnywhere) {
    for (const std::string door : {"y=100", "y=101", "y=102.5", "y=101 --set w=0.3"}) {
        const auto summary = json_of("run detour.toml --set " + door);
        EXPECT_NEAR(summary["events"]["arrived"].get<double>(), 216, 5) << door;
    }
}

TEST_F(RightAnswers, ASideThatIsWipedOutHasNotHeld) {
    const std::string wiped =
        "relief --steps 20 --set 'events.gone={at=5, remove={species=\"platoon\"}}'";
    EXPECT_EQ(json_of("run " + wiped)["events"]["broken"], 15);

    write("pond.toml", std::string(pond_scenario) +
                           "[events.gone]\nat = 5\nremove.species = 'fish'\n"
                           "[events.slow]\nwhen = 'fish.speed < 0.01'\n");
    EXPECT_EQ(json_of("run pond.toml")["undecided"]["slow"], 6);
    EXPECT_THAT(output("throng run pond.toml"), HasSubstr("event slow: undecided"));
    EXPECT_FALSE(json_of("run pond.toml --set slow.if_undefined=false").contains("undecided"));
    output("throng run pond.toml --steps 20 --out part");
    EXPECT_EQ(json_of("run --resume part --steps 30")["undecided"]["slow"], 6);
    // A species that has yet to arrive leaves no doubt.
    EXPECT_FALSE(json_of("run pond.toml --set fish.count=0 --set 'events.gone={at=5, "
                         "add={species=\"fish\", count=9}}'")
                     .contains("undecided"));

    const std::string told =
        output("throng sweep pond.toml --vary gone.at=5,100 --seeds 3 --out o");
    EXPECT_THAT(runs_column("undecided.slow"), testing::ElementsAre("6", "6", "6", "", "", ""));
    EXPECT_THAT(told, AllOf(HasSubstr("undecided in 3 of 6 runs"), Not(HasSubstr("never fired"))));
}

TEST_F(RightAnswers, ARunHasItsSpeedHoweverSeldomItIsRecorded) {
    const std::string run =
        "throng run vicsek --steps 100 --set eta=4 --set particle.speed=0.03 --force --out o "
        "--record ";
    for (const std::string every : {"1", "10", "33"}) {
        output(run + every);
        EXPECT_NEAR(json_of("measure o")["mean"]["speed"].get<double>(), 0.03, 1e-6) << every;
    }
    EXPECT_NEAR(json_of("measure o --scale 2 --fps 5")["mean"]["speed"].get<double>(), 0.3, 1e-5);
}

TEST_F(RightAnswers, NoRowOfAStartFileIsDroppedInSilence) {
    const std::string from = "start.toml --set species.fish.start.file=";
    EXPECT_EQ(final_of(from + "mixed-case.csv", "fish.alive"), 4);
    EXPECT_EQ(final_of(from + "mixed-case.csv --set species.Fish.count=1", "fish.alive"), 1);
    EXPECT_EQ(final_of(from + "slip.csv", "fish.alive"), 1);
    EXPECT_THAT(shell("throng run " + from + "slip.csv").err, HasSubstr("'fsh'"));
}

TEST_F(RightAnswers, AnAxisThatCannotActIsRefused) {
    const std::string from = " start.toml --set fish.start.file=mixed-case.csv --out o ";
    for (const std::string& command :
         {"sweep" + from + "--vary fish.count=4,9",
          "ramp" + from + "--vary fish.count=4,9 --hold 2",
          "sweep" + from + "--set vars.n=1 --set 'fish.count==2 * n' --vary n=1,3"})
        EXPECT_THAT(complaint("throng " + command), HasSubstr("species.fish.count has no effect"))
            << command;
    EXPECT_THAT(
        complaint("throng sweep" + from + "--vary 'fish.start.region=[[0,0],[5,5]],[[1,1],[9,9]]'"),
        HasSubstr("each value gives the same start"));
    EXPECT_THAT(complaint("throng sweep pond.toml --out o --vary fish.start.scale=1,2"),
                HasSubstr("each value gives the same start"));
    EXPECT_THAT(complaint("throng sweep pond.toml --out o --set python_rules=fish"),
                HasSubstr("Python rule"));
    output("throng sweep start.toml --vary fish.start.file=mixed-case.csv,slip.csv --out o");
}

TEST_F(RightAnswers, TerrainHasItsTrueSlope) {
    write("walk.toml",
          "steps = 1\nworld.size = [16, 16]\n[species.w]\ncount = 1\nspeed = 1\nrandomness = 0\n"
          "start = { region = [[8, 4], [8, 4]], heading = 0 }\n");
    for (const auto& [file, slope] : {std::pair("control_m", 0.1),
                                      {"scale_in_z", 0.1},
                                      {"cells_m_heights_ft", 0.03048},
                                      {"cells_ft_heights_m", 0.32808},
                                      {"mercator_3395", 0.2005}}) {
        const double speed =
            final_of(fmt::format("walk.toml --set heights={}.tif", file), "w.speed");
        EXPECT_NEAR(std::log(speed) / -3.5, slope, 1e-3 * slope) << file;
    }
    const std::string at =
        "throng run walk.toml --set 'w.start.region=[[{0}], [{0}]]' --set heights={1}.tif";
    output(fmt::format(fmt::runtime(at), "8, 12", "sparse_zero"));
    output(fmt::format(fmt::runtime(at), "1.5, 8", "internal_mask"));
    EXPECT_THAT(complaint(fmt::format(fmt::runtime(at), "0.5, 8", "internal_mask")),
                HasSubstr("free"));
    EXPECT_THAT(complaint("throng run walk.toml --set heights=palette.tif"),
                HasSubstr("color picture"));
}

TEST_F(RightAnswers, AWorldMayTakeTheSizeOfItsTerrain) {
    write("bare.toml",
          "steps = 2\nterrain.heights = 'control_m.tif'\nworld.meters_per_unit = "
          "2\nspecies.w.count = 9\n");
    EXPECT_EQ(shell("throng run bare.toml --out run").err, "");
    EXPECT_THAT(read("run/scenario.toml"), HasSubstr("size = [80, 80]"));
    output("throng sweep bare.toml --out o");
    EXPECT_EQ(hash("o --row 0"), hash("bare.toml"));
    EXPECT_THAT(shell("throng run bare.toml --set 'size=[80, 40]'").err,
                HasSubstr("distorts the terrain"));
}

TEST_F(RightAnswers, AnSrtmTileHasItsPlaceFromItsName) {
    std::string tile;
    for (int row = 0; row < 1201; ++row)
        for (int column = 0; column < 1201; ++column)
            tile +=
                {static_cast<char>((5 * column - 300) >> 8), static_cast<char>(5 * column - 300)};
    write("N60E006.hgt", tile);
    write("walk.toml",
          "steps = 1\n[species.w]\ncount = 1\nspeed = 1\nrandomness = 0\nstart.heading = 0\n"
          "start.region = [[900, 900], [900, 900]]\n");
    // Three seconds of longitude are 45.8 m at 60.5° north.
    EXPECT_NEAR(std::log(final_of("walk.toml --set heights=N60E006.hgt", "w.speed")) / -3.5,
                5 / 45.8, 1e-3);
    write("tile.hgt", tile);
    write("N60E007.hgt", tile.substr(2));
    EXPECT_THAT(complaint("throng run walk.toml --set heights=tile.hgt"),
                HasSubstr("as in N45E006.hgt"));
    EXPECT_THAT(complaint("throng run walk.toml --set heights=N60E007.hgt"),
                HasSubstr("2884800 bytes"));
}

TEST_F(RightAnswers, ErrorsNameTheirCause) {
    EXPECT_THAT(complaint("throng run life --set pattern=boundary.rle"), HasSubstr("state 6"));
    EXPECT_THAT(complaint("throng run pond.toml --set fish.motion=free --set "
                          "'species.fish.pair.attraction=1 - 2 / r'"),
                AllOf(HasSubstr("species.fish.pair:"), HasSubstr("its attraction is")));
    for (const std::string use : {"run pond.toml --set map=", "run pond.toml --set heights=",
                                  "run pond.toml --set fish.start.file=", "run life --set pattern=",
                                  "run pond.toml --replay ", "run --resume ", "measure "})
        EXPECT_THAT(complaint("ulimit -v 1000000; throng " + use + "/dev/zero"),
                    AllOf(HasSubstr("/dev/zero"), Not(HasSubstr("GB"))))
            << use;
}

TEST_F(RightAnswers, GollyGoesOnFromAFinalBoardAsThrongDoes) {
    if (shell("command -v bgolly").status != 0) GTEST_SKIP() << "Golly is not installed";
    write("soup.rle", "x = 9, y = 4, rule = TwoSpeciesLife\n.2A4.2B$2A4.2B$.A5.B$3.B.A!\n");
    for (const std::string capture : {"false", "true"}) {
        const std::string life =
            "throng run life --force --set 'size=[99, 99]' --set capture=" + capture +
            " --set pattern=";
        output(life + "soup.rle --steps 2 --out early");
        output(life +
               "soup.rle --steps 14 --out late\n"
               "bgolly -q -q -a RuleLoader -s early/ -m 12 -o theirs.rle early/final.rle\n"
               "bgolly -q -q -a RuleLoader -s late/ -m 0 -o ours.rle late/final.rle");
        const std::string ours = output("grep -v '^#' ours.rle");
        EXPECT_THAT(ours, HasSubstr("B"));
        EXPECT_EQ(output("grep -v '^#' theirs.rle"), ours);
    }
}

}  // namespace
}  // namespace throng::test
