#include <fmt/core.h>

#include "cli/sandbox.h"
#include "throng/io/tracks/tracks_reader.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ScriptCommands : public Sandbox {
protected:
    ScriptCommands() {
        write("herd.toml", R"toml(
steps = 40
vars = { burn = 0.2, bad = 1000 }
world.size = [30, 20]
metrics.hungry = "count(a for a in agents('sheep') if a.energy < 2)"
patches.grass = { cell = 2, start = 1, update = "min(1, grass + 0.1)" }
events.late = { at = 11, set = { burn = 0.3 } }
[species.sheep]
count = 30
state = { energy = { low = 1, high = 3 }, age = 0 }
script = """
grass.take(0.8)
self.age += 1 + 0 / (bad - step)
self.energy += grass.taken - burn
self.speed = 0.2 + 0.5 * grass.here
if chance(0.2):
    self.spawn()
if chance(0.2):
    self.die()
"""
)toml");
    }

    static constexpr const char* fault = "herd.toml:13:1: species.sheep.script: at step 10";
};

TEST_F(ScriptCommands, TracksHoldEachFramesStateAndServeEveryReader) {
    output("throng run herd.toml --record 10 --out whole");
    const TracksReader tracks(path("whole/tracks.h5"));
    for (std::size_t index = 1; index < tracks.frame_count(); ++index) {
        const std::vector<OwnValues> values = tracks.frame(index).species.at(0).own_values;
        ASSERT_EQ(values.size(), 3);
        EXPECT_THAT(values[0].values, testing::Each(10 * index));  // a child has its parent's age
        EXPECT_NE(values[2].values.at(0), 0.3F) << values[2].name;
    }
    output("throng run herd.toml --record 10 --steps 25 --out parts");
    output("throng run --resume parts --steps 40");
    EXPECT_TRUE(read("parts/tracks.h5") == read("whole/tracks.h5"));

    EXPECT_THAT(output("throng measure whole"), HasSubstr("of sheep in 5 frames"));
    output("throng render whole/tracks.h5 --species sheep --out a.png");
    output(
        "throng run herd.toml --set start.file=whole/tracks.h5 --set start.frame=40 --steps 0 "
        "--out next");
    EXPECT_EQ(output("cut -d, -f2-4 next/agents.csv"), output("cut -d, -f2-4 whole/agents.csv"));
}

TEST_F(ScriptCommands, TheTableOfAgentsGivesTheirStateBack) {
    output("throng run herd.toml --steps 9 --out first");
    output(
        "throng run herd.toml --steps 0 --out second --set start.file=first/agents.csv "
        "--set 'state.age={column=\"age\"}' --set 'state.energy={column=\"energy\"}' "
        "--set 'sheep.speed={column=\"speed\"}'");
    EXPECT_THAT(read("first/agents.csv"), HasSubstr("mood,age,energy,speed\n"));
    EXPECT_EQ(read("second/agents.csv"), read("first/agents.csv"));
}

TEST_F(ScriptCommands, AMoviesColorsHoldStillWhileAStateGrows) {
    output("throng render herd.toml --every 40 --color-by age --out a.gif");
    const auto band = [&](int frame, const std::string& crop) {
        return output(
            fmt::format("ffmpeg -v error -i a.gif -vf 'select=eq(n\\,{}),crop={}' -frames 1 -f "
                        "rawvideo - | cksum",
                        frame, crop));
    };
    const std::string color_bar = "iw:28:0:ih-60";
    EXPECT_EQ(band(0, color_bar), band(1, color_bar));
    EXPECT_NE(band(0, "iw:200:0:100"), band(1, "iw:200:0:100"));
}

TEST_F(ScriptCommands, AFaultKeepsTheResultsAndAMendedRunReplays) {
    const Outcome broken = shell("throng run herd.toml --set bad=10 --record 5 --out run");
    EXPECT_EQ(broken.status, 2);
    EXPECT_THAT(broken.err, HasSubstr(fault));
    EXPECT_EQ(table("run/metrics.csv").back().at(0), "11");
    output("throng render run --layer grass --color-by energy --every 11 --out a.gif");

    const std::string mended = hash("--resume run --set bad=1000 --set burn=0.1");
    EXPECT_EQ(hash("run/scenario.toml --replay run"), mended);
}

TEST_F(ScriptCommands, SweepsAndRampsTakeEveryMetricAndOutliveAFault) {
    const std::string rest =
        " --metric hungry --metric sheep.energy.sum --metric grass.mean --vary bad=1000,10 --out ";
    const auto names_all =
        AllOf(HasSubstr("hungry"), HasSubstr("sheep.energy.sum"), HasSubstr("grass.mean"));
    const Outcome sweep = shell("throng sweep herd.toml" + rest + "sweep");
    EXPECT_THAT(sweep.err, AllOf(HasSubstr(fault), HasSubstr("1 of 2 runs failed")));
    EXPECT_THAT(sweep.out, names_all);
    EXPECT_THAT(read("sweep/report.html"), names_all);

    const Outcome ramp = shell("throng ramp herd.toml --hold 8" + rest + "ramp");
    EXPECT_THAT(ramp.err, HasSubstr(fault));
    EXPECT_THAT(read("ramp/report.html"), names_all);
    EXPECT_EQ(table("ramp/ramp.csv").size(), 2);
}

}  // namespace
}  // namespace throng::test
