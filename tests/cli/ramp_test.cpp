#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/sandbox.h"
#include "support/checks.h"
#include "throng/experiment/identity.h"
#include "throng/experiment/ramp/ramp_folder.h"
#include "throng/experiment/request.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Cells = std::vector<std::string>;

const std::string pond_ramp = "throng ramp pond.toml --vary sensory_range=2:6:3 --hold 12 ";

class Ramp : public Sandbox {
protected:
    Cells column(const std::string& file, const std::string& heading) const {
        const std::vector<Cells> rows = table(file);
        const auto index = std::find(rows[0].begin(), rows[0].end(), heading) - rows[0].begin();
        Cells cells;
        for (std::size_t i = 1; i < rows.size(); ++i) cells.push_back(rows[i].at(index));
        return cells;
    }

    /// Over the seeds in o/ramp.csv.
    double mean(const std::string& metric, const std::string& direction, double value) const {
        const std::vector<Cells> rows = table("o/ramp.csv");
        const Cells cells = column("o/ramp.csv", metric);
        double sum = 0;
        double count = 0;
        for (std::size_t i = 1; i < rows.size(); ++i) {
            if (rows[i][1] != direction || std::stod(rows[i][2]) != value) continue;
            sum += std::stod(cells[i - 1]);
            ++count;
        }
        return sum / count;
    }
};

TEST_F(Ramp, HasARowForEachSeedDirectionAndValue) {
    EXPECT_THAT(output(pond_ramp + "--seed 7 --seeds 2 --metric fish.speed --out o"),
                AllOf(HasSubstr("fish.speed"), HasSubstr("down - up"), HasSubstr("2 seeds")));
    Cells starts;
    for (const Cells& row : table("o/ramp.csv"))
        starts.push_back(fmt::format("{} {} {} {}", row[0], row[1], row[2], row[3]));
    EXPECT_THAT(starts, ElementsAre("seed direction species.fish.school.sensory_range step",
                                    "7 up 2 12", "7 up 4 24", "7 up 6 36", "7 down 6 48",
                                    "7 down 4 60", "7 down 2 72", "8 up 2 12", "8 up 4 24",
                                    "8 up 6 36", "8 down 6 48", "8 down 4 60", "8 down 2 72"));
    EXPECT_THAT(read("o/report.html"), HasSubstr("<svg"));
    EXPECT_THAT(output("cat o/figures/*.svg"), HasSubstr("<svg"));
}

TEST_F(Ramp, AFallingListGoesDownFirstAndAHoldIsSeenBeforeTheNextEdit) {
    output("throng ramp pond.toml --vary '*.count=9,5,2' --set catch_range=0 --hold 1 --out o");
    EXPECT_THAT(column("o/ramp.csv", "direction"),
                ElementsAre("down", "down", "down", "up", "up", "up"));
    for (const char* name : {"species.fish.count", "species.shark.count", "shark.alive"})
        EXPECT_THAT(column("o/ramp.csv", name), ElementsAre("9", "5", "2", "2", "5", "9")) << name;
}

TEST_F(Ramp, ThreadsChangeNothing) {
    output(pond_ramp + "--seeds 30 --threads 1 --out one");
    for (const int threads : {2, 7, 40}) {
        output(fmt::format("{}--seeds 30 --threads {} --force --out more", pond_ramp, threads));
        EXPECT_EQ(read("more/ramp.csv"), read("one/ramp.csv")) << threads;
    }
}

TEST_F(Ramp, ItsFolderRepeatsEachRowOfASeedAndTheWholeRamp) {
    write("maps/wall.map", "type octile\nheight 2\nwidth 4\nmap\n...@\n....\n");
    output(
        "throng ramp pond.toml --set vars.pace=1 --set 'fish.speed=\"= pace / 10\"' "
        "--set obstacles.map=maps/wall.map --vary pace=1,2,4 --hold 7 --seed 3 --seeds 2 --out o");
    const std::vector<Cells> rows = table("o/ramp.csv");
    ASSERT_EQ(rows.size(), 13U);
    for (std::size_t i = 7; i < rows.size(); ++i)
        EXPECT_EQ(hash("o/scenario.toml --replay o --seed 4 --steps " + rows[i][3]), rows[i][4]);
    EXPECT_EQ(hash("o/scenario.toml --replay o/edits.toml"), rows[6][4]);
    EXPECT_NE(hash("o/scenario.toml"), rows[6][4]);

    EXPECT_EQ(shell("cd o && throng ramp experiment.toml --out ../again").err, "");
    EXPECT_EQ(read("again/ramp.csv"), read("o/ramp.csv"));
}

TEST_F(Ramp, AveragesTheSecondHalfOfAHoldBackFromItsEnd) {
    struct Case {
        int hold;
        int every;
        std::vector<int> steps;  // of the second hold
    };
    for (const auto& [hold, every, steps] : std::vector<Case>{{12, 1, {19, 20, 21, 22, 23, 24}},
                                                              {13, 3, {20, 23, 26}},
                                                              {4, 10, {8}},
                                                              {9, 0, {18}}}) {
        output(fmt::format(
            "throng ramp pond.toml --vary sensory_range=2,6 --hold {} --force --out o "
            "--set measure_every={}\n"
            "throng run o/scenario.toml --replay o --set measure_every=1 --force --out r",
            hold, every));
        const Cells each_step = column("r/metrics.csv", "fish.polarization");
        double sum = 0;
        for (const int step : steps) sum += std::stod(each_step.at(step));
        EXPECT_EQ(mean("fish.polarization", "up", 6), sum / static_cast<double>(steps.size()))
            << hold;
    }
}

TEST_F(Ramp, CouzinsGroupMillsOnTheWayUpAndTravelsOnTheWayDown) {
    output(
        "throng ramp couzin --vary orientation=1,1.5,2,3,5 --hold 600 --seed 1 --seeds 2 --out o");
    EXPECT_GT(mean("fish.rotation", "up", 2), 0.65);
    EXPECT_LT(mean("fish.polarization", "up", 2), 0.35);
    EXPECT_LT(mean("fish.rotation", "down", 2), 0.35);
    EXPECT_GT(mean("fish.polarization", "down", 2), 0.65);
}

TEST_F(Ramp, AParameterWithoutMemoryShowsNoLoop) {
    // All see all, so one step's noise alone decides the order.
    write("flock.toml",
          "measure_every = 1\nvars.noise_span = 1\n[world]\nsize = [4, 4]\n"
          "[species.birds]\ncount = 100\nspeed = 0.03\nlatency = 0\nvicsek.range = 4\n"
          "randomness = \"= noise_span / 6.283185307179586\"\n");
    output("throng ramp flock.toml --vary noise_span=1:3:3 --hold 100 --seeds 4 --out o");
    for (const double noise : {1, 2, 3}) {
        for (const char* direction : {"up", "down"}) {
            EXPECT_NEAR(mean("birds.polarization", direction, noise),
                        std::sin(noise / 2) / (noise / 2), 0.01);
        }
    }
}

TEST_F(Ramp, AStopEventEndsASeedAndItsBrokenHoldGetsNoRow) {
    const Outcome stopped = shell(pond_ramp + "--set 'events.end={at=35, stop=true}' --out o");
    EXPECT_EQ(stopped.status, 0);
    EXPECT_THAT(stopped.err, HasSubstr("'end' ended seed 1 at step 35; to go on, give --set "
                                       "events.end.stop=false"));
    EXPECT_THAT(column("o/ramp.csv", "step"), ElementsAre("12", "24"));

    output(pond_ramp + "--set 'events.end={at=24, stop=true}' --out o --force");
    EXPECT_EQ(column("o/ramp.csv", "hash").at(1), hash("o/scenario.toml --replay o"));

    const auto before = snapshot();
    const Outcome early = shell(pond_ramp + "--set 'events.end={at=3, stop=true}' --out o --force");
    EXPECT_EQ(early.status, 1);
    EXPECT_THAT(early.err, HasSubstr("no seed lasted through its first hold"));
    EXPECT_EQ(snapshot(), before);
}

TEST_F(Ramp, AFailingSeedKeepsItsHoldsAndTheOthersGoOn) {
    // The latency is out of range, in those seeds whose school lines up.
    write("pond.toml", std::string(pond_scenario) +
                           "[vars]\nn = 0\n[events.count]\nat = 1\nevery = 1\nset.n = \"= n + 1\"\n"
                           "[events.boom]\nwhen = \"fish.polarization > 0.2\"\n"
                           "set.fish.latency = \"= n / 2\"\n");
    const Outcome outcome = shell(pond_ramp + "--hold 3 --seeds 3 --out o");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("seed 2 failed: pond.toml:32: events.boom"),
                                   HasSubstr("2 of 3 seeds failed")));
    EXPECT_THAT(column("o/ramp.csv", "seed"),
                ElementsAre("1", "1", "1", "1", "1", "1", "2", "2", "2", "3", "3"));
}

TEST_F(Ramp, BadRequestsAreRefusedBeforeAnythingIsWritten) {
    write("start.csv", "x,y\n1,1\n2,2\n");
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"pond.toml --hold 5", "a ramp moves one parameter, not 0"},
        {"pond.toml --hold 5 --vary fish.speed=1,2 --vary shark.speed=1,2", "not 2"},
        {"pond.toml --vary fish.speed=1,2", "--hold 1000"},
        {"pond.toml --vary fish.speed=1,2 --hold 0", "--hold: expected 1 to"},
        {"pond.toml --vary fish.speed=1,2 --hold 5 --seeds 0", "--seeds: expected 1 to"},
        {"pond.toml --vary fish.speed=1,2 --hold 5 --steps 9", "--steps"},
        {"pond.toml --hold 5 --vary fish.speed=1", "at least two values"},
        {"pond.toml --hold 5 --vary fish.speed=1:2", "needs a count"},
        {"pond.toml --hold 5 --vary fish.speed=1:2:1", "count of 2"},
        {"pond.toml --hold 5 --vary fish.speed=1,3,2", "2 follows 3"},
        {"pond.toml --hold 5 --vary fish.speed=1:99:3", "species.fish.speed"},
        {"pond.toml --hold 5 --vary fish.latency=0:2:3", "latency"},
        {"pond.toml --hold 5 --vary fish.sped=1,2", "fish.speed"},
        {"pond.toml --hold 5 --vary edges=wrap,walls", "along numbers"},
        {"pond.toml --hold 5 --vary measure_every=1,2", "cannot move during a run"},
        {"pond.toml --hold 5 --vary meters_per_unit=1,2", "cannot move during a run"},
        {"couzin --hold 5 --vary side=50,60", "cannot change during a run"},
        {"pond.toml --hold 5 --vary fish.count=5,9 --set fish.start.file=start.csv", "input file"},
        {"pond.toml --hold 5 --vary fish.speed=1,2 --set 'events.e={at=3, set.fish.speed=1}'",
         "this event sets species.fish.speed"},
        {"pond.toml --hold 5 --vary fish.speed=1,2 --metric fish.sped", "fish.speed"},
    };
    for (const auto& [arguments, message] : cases)
        EXPECT_THAT(complaint("throng ramp --out o " + arguments), HasSubstr(message)) << arguments;
    EXPECT_THAT(complaint(pond_ramp), HasSubstr("--out DIR"));
}

TEST_F(Ramp, ResultsAreReplacedOnlyWithForceAndAUsersFilesNever) {
    output(pond_ramp + "--out o; echo mine > o/notes.txt");
    EXPECT_THAT(complaint(pond_ramp + "--seeds 2 --out o"), HasSubstr("--force"));
    output(pond_ramp + "--seeds 2 --out o --force");
    EXPECT_EQ(table("o/ramp.csv").size(), 13U);
    EXPECT_EQ(read("o/notes.txt"), "mine\n");
    EXPECT_THAT(output("ls -A o"), Not(HasSubstr(".throng-part")));

    write("p/edits.toml", "format = 1\n");
    EXPECT_THAT(complaint(pond_ramp + "--out p --force"), HasSubstr("a file that no run wrote"));
}

TEST_F(Ramp, CtrlCKeepsTheFinishedSeeds) {
    const Outcome outcome =
        shell(pond_ramp + "--seeds 1000000 --threads 1 --out o &\n" +
              wait_until("grep -qsa '^3,' o/ramp.sqlite*") + "kill -INT $!; wait $!");
    EXPECT_EQ(outcome.status, 130);
    EXPECT_THAT(outcome.err, HasSubstr("of 1000000 seeds; they are kept"));
    EXPECT_EQ(table("o/ramp.csv").size() % 6, 1U);
    EXPECT_THAT(read("o/report.html"), HasSubstr("<svg"));
    output(pond_ramp + "--seeds 2 --out whole");
    EXPECT_THAT(read("o/ramp.csv"), testing::StartsWith(read("whole/ramp.csv")));
}

TEST_F(Ramp, CtrlCWithinTheFirstSeedLeavesTheFolderAsItWas) {
    output(pond_ramp + "--out o");
    const auto before = snapshot();
    const Outcome outcome =
        shell("throng ramp pond.toml --vary fish.speed=1,2 --hold 100000000 --out o --force &\n" +
              wait_until("test -e o/ramp.sqlite") + "kill -INT $!; wait $!");
    EXPECT_EQ(outcome.status, 130);
    EXPECT_EQ(snapshot(), before);
}

TEST_F(Ramp, AJournalOfFormat2Opens) {
    // What `throng ramp pond.toml --vary sensory_range=2:6:3 --hold 12 --seeds 1000000 --threads 1`
    // left after Ctrl-C, with all but the first two seeds deleted.
    output(fmt::format("mkdir o; cat '{}' >o/ramp.sqlite",
                       source_path("tests/samples/ramp-v2.sqlite").string()));
    EXPECT_THAT(shell(pond_ramp + "--seeds 2 --out o").err, HasSubstr("a different experiment"));

    // A later release has an identity of its own, which is all that keeps it from going on.
    Request request = read_request(path("pond.toml").string());
    request.axes.push_back(parse_vary("sensory_range=2:6:3", "--vary"));
    request.hold = {12, "--hold"};
    std::vector<std::string> notes;
    const RampSchedule schedule(make_experiment(request, notes), notes);
    const SweepContext context(schedule.plan(), {}, notes);
    {
        const Database journal(path("o/ramp.sqlite"), Database::Access::write);
        journal.execute("DELETE FROM experiment");
        store_identity(journal, identity_of(context));
    }
    RampFolder folder(path("o"), schedule, context, false);
    EXPECT_FALSE(folder.replaces());
    EXPECT_THAT(folder.finished_seeds(), ElementsAre(1, 2));
    EXPECT_EQ(folder.finish().seeds, 2);
    EXPECT_THAT(read("o/ramp.csv"), AllOf(HasSubstr("\n1,up,2,12,"), HasSubstr("\n2,down,2,72,")));
}

}  // namespace
}  // namespace throng::test
