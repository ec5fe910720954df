#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/sandbox.h"
#include "support/checks.h"
#include "throng/io/tracks/tracks_reader.h"

namespace throng::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

class RunResults : public Sandbox {
protected:
    std::vector<std::string> column(const std::string& file, const std::string& name) const {
        const auto rows = table(file);
        const auto index = std::find(rows[0].begin(), rows[0].end(), name) - rows[0].begin();
        std::vector<std::string> cells;
        for (std::size_t row = 1; row < rows.size(); ++row) cells.push_back(rows[row].at(index));
        return cells;
    }

    /// The step and every position of each recorded frame.
    std::vector<std::vector<double>> tracks(const std::string& folder) const {
        const TracksReader reader(path(folder) / "tracks.h5");
        std::vector<std::vector<double>> frames;
        for (std::size_t index = 0; index < reader.frame_count(); ++index) {
            auto& numbers = frames.emplace_back(1, static_cast<double>(reader.step(index)));
            for (const SpeciesFrame& species : reader.frame(index).species)
                numbers.insert(numbers.end(), species.positions.begin(), species.positions.end());
        }
        return frames;
    }

    json summary(const std::string& folder) const {
        return json::parse(read(folder + "/summary.json"));
    }

    void expect_same_results(const std::string& a, const std::string& b) const {
        for (const std::string name :
             {"/metrics.csv", "/agents.csv", "/scenario.toml", "/checkpoint.throng"})
            EXPECT_TRUE(read(a + name) == read(b + name)) << a << name;
        for (const char* key : {"hash", "steps", "final", "mean", "interrupted"})
            EXPECT_EQ(summary(a)[key], summary(b)[key]) << a << " " << key;
        EXPECT_TRUE(tracks(a) == tracks(b)) << a;
    }
};

TEST_F(RunResults, TheFolderHoldsWhatTheManualSays) {
    const std::string printed = output(
        "throng run pond.toml --steps 45 --seed 3 --threads 3 --simd scalar --json --out a/b");
    EXPECT_THAT(snapshot("a/b"),
                ElementsAre(Key("agents.csv"), Key("checkpoint.throng"), Key("final.png"),
                            Key("metrics.csv"), Key("scenario.toml"), Key("summary.json")));
    EXPECT_EQ(read("a/b/summary.json"), printed);
    EXPECT_TRUE(read("a/b/final.png").starts_with("\x89PNG"));
    EXPECT_THAT(column("a/b/metrics.csv", "step"), ElementsAre("0", "10", "20", "30", "40", "45"));
    EXPECT_THAT(table("a/b/agents.csv")[0],
                ElementsAre("species", "id", "x", "y", "hx", "hy", "mood"));

    json found = json::parse(printed);
    EXPECT_EQ(table("a/b/agents.csv").size(), 1 + found["final"]["fish.alive"].get<int>() + 1);
    const auto order = column("a/b/metrics.csv", "fish.polarization");
    EXPECT_EQ(found["final"]["fish.polarization"], std::stod(order[5]));
    EXPECT_DOUBLE_EQ(found["mean"]["fish.polarization"],
                     (std::stod(order[3]) + std::stod(order[4]) + std::stod(order[5])) / 3);
    EXPECT_TRUE(found["final"].at("shark.nearest_distance").is_null());
    EXPECT_THAT(column("a/b/metrics.csv", "shark.nearest_distance"), testing::Each(""));
    EXPECT_THAT(found["hash"].get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
    EXPECT_TRUE(found["step_seconds"].is_number());
    for (const char* key : {"final", "mean", "hash", "step_seconds", "version"}) found.erase(key);
    EXPECT_EQ(found, json::parse(R"({"format": 1, "model": "agents", "seed": 3, "steps": 45,
        "interrupted": false, "threads": 3, "simd": "scalar", "device": "cpu", "events": {}})"));
}

TEST_F(RunResults, TheSummaryStillHasEveryKeyOfItsSample) {
    output(
        fmt::format("cp '{}'/*-v1.* .\n"
                    "throng run events-v1.toml --replay edits-v1.toml --out a",
                    source_path("tests/samples").string()));
    const json sample = json::parse(read("summary-v1.json"));
    const json present = summary("a").flatten();
    const json flat = sample.flatten();
    for (const auto& [key, value] : flat.items())
        EXPECT_STREQ(present.at(key).type_name(), value.type_name()) << key;
    EXPECT_EQ(summary("a")["events"], sample["events"]);
}

TEST_F(RunResults, StepsZeroWritesTheStartAndMeasureEveryZeroOnlyTheEnds) {
    output("throng run pond.toml --steps 0 --record 1 --set 'world.size=[30,30,30]' --out start");
    EXPECT_THAT(column("start/metrics.csv", "step"), ElementsAre("0"));
    EXPECT_EQ(column("start/agents.csv", "hz").size(), 61);
    EXPECT_EQ(tracks("start").size(), 1);
    output("throng run pond.toml --set measure_every=0 --out ends");
    EXPECT_THAT(column("ends/metrics.csv", "step"), ElementsAre("0", "40"));
}

TEST_F(RunResults, WatchingDoesNotChangeTheRun) {
    const std::string unwatched = hash("pond.toml --set measure_every=0");
    EXPECT_EQ(hash("pond.toml --set measure_every=1"), unwatched);
    EXPECT_EQ(hash("pond.toml --out a --record 1"), unwatched);
    EXPECT_EQ(hash("pond.toml --threads 7 --simd scalar"), unwatched);
    EXPECT_THAT(output("throng run pond.toml"), HasSubstr(unwatched));
    EXPECT_NE(hash("pond.toml --seed 2"), unwatched);
}

TEST_F(RunResults, ScenarioTomlRepeatsTheRunFromAnywhere) {
    write("in/start.csv", "x,y\n5,5\n6,5\n7,6\n");
    write("in/walls.map", "type octile\nheight 2\nwidth 2\nmap\n.@\n..\n");
    write("in/s.toml",
          "world.size = [40, 30]\nobstacles.map = 'walls.map'\nsteps = 30\n"
          "[species.'Große Fische'.school]\nsensory_range = 6.123456789012345\n");
    output("mkdir -p deep/er; ln -s deep/er link");
    const std::string first = hash("in/s.toml --set start.file=in/start.csv --seed 5 --out link/o");
    EXPECT_THAT(read("link/o/scenario.toml"), HasSubstr("count = 3\n"));
    EXPECT_EQ(hash("link/o/scenario.toml"), first);
    EXPECT_THAT(output("mkdir moved; mv in deep moved; cd moved/deep/er/o\n"
                       "throng run scenario.toml"),
                HasSubstr(first));
}

TEST_F(RunResults, BuiltInMapsWorkFromEveryFolder) {
    write("in/s.toml", "obstacles.map = 'builtin:city.map'\nsteps = 3\nspecies.fish.count = 9\n");
    const Outcome first =
        shell("throng show in/s.toml --seed 4 > mine.toml; throng run mine.toml --out a/b");
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_THAT(first.err, testing::Not(HasSubstr("builtin")));
    EXPECT_THAT(read("a/b/scenario.toml"), HasSubstr("map = \"builtin:city.map\"\n"));
    EXPECT_EQ(hash("a/b/scenario.toml"), hash("in/s.toml --seed 4"));
    EXPECT_THAT(complaint("throng run in/s.toml --set map=builtin:cty.map"),
                HasSubstr("did you mean 'builtin:city.map'"));
}

TEST_F(RunResults, AgentsCsvIsAStartFile) {
    output(
        "throng run pond.toml --out a\n"
        "throng run pond.toml --set '*.start.file=a/agents.csv' --steps 0 --out b");
    for (const char* name : {"species", "id", "x", "y", "hx", "hy"})
        EXPECT_EQ(column("b/agents.csv", name), column("a/agents.csv", name)) << name;
}

TEST_F(RunResults, AStartFileThatForceReplacesIsKept) {
    output("throng run pond.toml --out a");
    for (int round = 0; round < 2; ++round) {
        const std::string made =
            hash("pond.toml --set '*.start.file=a/agents.csv' --out a --force");
        EXPECT_EQ(hash("a/scenario.toml --out a --force"), made);
        EXPECT_EQ(hash("a/scenario.toml"), made);
        EXPECT_EQ(snapshot("a").size(), 7);
    }
}

TEST_F(RunResults, OnlyForceReplacesResultsAndOnlyThrongsOwn) {
    write("a/notes.txt", "mine");
    write("a/input-0123456789abcdef.csv", "mine too");
    output("throng run pond.toml --out a --record 5");
    EXPECT_THAT(complaint("throng run pond.toml --steps 2e9 --out a"), HasSubstr("--force"));
    write("a/.throng-part-1-0-tracks.h5", "from a run that was killed");
    output("throng run pond.toml --seed 2 --out a --force");
    EXPECT_EQ(summary("a")["seed"], 2);
    EXPECT_THAT(snapshot("a"),
                ElementsAre(Key("agents.csv"), Key("checkpoint.throng"), Key("final.png"),
                            Key("input-0123456789abcdef.csv"), Key("metrics.csv"), Key("notes.txt"),
                            Key("scenario.toml"), Key("summary.json")));
    output("rm a/final.png; mkdir a/final.png");
    EXPECT_THAT(complaint("throng run pond.toml --steps 2e9 --out a --force"),
                HasSubstr("a/final.png"));
}

// A limit on file size fails a write as a full disk does, and needs no rights to set up.
TEST_F(RunResults, AFullDiskLosesNothing) {
    output("throng run pond.toml --out a --record 5");
    const auto before = snapshot();
    for (const std::string arguments :
         {"pond.toml --seed 2 --out a --force", "pond.toml --out new/b",
          "pond.toml --out a --force --record 1", "--resume a/checkpoint.throng --steps 90"}) {
        for (const int kilobytes : {1, 12}) {
            const Outcome outcome =
                shell(fmt::format("ulimit -f {}; throng run {}", kilobytes, arguments));
            EXPECT_EQ(outcome.status, 1) << arguments;
            EXPECT_THAT(outcome.err,
                        testing::ContainsRegex("(a|b)/[a-z]+\\.[a-z5]+: cannot write"));
            EXPECT_EQ(outcome.out, "");
            EXPECT_EQ(snapshot(), before) << arguments;
        }
    }
}

TEST_F(RunResults, AResumedRunEqualsAnUnbrokenOne) {
    output("throng run pond.toml --steps 200 --record 7 --out whole");
    // Step 103 is due for neither a row nor a frame, and 0 and 70 are due for both.
    for (const int step : {0, 70, 103}) {
        output(fmt::format("throng run pond.toml --steps {} --record 7 --out part --force", step));
        const auto before = snapshot("part");
        output("throng run --resume part/checkpoint.throng --steps 200 --out other --force");
        EXPECT_EQ(snapshot("part"), before);
        expect_same_results("other", "whole");
        output("throng run --resume part/checkpoint.throng --steps 200 --threads 3");
        expect_same_results("part", "whole");
    }
}

TEST_F(RunResults, ACheckpointNeedsNoOtherFile) {
    write("start.csv", "x,y\n5,5\n6,5\n7,6\n");
    write("walls.map", "type octile\nheight 2\nwidth 2\nmap\n.@\n..\n");
    const std::string run =
        "pond.toml --set fish.start.file=start.csv --set map=walls.map --set obstacles.count=0";
    const std::string whole = hash(run + " --steps 90");
    output("throng run " + run +
           " --record 5 --out a; mv a/checkpoint.throng .\n"
           "rm -r a start.csv walls.map pond.toml");
    EXPECT_EQ(hash("--resume checkpoint.throng --steps 90"), whole);
    EXPECT_THAT(snapshot(), ElementsAre(Key("checkpoint.throng")));
    EXPECT_NE(hash("--resume checkpoint.throng --steps 90 --set fish.speed=0.1"), whole);

    const Outcome outcome = shell("throng run --resume checkpoint.throng --steps 50 --out b");
    EXPECT_THAT(outcome.err, HasSubstr("start.csv"));
    EXPECT_THAT(outcome.err, HasSubstr("the tracks before step 40"));
    EXPECT_EQ(tracks("b").size(), 3);
}

TEST_F(RunResults, AWrongResumeIsRefused) {
    output("throng run pond.toml --out a --record 5; throng run pond.toml --out b");
    const auto resume = [&](const std::string& more) {
        return complaint("throng run --resume a/checkpoint.throng " + more);
    };
    EXPECT_THAT(resume("--steps 39"), HasSubstr("at step 40 already"));
    EXPECT_THAT(resume("--seed 2"), HasSubstr("keeps its seed"));
    EXPECT_THAT(resume("--set edges=walls"), HasSubstr("cannot change during a run"));
    EXPECT_THAT(resume("--set 'species.shark.school={}'"), HasSubstr("cannot gain a table"));
    EXPECT_THAT(resume("--record 3"), HasSubstr("every 5 steps"));
    EXPECT_THAT(resume("--out b"), HasSubstr("--force"));
    EXPECT_THAT(complaint("throng run --resume pond.toml"), HasSubstr("not a checkpoint"));
    EXPECT_THAT(complaint("throng run a/checkpoint.throng"), HasSubstr("--resume"));

    std::string bytes = read("a/checkpoint.throng");
    bytes[bytes.size() - 100] ^= 1;
    write("a/checkpoint.throng", bytes);
    EXPECT_THAT(resume("--steps 50"), HasSubstr("a/checkpoint.throng: the checkpoint is damaged"));
}

TEST_F(RunResults, AChangeInMidRunIsLoggedAndReplayed) {
    output("throng run pond.toml --record 7 --out a");
    const std::string changed =
        hash("--resume a --steps 60 --set fish.speed=0.1 --set fish.count=70");
    EXPECT_NE(hash("a/scenario.toml"), changed);
    EXPECT_EQ(hash("a/scenario.toml --replay a/edits.toml --record 7 --out b"), changed);
    expect_same_results("a", "b");

    output("throng run pond.toml --replay a --steps 20 --out c; throng run --resume c --steps 60");
    EXPECT_EQ(summary("c")["hash"], changed);
    EXPECT_EQ(read("c/edits.toml"), read("a/edits.toml"));
    // With trails, the run is repeated, and a warning would tell of another end.
    const Outcome drawn = shell("throng render c --trails --out c.png");
    EXPECT_THAT(drawn, testing::FieldsAre(0, testing::_, ""));

    output("throng run pond.toml --out c --force");
    EXPECT_FALSE(snapshot("c").contains("edits.toml"));
}

TEST_F(RunResults, ALogThatTheUserWroteIsNeverTouched) {
    const std::string mine = "# mine\n[[edit]]\nstep = 3\nset = { \"fish.speed\" = 0.1 }\n";
    output("mkdir a");
    write("a/edits.toml", mine);
    output("throng run pond.toml --out a && throng run pond.toml --out a --force");
    EXPECT_THAT(complaint("throng run pond.toml --replay a --out a --force"),
                HasSubstr("a/edits.toml: this run's log would replace"));
    EXPECT_EQ(read("a/edits.toml"), mine);
}

TEST_F(RunResults, ScenarioTomlKeepsFormulasOnlyIfAnEventMayActThroughThem) {
    const std::string school = "steps = 9\nvars.n = 5\nspecies.fish.count = \"= 2 * n\"\n";
    write("plain.toml", school + "events.end = { at = 5, stop = true }\n");
    write("event.toml", school + "events.more = { at = 2, set.n = 8 }\n");
    output("throng run plain.toml --out a && throng run event.toml --out b");
    EXPECT_EQ(summary("a")["hash"], hash("a/scenario.toml"));
    EXPECT_THAT(read("a/scenario.toml"), HasSubstr("count = 10"));
    EXPECT_EQ(summary("b")["hash"], hash("b/scenario.toml"));
    EXPECT_EQ(summary("b")["final"]["fish.alive"], 16);
}

TEST_F(RunResults, SetReachesWhatAnEventOnlyMentions) {
    write("s.toml", R"(steps = 5
vars = { enough = 100, idle = 1 }
species.fish.count = 5
events.full = { when = "fish.alive >= enough", add = { species = "fish", count = 3 } })");
    const Outcome run =
        shell("throng run s.toml --set enough=7 --set fish.count=7 --set heading=90 --out a");
    EXPECT_THAT(run, testing::FieldsAre(0, testing::_, ""));
    EXPECT_EQ(summary("a")["final"]["fish.alive"], 10);
    EXPECT_THAT(shell("throng run s.toml --set idle=2").err, HasSubstr("no formula uses it"));
}

TEST_F(RunResults, ChangesThatARunWillMissGetAWarning) {
    const auto warning = [&](const std::string& flags) { return shell("throng run " + flags).err; };
    EXPECT_EQ(warning("relief --steps 30 --out a"), "");
    EXPECT_THAT(warning("relief --set relief.at=300"), HasSubstr("ends at step 200, before 300"));
    EXPECT_THAT(warning("--resume a --steps 40 --set relief.at=9"), HasSubstr("step 9 is past"));
    EXPECT_THAT(warning("relief --steps 5 --replay a"), HasSubstr("edits go on to 30"));
}

TEST_F(RunResults, AnEventsStopEndsTheRunAsItsLastStepWould) {
    write("s.toml", std::string(pond_scenario) + R"(
[events]
end = { when = "shark.alive > 1", for = 5, stop = true }
more = { at = 30, add = { species = "shark", count = 1 }, set.fish.speed = 0.1 }
never = { at = 99 })");
    EXPECT_THAT(output("throng run s.toml --set more.at=8 --out a"),
                HasSubstr("event end: step 13; it ended the run\nevent more: step 8\n"));
    const json found = summary("a");
    EXPECT_EQ(found["events"], json::parse(R"({"end": 13, "more": 8, "never": null})"));
    EXPECT_EQ(found["interrupted"], false);
    EXPECT_EQ(found["stopped_by"], "end");
    EXPECT_THAT(column("a/metrics.csv", "shark.alive"), ElementsAre("1", "2", "2"));
    EXPECT_EQ(hash("a/scenario.toml"), found["hash"].get<std::string>());
    EXPECT_THAT(shell("throng run --resume a --steps 50").err, HasSubstr("end.stop=false"));

    output(
        "throng render a/scenario.toml --trails --out 1.png; throng render a --trails --out 2.png\n"
        "throng render a/scenario.toml --out 3.png");
    EXPECT_TRUE(read("1.png") == read("2.png"));
    EXPECT_TRUE(read("3.png") == read("a/final.png"));
}

TEST_F(RunResults, CtrlCLeavesAFolderThatGoesOn) {
    const Outcome outcome =
        shell("throng run pond.toml --steps 2e9 --record 7 --out a & pid=$!\n" +
              wait_until("compgen -G 'a/.*tracks.h5' >/dev/null") +
              "throng run pond.toml --out a --force 2> second; kill -INT $pid; wait $pid");
    ASSERT_EQ(outcome.status, 130) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("--resume a/checkpoint.throng"));
    EXPECT_THAT(read("second"), HasSubstr("another run is writing"));
    EXPECT_EQ(summary("a")["interrupted"], true);
    EXPECT_EQ(hash("a/scenario.toml"), summary("a")["hash"].get<std::string>());
    EXPECT_THAT(read("a/checkpoint.throng"), HasSubstr("steps = 2000000000\n"));

    output(
        fmt::format("throng run --resume a/checkpoint.throng --steps {0}\n"
                    "throng run pond.toml --record 7 --out whole --steps {0}",
                    summary("a")["steps"].get<int>() + 25));
    expect_same_results("a", "whole");
}

TEST_F(RunResults, RealZebrafishSwimOn) {
    SKIP_WITHOUT_SHARED();
    output(
        fmt::format("throng run '{}' --set 'world.size=[200,200]' "
                    "--set 'species.fish.start.file={}' --set species.fish.start.scale=0.05 "
                    "--record 5 --out out/real",
                    shared_path("scenarios/school.toml").string(),
                    shared_path("data/tracks/zebrafish-100.csv").string()));
    EXPECT_EQ(summary("out/real")["final"]["fish.alive"], 97);
    const auto frames = tracks("out/real");
    ASSERT_EQ(frames.size(), 401);
    EXPECT_NEAR(frames[0][1], 2647.320845341018 * 0.05, 1e-4);
    EXPECT_EQ(hash("out/real/scenario.toml"), summary("out/real")["hash"].get<std::string>());
}

}  // namespace
}  // namespace throng::test
