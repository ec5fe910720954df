#include "cli/sandbox.h"

namespace throng::test {
namespace {

using testing::HasSubstr;

using BattleCommands = Sandbox;

TEST_F(BattleCommands, RastersAreFoundFromAnyFolderAndKeptInTheCheckpoint) {
    output("mkdir plan");
    write("plan/wind.asc", "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n0.1 -0.2\n");
    write("plan/windy.toml", output("throng show rout") + R"(
        [terrain]
        heights = "wind.asc"
        [species.white.flow]
        rasters = ["wind.asc", "wind.asc"]
        )");
    const std::string whole = hash("plan/windy.toml --steps 40 --out a/whole");
    EXPECT_NE(whole, hash("rout --steps 40"));
    EXPECT_EQ(hash("a/whole/scenario.toml"), whole);

    output("throng run plan/windy.toml --steps 15 --out parts && rm -r plan");
    EXPECT_EQ(hash("--resume parts --steps 40"), whole);
}

TEST_F(BattleCommands, MoodsAreWrittenAndStartTheNextRun) {
    output("throng run rout --steps 9 --out first");
    output("throng run rout --steps 0 --set '*.start.file=first/agents.csv' --out second");
    const auto first = table("first/agents.csv");
    const auto second = table("second/agents.csv");
    ASSERT_EQ(first.size(), second.size());
    for (std::size_t row = 0; row < first.size(); ++row)
        EXPECT_EQ(first[row].back(), second[row].back());
    EXPECT_THAT(read("second/agents.csv"), testing::AllOf(HasSubstr("bold"), HasSubstr("timid")));
}

TEST_F(BattleCommands, ABoldnessOfOneHalfIsTimid) {
    output("throng run rout --steps 1 --set '*.morale={surface=\"cusp\",b=-1}' --out half");
    EXPECT_THAT(read("half/agents.csv"), testing::Not(HasSubstr("bold")));
}

}  // namespace
}  // namespace throng::test
