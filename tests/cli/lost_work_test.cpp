// Runs that are killed, signalled or fail late.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/sandbox.h"
#include "support/checks.h"
#include "throng/io/tracks/tracks_reader.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class LostWork : public Sandbox {
protected:
    static constexpr const char* endless = "throng run pond.toml --steps 2e9 --record 7 ";

    static std::string case_file(const std::string& name) {
        return fmt::format("'{}' ", source_path("tests/cases/runs/" + name).string());
    }

    nlohmann::json summary_in(const std::string& folder) const {
        return nlohmann::json::parse(read(folder + "/summary.json"));
    }

    /// Sends `signal` to `command` once `file` exists.
    Outcome signalled(const std::string& command, const std::string& file,
                      const std::string& signal) const {
        return shell(command + " &\n" + wait_until("compgen -G '" + file + "' >/dev/null") +
                     fmt::format("kill -{} $!; wait $!", signal));
    }

    /// Resumes the run in `folder` for 25 steps beyond its checkpoint in `saved`.
    void expect_unbroken_once_resumed(const std::string& folder, const std::string& saved) const {
        const std::int64_t last = summary_in(saved)["steps"].get<std::int64_t>() + 25;
        output(
            fmt::format("throng run --resume {0} --steps {1}\n"
                        "throng run pond.toml --steps {1} --record 7 --out whole --force",
                        folder, last));
        auto resumed = snapshot(folder);
        auto whole = snapshot("whole");
        for (auto* files : {&resumed, &whole}) {
            ASSERT_EQ(files->erase("summary.json") + files->erase("tracks.h5"), 2);
        }
        EXPECT_EQ(resumed, whole);
        const TracksReader ours(path(folder + "/tracks.h5"));
        const TracksReader theirs(path("whole/tracks.h5"));
        ASSERT_EQ(ours.frame_count(), theirs.frame_count());
        for (std::size_t frame = 0; frame < ours.frame_count(); ++frame)
            ASSERT_EQ(ours.frame(frame).species[0].positions,
                      theirs.frame(frame).species[0].positions);
    }
};

TEST_F(LostWork, AKilledRunLeavesReadableResultsAndGoesOn) {
    EXPECT_EQ(signalled(std::string(endless) + "--checkpoint-every 0.05 --out o",
                        "o/checkpoint.throng", "KILL")
                  .status,
              137);
    const auto step = summary_in("o")["steps"].get<std::int64_t>();
    EXPECT_EQ(summary_in("o")["interrupted"], true);
    EXPECT_EQ(table("o/metrics.csv").back()[0], std::to_string(step));
    EXPECT_GT(TracksReader(path("o/tracks.h5")).frame_count(), step / 7);
    expect_unbroken_once_resumed("o", "o");
}

TEST_F(LostWork, ForceSparesEarlierResultsUntilTheNewRunEnds) {
    for (const std::string signal : {"KILL", "TERM"}) {
        output("throng run pond.toml --seed 5 --out o --force");
        const auto before = snapshot("o");
        signalled(std::string(endless) + "--checkpoint-every 0.05 --out o --force",
                  "o/unfinished/checkpoint.throng", signal);
        EXPECT_THAT(snapshot("o"), testing::IsSupersetOf(before));
        expect_unbroken_once_resumed("o", "o/unfinished");
    }
}

TEST_F(LostWork, TheSignalsOfSchedulersStopARunInOrder) {
    for (const auto& [signal, status] : {std::pair("HUP", 129), {"XCPU", 152}, {"USR1", 138}}) {
        output("rm -rf o");
        // The tests themselves may run under nohup.
        EXPECT_EQ(signalled(std::string("env --default-signal ") + endless + "--out o",
                            "o/.throng-part-*tracks.h5", signal)
                      .status,
                  status);
        expect_unbroken_once_resumed("o", "o");
    }
}

TEST_F(LostWork, AnEventThatFailsLateKeepsTheRunAndCanBeMended) {
    const Outcome failed =
        shell("throng run " + case_file("late-failure.toml") + "--record 500 --out o");
    EXPECT_EQ(failed.status, 2);
    EXPECT_THAT(failed.err, AllOf(HasSubstr("at step 5445"), HasSubstr("--resume o/")));
    EXPECT_EQ(summary_in("o")["steps"], 5445);
    EXPECT_THAT(summary_in("o")["error"].get<std::string>(), HasSubstr("events.noisier"));
    EXPECT_EQ(table("o/metrics.csv").back()[0], "5445");

    EXPECT_THAT(complaint("throng run --resume o"), HasSubstr("at step 5445"));
    const std::string mended = hash("--resume o --set r=0.5");
    EXPECT_EQ(summary_in("o")["steps"], 6000);
    EXPECT_EQ(hash("o/scenario.toml --replay o"), mended);
}

TEST_F(LostWork, AnEventThatFailsMidwayRepeatsNoAction) {
    write("pond.toml",
          std::string(pond_scenario) +
              "[vars]\nn = 1\n[events.walled]\nat = 5\nset.obstacles.discs = [[5, 5, 4]]\n"
              "[events.more]\nat = 9\nset.n = '= n + 1'\nremove = { species = 'fish', count = 3 }\n"
              "add = { species = 'fish', count = '= n', region = [[4, 4], [6, 6]] }\n");
    const std::string run = "throng run pond.toml --set catch_range=0 --out o";
    EXPECT_THAT(shell(run).err, HasSubstr("events.more.add: at step 9"));
    output("throng run --resume o --set 'more.add.region=[[20, 20], [30, 25]]'");
    EXPECT_EQ(summary_in("o")["final"]["fish.alive"], 60 - 3 + 2);
}

TEST_F(LostWork, AnEditThatFailsLateKeepsTheRun) {
    EXPECT_EQ(
        shell("throng run fish-school --steps 3000 --out o --replay " + case_file("late-edit.toml"))
            .status,
        2);
    EXPECT_EQ(summary_in("o")["steps"], 2900);
    write("none.toml", "format = 1\n");
    EXPECT_EQ(hash("--resume o --replay none.toml"), hash("fish-school --steps 3000"));
    EXPECT_EQ(hash("o/scenario.toml --replay o"), summary_in("o")["hash"].get<std::string>());
}

TEST_F(LostWork, RunsAndExperimentsKeepOutOfEachOthersFolders) {
    const std::string varied = " pond.toml --vary fish.speed=0.1,0.2 --force --out ";
    output("throng run pond.toml --out run; throng sweep" + varied + "sweep; throng ramp" + varied +
           "ramp --hold 2");
    for (const std::string folder : {"sweep", "ramp"}) {
        EXPECT_THAT(complaint("throng run pond.toml --force --out " + folder),
                    HasSubstr("holds an experiment"));
    }
    EXPECT_THAT(complaint("throng sweep" + varied + "run"), HasSubstr("holds a run"));
    EXPECT_THAT(complaint("throng ramp" + varied + "run --hold 2"), HasSubstr("holds a run"));
}

TEST_F(LostWork, ASweepUnderForceKeepsTheEarlierOneUntilItIsComplete) {
    output("throng sweep pond.toml --seeds 2 --out o");
    const std::string before = read("o/runs.csv");
    signalled("throng sweep pond.toml --steps 2e9 --force --out o",
              "o/replaced-by-force/results.sqlite", "KILL");
    EXPECT_EQ(read("o/replaced-by-force/runs.csv"), before);
    output("throng sweep pond.toml --seeds 3 --force --out o");
    EXPECT_FALSE(std::filesystem::exists(path("o/replaced-by-force")));
}

TEST_F(LostWork, ASweepWithAFailedRunIsKeptUnderForceToo) {
    output("throng sweep pond.toml --seeds 2 --out o");
    shell("throng sweep " + source_path("tests/cases/runs/late-failure.toml").string() +
          " --set fish.count=5 --vary r=0.001,0.02 --steps 5500 --force --out o");
    const std::string before = read("o/runs.csv");
    ASSERT_THAT(before, HasSubstr("error"));
    signalled("throng sweep pond.toml --steps 2e9 --force --out o", "o/results.sqlite-wal", "KILL");
    EXPECT_EQ(read("o/replaced-by-force/runs.csv"), before);
}

TEST_F(LostWork, ASweepKeepsOutOfAnUnfinishedRamp) {
    signalled("throng ramp pond.toml --vary fish.speed=0.1,0.2 --hold 1e8 --out o", "o/ramp.sqlite",
              "KILL");
    EXPECT_THAT(shell("throng sweep pond.toml --out o").err, HasSubstr("an unfinished ramp"));
    output("throng sweep pond.toml --force --out o");
    EXPECT_THAT(complaint("throng ramp pond.toml --vary fish.speed=0.1,0.2 --hold 2 --out o"),
                HasSubstr("already holds results"));
}

TEST_F(LostWork, AKilledRampGoesOnToTheUnbrokenOne) {
    const std::string ramp =
        "throng ramp pond.toml --vary sensory_range=2:6:3 --hold 300 --seeds 60 --threads 1 --out ";
    shell(ramp + "o &\n" + wait_until("grep -qsa '^2,down' o/ramp.sqlite*") +
          "kill -KILL $!; wait $!");
    EXPECT_THAT(shell(ramp + "o --hold 301").err, HasSubstr("a different experiment"));
    EXPECT_THAT(shell(ramp + "o").err, HasSubstr("going on after"));
    output("mv o resumed; " + ramp + "o");
    EXPECT_EQ(snapshot("resumed"), snapshot("o"));
}

TEST_F(LostWork, TheHiddenFilesOfAKilledRenderGoAndThoseOfALivingOneStay) {
    const Outcome outcome =
        shell("throng render pond.toml --steps 2e9 --out pictures/a.png &\n" +
              wait_until("compgen -G 'pictures/.throng-part*' >/dev/null") +
              "throng render pond.toml --out pictures/b.png >/dev/null; ls -A pictures | wc -l\n"
              "kill -KILL $!; wait $!; throng render pond.toml --out pictures/b.png >/dev/null; ls "
              "-A pictures");
    EXPECT_EQ(outcome.out, "2\nb.png\n");
}

}  // namespace
}  // namespace throng::test
