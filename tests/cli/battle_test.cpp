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

TEST_F(BattleCommands, OwnValuesAreWrittenAndStartTheNextRun) {
    output(
        "throng run rout --steps 9 --set white.speed.sd=0.1 "
        "--set '*.morale.switch={low=1.1,high=1.6}' --out first");
    const std::string again =
        "throng run rout --steps 0 --set '*.start.file=first/agents.csv' --set seed=5 "
        "--set '*.morale.switch.column=morale.switch' --out second ";
    EXPECT_THAT(complaint(again + "--set '*.speed.column=speed'"),
                HasSubstr("first/agents.csv:2: column 'speed', for species.black.speed"));
    output(again + "--set white.speed.column=speed");
    const auto first = table("first/agents.csv");
    const auto second = table("second/agents.csv");
    EXPECT_THAT(read("first/agents.csv"), HasSubstr(",mood,morale.switch,speed\n"));
    ASSERT_EQ(first.size(), second.size());
    for (std::size_t row = 0; row < first.size(); ++row) {
        EXPECT_EQ(std::vector(first[row].begin() + 7, first[row].end()),
                  std::vector(second[row].begin() + 7, second[row].end()));
    }
    EXPECT_EQ(hash("second/scenario.toml --steps 9"), hash("--resume second --steps 9"));
}

TEST_F(BattleCommands, ARecordedFightIsFilmedWithItsShots) {
    output("throng run lanchester --steps 4 --record 2 --out run");
    const auto film = [&](const std::string& source) {
        output("throng render " + source + " --every 2 --width 240 --out film.gif");
        return read("film.gif");
    };
    const std::string live = film("lanchester --steps 4");
    EXPECT_TRUE(film("run") == live);
    output("rm run/scenario.toml");
    EXPECT_FALSE(film("run") == live);
}

TEST_F(BattleCommands, APictureIsColoredByAnOwnValue) {
    output("throng run rout --steps 4 --record 2 --set '*.switch={low=1,high=2}' --out run");
    const std::string render = "throng render run --width 300 --out a.png ";
    output(render + "--trails && mv a.png plain.png");
    EXPECT_THAT(complaint(render + "--color-by speed"), HasSubstr("expected morale.switch"));
    EXPECT_THAT(complaint("throng render rout --color-by speed --out a.png"),
                HasSubstr("no value differs"));
    output(render + "--trails --color-by switch");
    EXPECT_NE(read("a.png"), read("plain.png"));
}

TEST_F(BattleCommands, ABoldnessOfOneHalfIsTimid) {
    output("throng run rout --steps 1 --set '*.morale={surface=\"cusp\",b=-1}' --out half");
    EXPECT_THAT(read("half/agents.csv"), testing::Not(HasSubstr("bold")));
}

}  // namespace
}  // namespace throng::test
