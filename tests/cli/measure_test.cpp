#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/sandbox.h"
#include "support/checks.h"
#include "throng/core/text.h"
#include "throng/io/files.h"

namespace throng::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Two fish 3 cm apart that swim 2 cm a frame.
constexpr const char* pair_table =
    "frame,id,x (cm),y (cm)\n0,1,1,1\n0,2,1,4\n1,1,3,1\n1,2,3,4\n2,1,5,1\n2,2,5,4\n";

class Measure : public Sandbox {
protected:
    Measure() { write("pair.csv", pair_table); }

    Json summary(const std::string& arguments) const {
        return Json::parse(output("throng measure --json " + arguments));
    }
    static std::string shared(const std::string& name) {
        return "'" + shared_path("data/tracks/" + name).string() + "'";
    }
};

TEST_F(Measure, MeetsTheReferenceForRealTracks) {
    SKIP_WITHOUT_SHARED();
    const auto rows = table(shared_path("data/tracks/expected.csv"));
    ASSERT_GE(rows.size(), 11);
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
        SCOPED_TRACE(row->at(0));
        if (row->at(0).ends_with("pickled.npy")) {
            EXPECT_THAT(complaint("throng measure " + shared(row->at(0))),
                        HasSubstr("python -m throng convert"));
            continue;
        }
        std::string columns = row->at(1);
        for (const char* role : {" id=", " x=", " y="})
            if (const auto at = columns.find(role); at != std::string::npos) columns[at] = ',';
        std::string options = columns.empty() ? "" : " --columns '" + columns + "'";
        if (row->at(0) == "etroplus-60.csv") options += " --trust-ids";
        const Json found = summary(shared(row->at(0)) + options);
        for (std::size_t column = 2; column < rows[0].size(); ++column) {
            const std::string name = split(rows[0][column], '\r').at(0);
            const Json& value = found.contains(name) ? found[name] : found["mean"].at(name);
            if (row->at(column).empty())
                EXPECT_TRUE(value.is_null()) << name;
            else
                EXPECT_NEAR(value.get<double>(), std::stod(row->at(column)), 1e-5) << name;
        }
    }
    for (const char* name : {"etroplus-60.csv", "trackdf-video.csv"})
        EXPECT_THAT(complaint("throng measure " + shared(name)), HasSubstr("--columns"));
    EXPECT_EQ(summary(shared("locusts-5"))["columns"]["x"], "X#wcentroid");
}

TEST_F(Measure, GivesARunItsOwnMetrics) {
    output("throng run pond.toml --record 10 --set fish.group_distance=3 --out run");
    output("throng measure run --group-distance 3 --out run/measured");
    const auto own = table("run/metrics.csv");
    const auto measured = table("run/measured/metrics.csv");
    ASSERT_EQ(measured.size(), own.size());
    for (const std::string name :
         {"polarization", "rotation", "nearest_distance", "groups", "heading_x"}) {
        const auto cell = [](const auto& rows, std::size_t row, const std::string& column) {
            return std::stod(
                rows[row].at(std::find(rows[0].begin(), rows[0].end(), column) - rows[0].begin()));
        };
        for (std::size_t row = 1; row < own.size(); ++row)
            EXPECT_NEAR(cell(measured, row, name), cell(own, row, "fish." + name), 1e-6) << name;
    }
    // A step across the seam is as short as any other.
    output(
        "throng run vicsek --steps 30 --set speed=2 --set particle.count=50 --record 1 --out "
        "wrapped");
    EXPECT_NEAR(summary("wrapped/tracks.h5 --step-headings")["mean"]["speed"].get<double>(), 2,
                1e-5);
    EXPECT_EQ(summary("run --species shark")["individuals"], 1);
    EXPECT_THAT(complaint("throng measure run --out run --force"), HasSubstr("holds a run"));
}

TEST_F(Measure, ComparesInTheSameUnits) {
    const Json alone = summary("pair.csv --fps 10 --unit mm");
    EXPECT_NEAR(alone["mean"]["speed"].get<double>(), 200, 1e-9);
    EXPECT_NEAR(alone["mean"]["nearest_distance"].get<double>(), 30, 1e-5);

    output(
        "throng run vicsek --steps 4 --set speed=2 --set particle.count=9 --set "
        "meters_per_unit=0.05 "
        "--set seconds_per_step=0.5 --record 1 --out run");
    const Json both = summary("pair.csv --fps 10 --compare run");
    EXPECT_EQ(both["compared"]["unit"], "cm");
    EXPECT_EQ(both["compared"]["headings"], "steps");
    EXPECT_NEAR(both["compared"]["mean"]["speed"].get<double>(), 20, 1e-4);

    // What overrules one file overrules another that says the same.
    const Json overruled = summary("pair.csv --scale 3 --unit cm --compare pair.csv");
    EXPECT_EQ(overruled["compared"]["mean"], overruled["mean"]);

    write("pixels.csv", "0,1,1,1\n0,2,1,4\n1,1,3,1\n");
    const Json alike =
        summary("pixels.csv --columns frame=0,id=1,x=2,y=3 --scale 2 --fps 5 --compare pixels.csv");
    EXPECT_EQ(alike["compared"]["mean"], alike["mean"]);
    EXPECT_EQ(alike["mean"]["speed"], 20);
    EXPECT_THAT(shell("throng measure pixels.csv --columns frame=0,id=1,x=2,y=3 --compare run").err,
                AllOf(HasSubstr("--compare-scale"), HasSubstr("give --fps")));
}

TEST_F(Measure, WritesAFolderAndKeepsAnEarlierOne) {
    write("<b>.csv", pair_table);
    const std::string printed =
        output("throng measure '<b>.csv' --fps 2 --compare pair.csv --out o --json");
    EXPECT_EQ(read("o/summary.json"), printed);
    EXPECT_THAT(table("o/metrics.csv").at(2),
                ElementsAre("1", "0.5", "2", "1", "0", "3", "3", "4", "1", "0", "1", "0", "0", "0",
                            "0", "0", "0"));
    EXPECT_EQ(read("o/metrics-compared.csv"), read("o/metrics.csv"));
    EXPECT_THAT(read("o/report.html"),
                AllOf(HasSubstr("&lt;b&gt;.csv"), Not(HasSubstr("<b>")), Not(HasSubstr("nan")),
                      HasSubstr("The median speed is 4 cm/s"), HasSubstr("not to a side, in 0%")));
    for (const char* figure :
         {"paths", "polarization-rotation", "speed", "nearest-distance", "neighbors-compared"})
        EXPECT_THAT(read(fmt::format("o/figures/{}.svg", figure)), HasSubstr("<svg"));

    EXPECT_THAT(complaint("throng measure pair.csv --out o"), HasSubstr("--force"));
    write("one.csv", "x,y\n1,1\n");
    output("throng measure one.csv --out o --force");
    EXPECT_FALSE(std::filesystem::exists(path("o/metrics-compared.csv")));
    EXPECT_THAT(read("o/report.html"), HasSubstr("no group to measure"));
}

TEST_F(Measure, ComparesAnyNumberOfSetsAndKeepsAUsersFiles) {
    write("=fast.csv", "frame,id,x (cm),y (cm)\n0,1,1,1\n0,2,1,4\n1,1,6,1\n1,2,6,4\n");
    const std::string three = "pair.csv --compare ./=fast.csv --compare pair.csv --out o";
    EXPECT_THAT(output("throng measure " + three), HasSubstr("Distance of compared 2"));
    const Json found = Json::parse(read("o/summary.json"));
    ASSERT_EQ(found["comparisons"].size(), 2);
    EXPECT_EQ(found["compared"]["differences"]["speed"]["wasserstein"]["value"], 3);
    EXPECT_EQ(found["comparisons"][1]["differences"]["speed"]["hellinger"], 0);
    EXPECT_EQ(read("o/metrics-compared-2.csv"), read("o/metrics.csv"));
    EXPECT_THAT(read("o/figures/speed.csv"),
                AllOf(HasSubstr("\n\"'=fast.csv\","), HasSubstr("\n\"pair.csv (3)\",")));

    write("o/figures/speed.csv", "edited");
    output("throng measure pair.csv --out o --force");
    EXPECT_EQ(read("o/figures/speed.csv"), "edited");
    EXPECT_THAT(read("o/figures/speed-2.csv"), HasSubstr("set,from,to,percent\n"));
    for (const char* name : {"metrics-compared-2.csv", "figures/paths-compared.csv"})
        EXPECT_FALSE(std::filesystem::exists(path("o") / name)) << name;
}

TEST_F(Measure, StillPrintsWhatFormat1Did) {
    const Json sample = Json::parse(read_file(source_path("tests/samples/measurement-v1.json")));
    const Json now = summary("pair.csv --fps 10").flatten();
    const Json then = sample.flatten();
    for (const auto& [key, value] : then.items())
        EXPECT_TRUE(key == "/version" || now.at(key) == value) << key;
}

TEST_F(Measure, RefusesWhatCannotBeMeant) {
    output("throng run pond.toml --steps 1 --out run");
    output("throng run life-block --steps 1 --record 1 --out board");
    for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
             {"absent.csv", "absent.csv: cannot read it"},
             {"run", "--record"},
             {"pond.toml", "`throng run pond.toml --record 1 --out DIR`"},
             {"pair.csv --compare vicsek", "`throng run vicsek --record 1 --out DIR`"},
             {"board", "a board of cells"},
             {"pair.csv --fps 0 --out o", "--fps: 0 is out of range"},
             {"pair.csv --scale -1", "--scale: -1 is out of range"},
             {"pair.csv --group-distance 0 --out o", "--group-distance"},
             {"pair.csv --frames 7:9", "numbers 0 to 2"},
             {"pair.csv --smooth -1", "--smooth: -1 is out of range"},
             {"pair.csv --max-lag -1", "--max-lag: -1 is out of range"},
             {"pair.csv --tank round:90,90,5", "x from 1 to 5"},
             {"pair.csv --compare-smooth 1", "need --compare"},
             {"pair.csv --columns id", "expected pairs"},
             {"pair.csv --species cod", "names no species"},
             {"pair.csv --compare-fps 3", "need --compare"},
             {"run/final.png", "a PNG picture"}})
        EXPECT_THAT(complaint("throng measure " + arguments), HasSubstr(message));
}

TEST_F(Measure, SharesItsReadersWithStartFilesAndPictures) {
    output("throng run pond.toml --record 40 --out run");
    const std::string start =
        "pond.toml --steps 0 --set fish.start.frame=40 --set fish.start.file=";
    output("throng run " + start + "run --out again");
    const auto before = table("run/agents.csv");
    const auto after = table("again/agents.csv");
    ASSERT_EQ(after.size(), before.size());
    for (std::size_t row = 1; before[row][0] == "fish"; ++row)
        for (std::size_t column = 1; column < 6; ++column)
            EXPECT_NEAR(std::stod(after[row][column]), std::stod(before[row][column]), 1e-6);

    write("plain.csv", "40,7,1,1\n41,7,1,2\n");
    output("throng run " + start +
           "plain.csv --set obstacles.count=0 --set fish.start.columns=frame=0,id=1,x=2,y=3 --out "
           "plain");
    EXPECT_EQ(table("plain/agents.csv").at(1).at(1), "7");

    output(
        "throng render pair.csv --trails --out pair.png; cp run/tracks.h5 bare.h5; "
        "throng render bare.h5 --out bare.png; "
        "throng render plain.csv --columns frame=0,id=1,x=2,y=3 --width 240 --out plain.gif");
    for (const char* name : {"pair.png", "bare.png", "plain.gif"})
        EXPECT_GT(read(name).size(), 500);
    EXPECT_THAT(complaint("throng render pair.csv --layer x --out no.png"), HasSubstr("no layers"));
}

TEST_F(Measure, KeepsTheTracksThatARunStartsFromAndReplaces) {
    output("throng run pond.toml --record 40 --out run");
    const std::string start = "pond.toml --steps 3 --set obstacles.count=0 --set fish.start.file=";
    const std::string first = hash(start + "run --set fish.start.frame=40 --out run --force");
    EXPECT_EQ(hash("run/scenario.toml"), first);

    output("mkdir tank");
    write("tank/id0.csv", "frame,x,y\n0,1,1\n");
    write("tank/id1.csv", "frame,x,y\n0,2,2\n");
    EXPECT_THAT(complaint("throng run " + start + "tank --out tank"), HasSubstr("choose another"));
    output("throng run " + start + "tank --out tank/run");
}

}  // namespace
}  // namespace throng::test
