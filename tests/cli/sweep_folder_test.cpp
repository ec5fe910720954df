// What a sweep's folder keeps through kills, failures and other experiments.

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/sandbox.h"
#include "support/checks.h"
#include "throng/experiment/database.h"
#include "throng/experiment/sweep/results.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* quick = "throng sweep pond.toml --steps 2 --set fish.count=5 --threads 2 ";
constexpr const char* six_million =
    "--vary fish.speed=0.1:0.5:1000 --vary shark.speed=0.1:0.5:1000 --seeds 6 ";

/// Starts a sweep into `out`, and sends it a signal once it has stored some runs.
std::string signaled(const std::string& command, const std::string& signal,
                     int log_bytes = 100'000) {
    return command + " --out out & pid=$!\n" +
           wait_until(
               fmt::format("(( $(stat -c %s out/results.sqlite-wal 2>/dev/null || echo 0) > {} ))",
                           log_bytes)) +
           "kill -" + signal + " $pid; wait $pid";
}

class SweepFolders : public Sandbox {
protected:
    /// A run that is done again has the same results, but takes another time.
    std::map<std::string, double> times_by_hash() const {
        std::map<std::string, double> times;
        Results(path("out")).for_each([&](const RunResult& run) {
            if (!run.failed()) times[run.hash] = run.step_seconds;
        });
        return times;
    }

    void expect_kept(const std::map<std::string, double>& before) const {
        const auto now = times_by_hash();
        EXPECT_TRUE(std::includes(now.begin(), now.end(), before.begin(), before.end()));
    }

    /// The largest resident size of any of the commands, in KiB.
    std::int64_t peak_memory(const std::string& commands, int expected_status) const {
        const pid_t child = fork();
        if (child == 0) _exit(shell(commands).status);
        int status = 0;
        rusage usage{};
        wait4(child, &status, 0, &usage);
        EXPECT_EQ(WEXITSTATUS(status), expected_status) << commands;
        return usage.ru_maxrss;
    }
};

TEST_F(SweepFolders, AfterAKillOnlyTheRestRunsAndTheTablesEqualUnbrokenOnes) {
    const std::string command =
        "throng sweep pond.toml --steps 100 --series --vary fish.count=30,60 --seeds 150 --threads "
        "2";
    ASSERT_EQ(shell(signaled(command, "KILL")).status, 137);
    const auto before = times_by_hash();
    ASSERT_THAT(before.size(), AllOf(testing::Gt(0U), testing::Lt(300U)));

    const Outcome rest = shell(command + " --out out");
    EXPECT_EQ(rest.status, 0);
    EXPECT_THAT(rest.err, HasSubstr(fmt::format("holds {} of the 300 runs", before.size())));
    expect_kept(before);
    EXPECT_EQ(rest.out,
              output("mkdir whole; cp pond.toml whole; cd whole;" + command + " --out out"));
    auto files = snapshot("out");
    files["results.sqlite"] = snapshot("whole/out").at("results.sqlite");  // the times differ
    EXPECT_EQ(files, snapshot("whole/out"));
}

TEST_F(SweepFolders, CtrlCLeavesTheTableSoFar) {
    for (const auto& [signal, status] : {std::pair("INT", 130), {"TERM", 143}}) {
        const Outcome outcome = shell(signaled(std::string(quick) + six_million, signal));
        EXPECT_EQ(outcome.status, status);
        const std::size_t rows = table("out/runs.csv").size() - 1;
        EXPECT_GT(rows, 0U);
        EXPECT_EQ(Results(path("out")).count(), rows);
        EXPECT_THAT(outcome.err, HasSubstr(fmt::format("stopped after {} of 6000000 runs", rows)));
    }
}

TEST_F(SweepFolders, CtrlCDoesNotWaitForALongRunAndASecondSweepIsKeptOut) {
    const Outcome outcome =
        shell("throng sweep pond.toml --steps 2e9 --out out & pid=$!\n" +
              wait_until("test -e out/experiment.toml") +
              "throng sweep pond.toml --force --out out 2>second; kill -INT $pid; wait $pid");
    EXPECT_EQ(outcome.status, 130);
    EXPECT_EQ(Results(path("out")).count(), 0);
    EXPECT_THAT(read("second"), HasSubstr("another run is writing"));
}

TEST_F(SweepFolders, MemoryDoesNotGrowWithTheRunsOrThePlan) {
    const std::string command = std::string(quick) + "--vary fish.speed=0.1:0.5:4 ";
    const std::int64_t few = peak_memory(command + "--seeds 25 --out few", 0);
    ASSERT_GT(few, peak_memory("true", 0) + 2000) << "this process hides the sweep's memory";
    // To keep the results of 10,000 runs would take over 6,000 KiB.
    EXPECT_LT(peak_memory(command + "--seeds 2500 --out many", 0), few + 2000);
    EXPECT_LT(peak_memory(signaled(std::string(quick) + six_million, "INT", 2'000'000), 130),
              few + 2000);
    EXPECT_GT(Results(path("out")).count(), 100);
}

TEST_F(SweepFolders, ADifferentExperimentIsRefusedWithTheDifference) {
    write("start.csv", "x,y\n5,5\n");
    const std::string command =
        std::string(quick) +
        "--set obstacles.count=0 --set shark.start.file=start.csv --out out "
        "--seeds 2 ";
    const std::string same = command + "--vary fish.speed=0.1,0.2 ";
    output(same);
    const std::vector<std::pair<std::string, std::string>> cases = {
        {command + "--vary fish.speed=0.1,0.3", "[0.1, 0.2] there, species.fish.speed=[0.1, 0.3]"},
        {command, "axis 1"},
        {same + "--seeds 1", "seeds: 2 there, 1 here"},
        {same + "--seed 2", "seed: 1 there, 2 here"},
        {same + "--steps 3", "steps: 2 there, 3 here"},
        {same + "--set shark.speed=0.5", "species.shark.speed: 0.4 there, 0.5 here"},
        {same + "--series", "series: false there, true here"},
        {same + "--design lhs --samples 2", "design: grid there, lhs here"},
    };
    for (const auto& [other, message] : cases)
        EXPECT_THAT(complaint(other), AllOf(HasSubstr(message), HasSubstr("--force"))) << other;

    // None of these changes a run.
    const auto before = times_by_hash();
    output(same + "--threads 1 --simd scalar --set title=Other --metric fish.speed");
    EXPECT_EQ(times_by_hash(), before);

    write("start.csv", "x,y\n5,6\n");
    EXPECT_THAT(complaint(same), HasSubstr("species.shark.start.file"));
}

TEST_F(SweepFolders, ForceReplacesOnlyASweepsOwnFiles) {
    output(std::string(quick) + "--seeds 3 --series --out out");
    write("out/notes.txt", "mine");
    output(std::string(quick) + "--out out --force");
    EXPECT_EQ(table("out/runs.csv").size(), 2U);
    EXPECT_EQ(read("out/notes.txt"), "mine");
    EXPECT_FALSE(std::filesystem::exists(path("out/series.csv")));

    write("theirs/runs.csv", "mine");
    EXPECT_THAT(complaint(std::string(quick) + "--out theirs"), HasSubstr("holds runs.csv"));
    write("theirs/results.sqlite", std::string(200, 'x'));
    EXPECT_THAT(complaint(std::string(quick) + "--out theirs"), HasSubstr("not a database"));
}

TEST_F(SweepFolders, MoreSeedsOrSobolSamplesOnlyAddRuns) {
    const std::string command =
        std::string(quick) + "--series --design sobol --vary fish.speed=0.1:0.5 ";
    output(command + "--samples 2 --seeds 2 --out out");
    const auto before = times_by_hash();
    EXPECT_THAT(shell(command + "--samples 4 --seeds 3 --out out").err,
                HasSubstr("holds 12 of the 36 runs"));
    EXPECT_GT(times_by_hash().size(), before.size());
    output(command + "--samples 4 --seeds 3 --out whole");
    EXPECT_EQ(read("out/runs.csv"), read("whole/runs.csv"));
    EXPECT_EQ(read("out/series.csv"), read("whole/series.csv"));
}

TEST_F(SweepFolders, AFailingRunIsRecordedAndTheOthersGoOn) {
    // The checks beforehand try the edges of a grid, and this fails only in its middle.
    const std::string command =
        std::string(quick) +
        "--set vars.a=1 --set vars.b=1 --set 'fish.speed== 0.1 / (abs(a - 2) + abs(b - 2))' "
        "--vary a=1,2,3 --vary b=1,2,3 --out out";
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("run 4 (seed 1) failed"), HasSubstr("1 of 9 runs failed")));
    const auto rows = table("out/runs.csv");
    ASSERT_EQ(rows.size(), 10U);
    EXPECT_EQ(rows[0].back(), "error");
    for (std::size_t row = 1; row < rows.size(); ++row)
        EXPECT_EQ(rows[row][4].size(), row == 5 ? 0U : 16U) << row;
    EXPECT_THAT(Results(path("out")).find(4).value_or(RunResult()).error,
                AllOf(HasSubstr("species.fish.speed"), HasSubstr("zero")));
    EXPECT_THAT(output("grep ^4, out/runs.csv"), HasSubstr("zero"));
    EXPECT_THAT(shell(command).err, HasSubstr("holds 8 of the 9 runs already; 1 to go"));
}

TEST_F(SweepFolders, AfterAFullDiskTheSameCommandGoesOn) {
    const std::string command = std::string(quick) + "--seeds 100 --out out";
    const Outcome outcome = shell("trap '' XFSZ; ulimit -f 150\n" + command);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("results.sqlite"), HasSubstr("of 100 runs are kept"),
                                   Not(HasSubstr(" 0 of"))));
    const auto before = times_by_hash();
    output(command + ";" + quick + "--seeds 100 --out whole");
    expect_kept(before);
    EXPECT_EQ(read("out/runs.csv"), read("whole/runs.csv"));
}

TEST_F(SweepFolders, ResultsOfFormat1OpenAndLaterOnesAreRefused) {
    // What `throng sweep tests/samples/experiment-v1.toml` wrote in release 0.1.0.
    output(fmt::format("mkdir out; cat '{}' >out/results.sqlite",
                       source_path("tests/samples/results-v1.sqlite").string()));
    {
        const Results results(path("out"));
        EXPECT_EQ(results.count(), 8);
        EXPECT_EQ(results.failures(), 0);
        EXPECT_EQ(results.measures().metrics.at(0), "minnow.alive");
        EXPECT_THAT(results.measures().events, ElementsAre("dusk"));
        const RunResult run = results.find(5).value_or(RunResult());
        EXPECT_EQ(run.seed, 4);
        EXPECT_EQ(run.hash, "0a1a5795254eac03");
        EXPECT_EQ(run.steps, 12);
        EXPECT_EQ(run.outcomes.at(0), 30);
        EXPECT_EQ(run.outcomes.back(), 8);
        EXPECT_THAT(results.series(5).steps, ElementsAre(0, 10, 12));
    }
    Database(path("out/results.sqlite"), Database::Access::write)
        .execute("PRAGMA user_version = 3");
    EXPECT_THAT(complaint(std::string(quick) + "--out out"), HasSubstr("use a newer throng"));
}

TEST_F(SweepFolders, ResultsOfFormat2Open) {
    // What `throng sweep tests/samples/events-v1.toml --vary more.at=3,50` wrote in release 0.2.0.
    output(fmt::format("mkdir out; cat '{}' >out/results.sqlite",
                       source_path("tests/samples/results-v2.sqlite").string()));
    const Results results(path("out"));
    EXPECT_EQ(results.count(), 2);
    EXPECT_THAT(results.measures().conditions, ElementsAre("crowded"));
    EXPECT_EQ(results.find(0).value_or(RunResult()).outcomes.at(0), 12);
    EXPECT_EQ(results.find(1).value_or(RunResult()).outcomes.at(0), 8);
}

TEST_F(SweepFolders, AnEarlierReleasesSweepGivesItsRowsButTakesNoMoreRuns) {
    output(fmt::format("cp -r --no-preserve=mode '{}' old",
                       source_path("tests/samples/sweep-0.1.0").string()));
    for (const std::string sweep : {"old", "old/experiment.toml"}) {
        const Outcome outcome = shell("throng run " + sweep + " --row 3 --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.out, AllOf(HasSubstr("\"seed\": 2"), HasSubstr("\"fish.alive\": 20")));
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("throng 0.1.0"), HasSubstr("engine differs")));
    }
    EXPECT_THAT(complaint("throng sweep old --seeds 3 --out old"),
                HasSubstr("release of throng: 0.1.0 there"));

    output("throng sweep old --out new");
    EXPECT_EQ(shell("throng run new --row 3").err, "");
}

}  // namespace
}  // namespace throng::test
