// What a sweep is asked, and what its tables then say.

#include <fmt/core.h>

#include <set>

#include "cli/sandbox.h"
#include "support/checks.h"
#include "throng/core/text.h"
#include "throng/experiment/database.h"
#include "throng/experiment/experiment.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Texts = std::vector<std::string>;

class Sweep : public Sandbox {
protected:
    Texts column(const std::string& heading, const std::string& file = "out/runs.csv") const {
        const auto rows = table(file);
        const auto index = std::find(rows[0].begin(), rows[0].end(), heading) - rows[0].begin();
        Texts cells;
        for (std::size_t row = 1; row < rows.size(); ++row) cells.push_back(rows[row].at(index));
        return cells;
    }

    /// Gives each row of out/runs.csv to `throng run`, which must print every value in it.
    void expect_rows_repeat(const std::string& scenario) const {
        const auto rows = table("out/runs.csv");
        const Texts& headings = rows.at(0);
        ASSERT_GT(rows.size(), 1U);
        for (std::size_t row = 1; row < rows.size(); ++row) {
            const Texts& cells = rows[row];
            std::string command = "throng run --json " + scenario + " --seed " + cells[1];
            std::size_t index = 2;
            for (; headings[index] != "hash"; ++index)
                command += " --set " + shell_word(headings[index] + "=" + cells[index]);
            const std::string printed = output(command);
            EXPECT_THAT(printed, HasSubstr('"' + cells[index] + '"')) << command;
            for (++index; index < headings.size(); ++index) {
                const double alone = value_in(printed, headings[index]);
                EXPECT_THAT(cells.at(index).empty() ? NAN : std::stod(cells[index]),
                            testing::NanSensitiveDoubleEq(alone))
                    << headings[index] << " of " << command;
            }
        }
    }

private:
    static double value_in(const std::string& printed, const std::string& heading) {
        const std::size_t dot = heading.find('.');
        const std::string key = '"' + heading.substr(dot + 1) + "\": ";
        const std::size_t at =
            printed.find(key, printed.find('"' + heading.substr(0, dot) + "\": "));
        if (at == std::string::npos && heading.starts_with("undecided.")) return NAN;
        if (at == std::string::npos) throw std::runtime_error("the summary lacks " + heading);
        const std::string value = printed.substr(at + key.size(), 30);
        return value.starts_with("null") ? NAN : std::stod(value);
    }
};

TEST_F(Sweep, TheTableHasARowForEachRunInOrderOnAnyThreads) {
    const std::string command =
        "throng sweep pond.toml --vary '*.speed=0.2,0.3' --vary sensory-range=2:4:3 --seeds 2 "
        "--seed 5 --set events.late.at=30 --set events.never.at=99 ";
    output(command + "--threads 7 --out out;" + command + "--threads 1 --out one");
    EXPECT_EQ(read("out/runs.csv"), read("one/runs.csv"));

    output("throng run pond.toml --out alone");
    Texts wanted = {"run",
                    "seed",
                    "species.fish.speed",
                    "species.shark.speed",
                    "species.fish.school.sensory_range",
                    "hash"};
    const Texts metrics = table("alone/metrics.csv").at(0);
    for (const std::string kind : {"final.", "mean."})
        for (std::size_t i = 1; i < metrics.size(); ++i) wanted.push_back(kind + metrics[i]);
    wanted.insert(wanted.end(), {"events.late", "events.never"});
    EXPECT_EQ(table("out/runs.csv").at(0), wanted);
    EXPECT_EQ(column("run"), split("0 1 2 3 4 5 6 7 8 9 10 11", ' '));
    EXPECT_EQ(column("seed"), split("5 6 5 6 5 6 5 6 5 6 5 6", ' '));
    EXPECT_EQ(column("species.shark.speed"),
              split("0.2 0.2 0.2 0.2 0.2 0.2 0.3 0.3 0.3 0.3 0.3 0.3", ' '));
    EXPECT_EQ(column(wanted[4]), split("2 2 3 3 4 4 2 2 3 3 4 4", ' '));
    EXPECT_EQ(column("events.late"), Texts(12, "30"));
    EXPECT_EQ(column("events.never"), Texts(12, ""));
    expect_rows_repeat("out/scenario.toml");
}

TEST_F(Sweep, TenSeedsGiveTenResultsThatEachRepeatAlone) {
    output("throng sweep pond.toml --seeds 10 --out out");
    const Texts hashes = column("hash");
    EXPECT_EQ(std::set(hashes.begin(), hashes.end()).size(), 10U);
    expect_rows_repeat("pond.toml");
}

TEST_F(Sweep, SampledRowsRepeatAlone) {
    for (const std::string design : {"lhs --samples 4", "sobol --samples 1"}) {
        output(
            "throng sweep pond.toml --vary fish.speed=0.1:0.5 --vary fish.count=10:40 --force "
            "--out out --design " +
            design);
        EXPECT_EQ(column("run").size(), 4U);
        expect_rows_repeat("pond.toml");
    }
}

TEST_F(Sweep, ARowIsRunAndOpenedByItsNumber) {
    write("e.toml",
          "scenario = 'pond.toml'\nseed = 5\nseeds = 2\ndesign = 'lhs'\nsamples = 2\n"
          "set.fish.count = 17\n[[vary]]\npath = 'fish.speed'\nrange = [0.1, 0.5]\n"
          "[[vary]]\nname = 'edge'\ncases.open = {}\ncases.shut = { edges = 'walls' }\n");
    output("throng sweep e.toml --out out");
    const Texts hashes = column("hash");
    ASSERT_EQ(hashes.size(), 4U);
    for (std::size_t run = 0; run < hashes.size(); ++run)
        for (const char* sweep : {"out", "e.toml"})
            EXPECT_EQ(hash(fmt::format("{} --row {}", sweep, run)), hashes[run]) << sweep << run;
    EXPECT_EQ(hash("out --row 2 --set seed=6"), hashes[3]);
    EXPECT_THAT(complaint("throng run out --row 4"), HasSubstr("runs 0 to 3, not 4"));
    EXPECT_THAT(complaint("throng run out --row -1"), HasSubstr("runs 0 to 3, not -1"));
    EXPECT_THAT(complaint("throng run pond.toml --row 0"), HasSubstr("a sweep's folder"));
    EXPECT_THAT(complaint("throng run morale-loop --row 0"), HasSubstr("--replay"));
}

TEST_F(Sweep, AFormulaNeedsToHoldOnlyWithTheValuesOfTheAxes) {
    output("throng sweep pond.toml --set vars.n=-1 --set fish.count==n --vary n=3,4 --out out");
    EXPECT_EQ(column("run").size(), 2U);
    expect_rows_repeat("out/scenario.toml");

    const std::string start =
        "scenario = 'pond.toml'\nset.fish.count = '= n'\n[[vary]]\n"
        "name = 'size'\ncases.few = { 'vars.n' = 3 }\n";
    write("e.toml", start + "cases.many = { 'vars.n' = 9 }\n");
    output("throng sweep e.toml --out out --force");
    EXPECT_THAT(column("vars.n"), ElementsAre("3", "9"));
    // Each case can run, but there is no scenario to save; the earlier results must stay.
    write("e.toml", start + "cases.many = { 'fish.count' = 9 }\n");
    EXPECT_THAT(complaint("throng sweep e.toml --out out --force"), HasSubstr("unknown name 'n'"));
}

TEST_F(Sweep, ReplicatesFromAStartFileRepeatAlone) {
    write("a.csv", "x,y\n1,1\n2,2\n5,5\n");
    output("throng sweep vicsek --steps 45 --set start.file=a.csv --seeds 3 --threads 1 --out out");
    expect_rows_repeat("out/scenario.toml");
}

TEST_F(Sweep, LifeIsSweptAndRampedLikeAnyModel) {
    output("throng sweep life --steps 20 --vary white=0.1,0.3 --seeds 2 --out out");
    expect_rows_repeat("out/scenario.toml");
    EXPECT_THAT(read("out/report.html"), HasSubstr("<img "));
    output("throng ramp life-block --vary distance=1,2 --hold 10 --out loop");
    EXPECT_THAT(column("black.alive", "loop/ramp.csv"), ElementsAre("4", "4", "4", "4"));
    EXPECT_THAT(read("loop/report.html"), HasSubstr("black.alive stays at 4."));
}

TEST_F(Sweep, RunsThatEndEarlyOrMeasureOddlyRepeatAlone) {
    for (const std::string rest :
         {"pond.toml --vary steps=0,1,25 --vary measure_every=0,7",
          "rout --set 'events.half={when=\"white.alive < 49\", stop=true}' --seeds 3",
          "pond.toml --set events.a.at=12 --set events.b.set.a.stop=true --vary b.at=3,30",
          "bugs-1991 --steps 30 --seeds 2"}) {
        output("throng sweep --force --out out " + rest);
        expect_rows_repeat("out/scenario.toml");
    }
}

TEST_F(Sweep, AVariableReachesItsFormulasAndASetIsMeasured) {
    output("throng sweep leaders --steps 4 --vary share=0.1,0.25 --vary n=20,40 --out out");
    EXPECT_THAT(column("vars.share"), ElementsAre("0.1", "0.1", "0.25", "0.25"));
    EXPECT_THAT(column("final.leader.alive"), ElementsAre("2", "4", "5", "10"));
    EXPECT_THAT(column("final.group.alive"), ElementsAre("20", "40", "20", "40"));
    expect_rows_repeat("out/scenario.toml");

    output(R"(throng sweep leaders --steps 4 --vary 'sets.group=["leader"],["naive"]' --out sets)");
    EXPECT_THAT(column("final.group.alive", "sets/runs.csv"), ElementsAre("10", "90"));
    output("throng sweep rout --steps 0 --vary soldier.count=3,4 --out like");
    EXPECT_THAT(column("final.black.alive", "like/runs.csv"), ElementsAre("3", "4"));
    EXPECT_THAT(shell("throng sweep pond.toml --vary vars.idle=1,2 --out idle").err,
                HasSubstr("varying vars.idle has no effect"));
    EXPECT_EQ(shell("throng sweep pond.toml --vary vars.n=1,2 --set fish.count==n --out n").err,
              "");
}

TEST_F(Sweep, ASeriesIsWhatARunAloneMeasures) {
    output(
        "throng sweep pond.toml --steps 25 --vary fish.count=10,20 --series --out out\n"
        "throng sweep pond.toml --steps 25 --vary fish.count=10,20 --out plain\n"
        "throng run pond.toml --steps 25 --set fish.count=20 --out alone");
    EXPECT_EQ(column("run", "out/series.csv"), split("0 0 0 0 1 1 1 1", ' '));
    EXPECT_EQ(output("grep -v ^0, out/series.csv | cut -d, -f2-"), read("alone/metrics.csv"));
    EXPECT_EQ(read("out/runs.csv"), read("plain/runs.csv"));
    EXPECT_FALSE(std::filesystem::exists(path("plain/series.csv")));
}

TEST_F(Sweep, TheSummaryHasTheMeansOfASmallGridAndElseOfAllRuns) {
    const std::string command =
        "throng sweep pond.toml --steps 0 --metric fish.alive --force --out out ";
    EXPECT_THAT(
        output(command + "--vary fish.count=8,20 --seeds 2"),
        StartsWith("A pond\n4 runs: a grid of 2 points with 2 seeds; means ± 95% intervals\n\n"
                   "  species.fish.count  final.fish.alive\n"
                   "                   8         8.0 ± 0.0\n"
                   "                  20        20.0 ± 0.0\n"));
    EXPECT_THAT(output(command + "--vary fish.count=1:9 --design lhs --samples 9"),
                HasSubstr("     over all runs  mean  least  most\n"
                          "  final.fish.alive     5      1     9\n"));

    // With two runs, Student's interval is 12.706 times half their difference.
    const std::string printed =
        output(command + "--metric final.fish.heading_x --seeds 2 --set fish.count=1");
    const Texts headings = column("final.fish.heading_x");
    const std::size_t last = printed.rfind(" ± ");
    EXPECT_NEAR(std::stod(printed.substr(last + 4)),
                12.706 * std::abs(std::stod(headings[0]) - std::stod(headings[1])) / 2, 0.001);
}

TEST_F(Sweep, AFileAsksForTheSameAsFlagsAndAFolderForItself) {
    write("study/start.csv", "x,y\n5,5\n6,6\n");
    write("study/mine.toml",
          "scenario = '../pond.toml'\nsteps = 9\nseeds = 5\n"
          "[set]\nshark.start.file = 'start.csv'\nobstacles.count = 0\n"
          "[[vary]]\npath = 'fish.count'\nvalues = [1, 2]\n"
          "[[vary]]\npath = 'fish.speed'\nrange = [0.1, 0.3]\ncount = 3\n");
    output(
        "throng sweep study/mine.toml --seeds 2 --vary fish.count=5,6 --out out\n"
        "throng sweep pond.toml --steps 9 --seeds 2 --set shark.start.file=study/start.csv "
        "--set obstacles.count=0 --vary fish.count=5,6 --vary fish.speed=0.1,0.2,0.3 --out flags\n"
        "throng sweep out --out again");
    EXPECT_EQ(column("final.shark.alive"), Texts(12, "2"));
    EXPECT_EQ(read("out/runs.csv"), read("flags/runs.csv"));
    EXPECT_EQ(read("out/runs.csv"), read("again/runs.csv"));
    EXPECT_THAT(shell("throng sweep out --out out").err, HasSubstr("12 of the 12 runs already"));
}

TEST_F(Sweep, AFileAsWindowsSavesItReadsLikeACleanOne) {
    const std::string clean = "scenario = 'pond.toml'\n[[vary]]\npath = 'steps'\nvalues = [1, 2]\n";
    std::string wide = "\xff\xfe";
    for (const char letter : clean)
        wide += letter == '\n' ? std::string("\r\0\n\0", 4) : std::string{letter, '\0'};
    write("clean.toml", clean);
    write("wide.toml", wide);
    write("marked.toml", "\xef\xbb\xbf" + clean.substr(0, clean.size() - 1));
    output("for name in clean wide marked; do throng sweep $name.toml --out $name; done");
    EXPECT_EQ(read("wide/runs.csv"), read("clean/runs.csv"));
    EXPECT_EQ(read("marked/runs.csv"), read("clean/runs.csv"));
}

TEST_F(Sweep, NamesStayTextInTheTableAndTheDatabase) {
    write("odd.toml", R"(scenario = "pond.toml"
steps = 2
set.species.Fish = { count = 3 }
[[vary]]
name = '=x"); DROP TABLE runs; --'
cases."@a" = { title = "=1+1", "species.fish.flow.vector" = [1, 0] }
cases."-b,'c" = { title = "+\"d\"", "species.fish.flow.weight" = -1, "species.fish.flow.vector" = [1, 0] }
)");
    output("throng sweep odd.toml --out out");
    EXPECT_THAT(read("out/runs.csv"),
                AllOf(StartsWith(R"(run,seed,"'=x""); DROP TABLE runs; --",title,)"),
                      HasSubstr("\n0,1,'@a,'=1+1,\"[1, 0]\",,"),
                      HasSubstr(R"(1,1,"'-b,'c","'+""d""","[1, 0]",-1,)")));
    const Database database(path("out/results.sqlite"), Database::Access::read);
    Statement row(database, R"(SELECT "=x""); DROP TABLE runs; --", title, "final.Fish.alive",
                               "final.fish.alive 2" FROM runs WHERE run = 1)");
    ASSERT_TRUE(row.step());
    EXPECT_EQ(row.text(0), "-b,'c");
    EXPECT_EQ(row.text(1), "+\"d\"");
    EXPECT_EQ(row.whole(2), 3);
    EXPECT_EQ(row.whole(3), 60);
}

TEST_F(Sweep, ABadRangePathOrDesignIsRefusedBeforeAnyRun) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"--vary fish.speed", "expected PATH=1,2,4"},
        {"--vary fish.speed=", "a value is missing"},
        {"--vary fish.speed=1,,2", "a value is missing"},
        {"--vary fish.speed=0,1:0,5:3", "a decimal mark is a point"},
        {"--vary fish.speed=1:0.5:3", "from a lower number to a higher"},
        {"--vary fish.speed=0:1:1", "a count of 2 to 10000"},
        {"--vary fish.speed=0:1:1e9", "a count of 2 to 10000"},
        {"--vary fish.speed=0:1:0.1", "not the step between"},
        {"--vary fish.speed=0:inf:3", "a range of numbers"},
        {"--vary fish.speed=0:1:2:3", "a range of numbers"},
        {"--vary fish.speed=0:1", "needs a count"},
        {"--vary fish.speed=0.1,fast", "fast"},
        {"--vary fish.speed=0.1,0.1", "comes twice"},
        {"--vary fish.speed=0.1,100,0.2", "with species.fish.speed=100"},
        {"--vary fish.latency=0:2:3", "latency"},
        {"--vary fish.count=1:3:5", "only 3"},
        {"--vary fish.count=1.5,2", "whole number"},
        {"--vary edges=wrap,wals", "walls"},
        {"--vary edges=1:2:2", "edges"},
        {"--vary fish.sped=1,2", "did you mean 'fish.speed'?"},
        {"--vary speed=1,2", "species.fish.speed or species.shark.speed"},
        {"--vary seed=1,2", "--seeds"},
        {"--vary fish.speed=1,2 --vary '*.speed=1,2'", "varied already"},
        {"--vary obstacles.map=gone.png", "gone.png"},
        {"--vary fish.speed=0.1,5 --vary 'size=[40,30],[8,8]'", "and world.size=[8, 8]"},
        {"--seeds 0", "--seeds: expected 1 to"},
        {"--seeds 2 --seed 9223372036854775807", "seed"},
        {"--seeds 2e9 --vary fish.count=1:1000:1000", "too many"},
        {"--design sobel --samples 4", "did you mean 'sobol'?"},
        {"--design lhs --vary fish.speed=0:1", "--samples"},
        {"--design lhs --samples 4", "needs something to vary"},
        {"--design lhs --samples 0 --vary fish.speed=0:1", "--samples: expected 1 to"},
        {"--design sobol --samples 4 --vary fish.latency=0:2", "latency"},
        {"--design lhs --samples 4 --vary vars.n=20:60 --set fish.count==n", "whole number"},
        {"--samples 4", "a grid has no samples"},
        {"--metric fish.alife", "fish.alive"},
    };
    for (const auto& [arguments, message] : cases)
        EXPECT_THAT(complaint("throng sweep pond.toml --out out " + arguments), HasSubstr(message))
            << arguments;
    EXPECT_THAT(complaint("throng sweep pond.toml --seeds 3"), HasSubstr("3 runs need a folder"));
}

TEST_F(Sweep, ABadFileIsRefusedWithItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"format = 2\nnovel = 1", ":2: format: this experiment has format 2"},
        {"seds = 3", ":2: seds: unknown key; did you mean 'seed"},
        {"seeds = 'many'", ":2: seeds: expected a whole number"},
        {"seeds = ", ":2:"},
        {"hold = 5", ":2: hold: this experiment is a ramp"},
        {"[set]\nfish.sped = 1", ":3: fish.sped"},
        {"[vary]\npath = 'steps'", ":2: vary: expected the heading [[vary]]"},
        {"[[vary]]\npath = 'steps'", ":2: vary: expected a `path` with `values`"},
        {"[[vary]]\npath = 'steps'\nrange = [1, 9, 3]", ":4: range: expected [LOW, HIGH]"},
        {"[[vary]]\npath = 'steps'\nvalues = [1]\nseeds = 2", ":5: seeds: unknown key of [[vary]]"},
        {"[[vary]]\npath = 'steps'\nvalues = [-1]", ":2: steps: expected"},
        {"[[vary]]\nname = 'hash'\ncases.a.steps = 1", "give the cases another"},
    };
    for (const auto& [text, message] : cases) {
        write("bad.toml", "scenario = 'pond.toml'\n" + text);
        EXPECT_THAT(complaint("throng sweep bad.toml --out out"),
                    AllOf(HasSubstr("bad.toml:"), HasSubstr(message)));
    }
    write("bad.toml", "scenario = 'gone.toml'");
    EXPECT_THAT(complaint("throng sweep bad.toml --out out"), HasSubstr("bad.toml:1: scenario"));
}

TEST_F(Sweep, AnExperimentFileOfFormat1Runs) {
    output(fmt::format("throng sweep '{}' --out out",
                       source_path("tests/samples/experiment-v1.toml").string()));
    EXPECT_EQ(column("seed"), split("3 4 3 4 3 4 3 4", ' '));
    EXPECT_EQ(column("species.minnow.count"), split("10 10 10 10 30 30 30 30", ' '));
    EXPECT_EQ(column("hunger"), split("fed fed keen keen fed fed keen keen", ' '));
    EXPECT_EQ(column("final.pike.alive"), Texts(8, "2"));
    EXPECT_EQ(column("step", "out/series.csv").back(), "12");
}

}  // namespace
}  // namespace throng::test
