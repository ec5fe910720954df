#include "cli/sandbox.h"

namespace throng::test {
namespace {

using testing::HasSubstr;

using Bugs1991Commands = Sandbox;

TEST_F(Bugs1991Commands, ARecordedRunResumesAndRepeats) {
    const std::string scenario = "bugs-1991 --set count=12 --set quirks.reversed_y=false";
    const std::string whole = hash(scenario + " --record 7 --out whole");
    EXPECT_NE(whole, hash("bugs-1991 --set count=12"));
    EXPECT_EQ(hash("whole/scenario.toml"), whole);

    output("throng run " + scenario + " --record 7 --steps 45 --out parts");
    EXPECT_EQ(hash("--resume parts --steps 300"), whole);
    EXPECT_EQ(read("parts/metrics.csv"), read("whole/metrics.csv"));
    EXPECT_EQ(read("parts/agents.csv"), read("whole/agents.csv"));
    EXPECT_THAT(read("whole/agents.csv"), testing::ContainsRegex("black,.*,(bold|timid)"));
    output("throng render parts --out last.svg");
}

TEST_F(Bugs1991Commands, AGpuIsRefusedBeforeAnythingIsWritten) {
    EXPECT_THAT(complaint("throng run bugs-1991 --device cuda --out results"),
                HasSubstr("does not run on the device 'cuda'"));
}

}  // namespace
}  // namespace throng::test
