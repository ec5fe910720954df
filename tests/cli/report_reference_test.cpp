// What a report sets beside the runs, what it counts as a win, and its units.

#include <fmt/format.h>

#include "cli/sandbox.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// One walker goes east from x = 1, so every figure is known.
constexpr const char* walk = R"toml(steps = 40
world = { size = [100, 10], edges = "walls", meters_per_unit = 3, seconds_per_step = 0.5 }
metrics.x = "sum(a.x for a in agents('walker'))"
events.there = { when = "x > 10.5" }
events.bell = { at = 4 }
[species.walker]
count = 1
speed = 1
randomness = 0
start = { region = [[1, 5], [1.001, 5.001]], heading = 0 }
)toml";

class ReportMeans : public Sandbox {
protected:
    ReportMeans() { write("walk.toml", walk); }

    /// The report of `throng COMMAND`.
    std::string page(const std::string& command) const {
        output("throng " + command + " --force --out out");
        return read("out/report.html");
    }

    void write_experiment(const std::string& rest) const {
        write("e.toml",
              "scenario = 'walk.toml'\n[[vary]]\npath = 'walker.speed'\nvalues = [1, 2]\n" + rest);
    }

    static testing::Matcher<std::string> has_row(const std::vector<std::string>& cells) {
        return HasSubstr(fmt::format("<td>{}</td>", fmt::join(cells, "</td><td>")));
    }
};

TEST_F(ReportMeans, TimesAreSecondsAndLengthsMetersButTablesStayAsStored) {
    const std::string sweep =
        "sweep walk.toml --vary walker.speed=1,2 --series --metric events.there "
        "--metric walker.speed";
    // A unit a step is 6 m/s, and the walker is there after 10 steps, or 5.
    EXPECT_THAT(
        page(sweep),
        AllOf(HasSubstr("walker.speed (m/s): 6, 12"), HasSubstr("20 s (40 steps)"),
              HasSubstr(">time (s)<"), has_row({"6", "1", "5"}), has_row({"12", "1", "2.5"}),
              has_row({"12", "1", "12"}), has_row({"walker.speed (m/s) = 12", "15", "1", "12"}),
              HasSubstr("between 2.5 s and 5 s"), Not(HasSubstr("world units"))));
    EXPECT_THAT(output("throng " + sweep + " --out out"), HasSubstr("events.there (s)"));
    const std::string stored = read("out/runs.csv");
    EXPECT_THAT(page(sweep + " --set report.units=false"),
                AllOf(has_row({"1", "1", "10"}), HasSubstr("world units a step"),
                      Not(HasSubstr("(s)")), Not(HasSubstr("m/s"))));
    EXPECT_EQ(read("out/runs.csv"), stored);
    EXPECT_THAT(page("sweep walk.toml --design lhs --samples 8 --vary bell.at=10:30"),
                HasSubstr("events.bell.at (s): 5 to 15"));
}

TEST_F(ReportMeans, AScaleOfOneCountsOnlyIfStatedAndAVariedOneNever) {
    const std::string sweep = "sweep walk.toml --metric events.there --metric walker.speed ";
    EXPECT_THAT(page(sweep + "--set seconds_per_step=1"),
                AllOf(HasSubstr("is 3 m a step"), HasSubstr("is 10 in")));
    EXPECT_THAT(page(sweep + "--set seconds_per_step=1 --set report.units=true"),
                AllOf(HasSubstr("is 3 m/s"), HasSubstr("is 10 s")));
    EXPECT_THAT(page(sweep + "--vary seconds_per_step=0.5,2"), HasSubstr("is 10 in every run"));
    EXPECT_THAT(page(sweep + "--set vars.dt=2 --set seconds_per_step==dt --vary dt=0.5,2"),
                HasSubstr("is 10 in every run"));
}

TEST_F(ReportMeans, ARampHasUnitsAndReferences) {
    write_experiment("[[reference]]\nlabel = 'law'\nmetric = 'walker.speed'\nvalue = 'speed / 2'");
    EXPECT_THAT(page("ramp e.toml --hold 10 --metric walker.speed"),
                AllOf(has_row({"up", "12", "1", "12"}), has_row({"law", "12", "–", "6"}),
                      HasSubstr("5 s (10 steps) at each value")));
}

TEST_F(ReportMeans, ReferencesAreConvertedAndKeptWithTheFolder) {
    write_experiment(R"(
[[reference]]
label = "a law <b>"
metric = "events.there"
value = "10 / walker.speed"
low = 2
high = "4 * bell.at"
[[reference]]
label = "a film"
metric = "events.there"
along = "walker.speed"
points = [[1.5, 8, 6, 9], [3, 4]]
)");
    const auto has_both = AllOf(has_row({"a law &lt;b&gt;", "12", "–", "2.5", "1", "8"}),
                                has_row({"a film", "9", "–", "4", "3", "4.5"}),
                                has_row({"a film", "18", "–", "2", "–", "–"}));
    EXPECT_THAT(page("sweep e.toml"), has_both);
    EXPECT_THAT(read("out/figures/events.there.svg"), HasSubstr(">a film<"));
    output("mv out first");
    EXPECT_THAT(page("sweep first"), has_both);

    // The band differs between the rows of a family, and is averaged where the runs are.
    EXPECT_THAT(page("sweep e.toml --vary bell.at=2,4"),
                AllOf(has_row({"a law &lt;b&gt; (1)", "6", "–", "5", "1", "4"}),
                      has_row({"a law &lt;b&gt; (2)", "6", "–", "5", "1", "8"})));
    EXPECT_THAT(page("sweep e.toml --vary bell.at=2,4 --vary steps=20,30"),
                has_row({"a law &lt;b&gt;", "6", "–", "5", "1", "6"}));
    EXPECT_THAT(
        page("sweep e.toml --set walker.speed=2"),
        AllOf(has_row({"a law &lt;b&gt;", "–", "2.5", "1", "8"}), Not(HasSubstr("a film"))));
}

TEST_F(ReportMeans, AWinIsWhatTheScenarioSays) {
    // The walker ends at x = 21, 41, 61 and 81.
    EXPECT_THAT(page("sweep walk.toml --vary walker.speed=0.5:2:4 "
                     "--set 'report.wins={near=\"x < 30 or x > 70\", far=\"x > 50\"}'"),
                AllOf(has_row({"near", "3", "1", "1"}), has_row({"draw", "6", "1", "1"}),
                      has_row({"far", "9", "1", "1"}), has_row({"draw", "12", "1", "1"}),
                      HasSubstr("far has won if “x &gt; 50”")));
}

TEST_F(ReportMeans, MistakesAreRefusedBeforeAnyRun) {
    const std::string named = "label = 'a'\nmetric = 'x'\n";
    const std::vector<std::pair<std::string, std::string>> references = {
        {"value = 1", "e.toml:5: reference: expected a `label`"},
        {named, "expected a `value`"},
        {named + "low = 1", "expected a `value`"},
        {named + "low = 2\nhigh = 1", "`low` is above `high`"},
        {named + "value = nan", "expected a number"},
        {named + "valeu = 1", "did you mean 'value'"},
        {named + "value = 'walker.sped'", "speed"},
        {named + "value = '1 +'", "e.toml:5: reference: "},
        {named + "value = 'world.size'", "is not one number"},
        {named + "value = 'duel.wins'", "name the two species"},
        {named + "value = 'duel.wins'\nduel = ['walker', 'b']",
         "no species 'walker' with a `fire`"},
        {named + "points = [[1, 2]]", "`along` a path"},
        {named + "along = 'speed'\npoints = [[1, 2, 3]]", "[X, Y, LOW, HIGH]"},
        {named + "along = 'sped'\npoints = [[1, 2]]", "along"},
        {"label = 'a'\nmetric = 'y'\nvalue = 1", "nothing called 'y'"},
        {"label = 'a'\nmetric = 'wins.b'\nvalue = 1", "nobody wins here"}};
    for (const auto& [reference, message] : references) {
        write_experiment("[[reference]]\n" + reference);
        EXPECT_THAT(complaint("throng sweep e.toml --out out"), HasSubstr(message)) << reference;
    }
    const std::vector<std::pair<std::string, std::string>> wins = {
        {"walker.aliv > 0", "did you mean 'walker.alive'"},
        {"x", "expected a comparison"},
        {"x > step", "only metrics"}};
    for (const auto& [condition, message] : wins) {
        EXPECT_THAT(
            complaint("throng sweep walk.toml --out out --set 'report.wins.a=" + condition + "'"),
            AllOf(HasSubstr("report.wins.a"), HasSubstr(message)));
    }
}

}  // namespace
}  // namespace throng::test
