#include "life/games.h"
#include "throng/life/life.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Life, AFillHasItsShares) {
    const auto game = play_life(life_with({"size=[500,400]", "white=0.4", "black=0.1"}));
    EXPECT_NEAR(metric(*game, "white.alive") / 200000, 0.4, 0.004);
    EXPECT_NEAR(metric(*game, "black.alive") / 200000, 0.1, 0.003);
    const auto full = play_life(life_with({"size=[70,9]", "white=0.7", "black=0.3"}));
    EXPECT_EQ(metric(*full, "white.alive") + metric(*full, "black.alive"), 630);
}

TEST(Life, EveryParameterChangesTheRun) {
    const std::map<std::string, std::string> others{
        {"world.size", "[40,41]"},     {"world.edges", "walls"}, {"life.pattern", "mine"},
        {"life.white", "0.31"},        {"life.black", "0.21"},   {"life.birth", "[2,4]"},
        {"life.survive", "[0,3]"},     {"life.capture", "true"}, {"life.width", "0.9"},
        {"life.neighborhood", "eight"}};
    const Settings base = life_with({"size=[40,40]", "white=0.3", "black=0.2", "birth=[2,3]",
                                     "neighborhood=gaussian", "width=0.8"});
    const auto hash_of = [](const Settings& settings) {
        return run(*play_life(settings, {1}, "OOO"), 3).hash();
    };
    for (const Section& section : base.schema()) {
        if (section.pattern != "world" && section.pattern != "life") continue;
        for (const Parameter& parameter : section.parameters) {
            const std::string path = join_path(section.pattern, parameter.name);
            const Settings other = changed(base, {path + "=" + others.at(path)});
            EXPECT_NE(hash_of(other), hash_of(base)) << path;
            if (!parameter.live) continue;
            // An edit acts as the same value would after a restore.
            const auto game = play_life(base);
            edit(run(*game, 1), SetParameter{path, other.get(path)});
            const auto restored = ScenarioRun::restore(game->snapshot(), {1});
            EXPECT_EQ(run(*game, 2).hash(), run(*restored, 2).hash()) << path;
            EXPECT_NE(game->hash(), hash_of(base)) << path;
        }
    }
    EXPECT_NE(hash_of(changed(base, {"seed=2"})), hash_of(base));
}

TEST(Life, BadValuesAreRefused) {
    for (const auto& known : std::vector<std::pair<Changes, std::string>>{
             {{"size=[4,4,4]"}, "world.size: expected two whole numbers"},
             {{"size=[4.5,4]"}, "world.size: expected two whole numbers"},
             {{"size=[0,4]"}, "from 1 to 65536"},
             {{"birth=[4,3]"}, "life.birth: the lowest sum must come first"},
             {{"birth=[0,3]"}, "from 1 to 8"},
             {{"survive=[2]"}, "life.survive: expected two whole numbers"},
             {{"white=0.6", "black=0.5"}, "add up to more than 1"},
             {{"size=[65536,65536]"}, "world.size: a board of 65536 × 65536 needs about"},
             {{"size=[4096,4096]", "neighborhood=gaussian"}, "or eight neighbors"}}) {
        const auto attempt = [&] {
            play_life(life_with(known.first), {.threads = 1, .memory_bytes = 100'000'000});
        };
        EXPECT_THAT(refusal(attempt), HasSubstr(known.second));
    }
}

TEST(Life, EditsPaintAndEraseCellsAndLeaveOldFramesAlone) {
    const auto game = play_life(life_with({"size=[4,2]"}));
    edit(*game, AddAgents{"white", {{0.5, 0.5}, {1, 0.9}, {4, 2}}});
    const Frame before = game->frame();
    edit(*game, AddAgents{"black", {{1.5, 0.5}, {0, 1}}});
    EXPECT_THAT(rows_of(*game), ElementsAre("B..W", "WB.."));
    edit(*game, RemoveAgents{"white", {1, 2, 7}});
    EXPECT_THAT(rows_of(*game), ElementsAre("B...", "WB.."));
    run(*game, 3);
    EXPECT_EQ(before.board->count(1), 3);
    EXPECT_EQ(before.board->count(0), 0);
}

TEST(Life, ARefusedEditChangesNothing) {
    const auto game = play_life(life_with({"size=[4,2]", "black=0.5"}));
    const std::string before = game->snapshot();
    for (const auto& known : std::vector<std::pair<Change, std::string>>{
             {AddAgents{"white", {{1, 1}, {4.1, 1}}}, "outside the board"},
             {AddAgents{"white", {{NAN, 1}}}, "outside the board"},
             {AddAgents{"whit", {{1, 1}}}, "did you mean 'white'?"},
             {RemoveAgents{"black", {0, 1, 2, 8}}, "no cell has the id 8"},
             {ScatterAgents{"white", 9}, "has 8 cells"},
             {ScatterAgents{"white", 1, Region{{0, 0}, {5, 1}}}, "reaches outside"},
             {MoveAgents{"black", {0}, {{1, 1}}}, "cannot be moved"},
             {SetParameter{"life.birth", Value::List{5, 4}}, "must come first"},
             {SetParameter{"life.white", 0.1}, "needs a restart"}}) {
        EXPECT_THAT(refusal([&] { game->check(known.first); }), HasSubstr(known.second));
        EXPECT_THAT(refusal([&] { edit(*game, known.first); }), HasSubstr(known.second));
        EXPECT_EQ(game->snapshot(), before);
    }
}

TEST(Life, EventsAddAndRemoveCellsAndWatchTheirNumber) {
    const auto game = play_life(scene(R"(
        model = "life"
        world = { size = [6, 4], edges = "walls" }
        life = { birth = [8, 8], survive = [-8, 8] }
        events.a = { at = 0, add = { species = "black", count = 4, region = [[0, 0], [2, 2]] } }
        events.b = { at = 1, add = { species = "white", count = 8, region = [[0, 0], [4, 2]] } }
        events.c = { at = 2, remove = { species = "white", count = 3 } }
        events.d = { at = 3, remove = { species = "black", region = [[1, 0], [6, 4]] } }
        events.e = { at = 4, add = { species = "white", count = 7, region = [[0, 2], [6, 4]] } }
        events.f = { when = "white.alive > 7", stop = true })"));
    EXPECT_THAT(rows_of(run(*game, 1)), ElementsAre("......", "......", "BBWW..", "BBWW.."));
    EXPECT_THAT(rows_of(run(*game, 2)), ElementsAre("......", "......", "B.....", "B.W..."));
    EXPECT_EQ(run(*game, 1).frame().board->count(1, {0, 2, 6, 4}), 7);
    run(*game, 1);
    EXPECT_EQ(game->stopped_by(), "f");

    const auto crowded = play_life(life_with({"size=[600,400]", "white=0.9", "black=0.1",
                                              "events.x.at=0", "events.x.remove.species=white"}));
    EXPECT_EQ(metric(*crowded, "white.alive"), 0);
    EXPECT_GT(metric(*crowded, "black.alive"), 20000);
}

TEST(Life, ADamagedStateIsRefused) {
    const Settings settings = life_with({"size=[3,1]", "white=1"});
    const std::string state = saved(*play_life(settings));
    const auto problem_with = [&](const std::string& bytes) {
        ByteReader reader(bytes);
        return refusal([&] { life_model().load(settings, reader, {1}); });
    };
    const auto with_byte = [&](std::size_t at, char byte) {
        return std::string(state).replace(at, 1, 1, byte);
    };
    EXPECT_EQ(problem_with(state), "accepted");
    EXPECT_THAT(problem_with(with_byte(0, 2)), HasSubstr("has version 2"));
    EXPECT_THAT(problem_with(with_byte(12, 1)), HasSubstr("both colors"));
    EXPECT_THAT(problem_with(with_byte(12, 8)), HasSubstr("outside the board"));
    EXPECT_THAT(problem_with(state.substr(0, 20)), HasSubstr("shorter than its board"));
}

TEST(Life, TilesGiveEachSpeciesShareAndWrapAround) {
    Board board(5, 3);
    board.put(0, 0, 0);
    board.put(1, 1, 1);
    board.put(4, 2, 1);
    EXPECT_THAT(shares_of(board, {.side = 2, .first_column = 2, .columns = 2, .rows = 2}),
                ElementsAre(0, 0, 64, 64, 0, 255, 0, 0));
    EXPECT_THAT(shares_of(board, {.first_column = 4, .first_row = 2, .columns = 2, .rows = 2}),
                ElementsAre(0, 255, 0, 0, 0, 0, 255, 0));
}

}  // namespace
}  // namespace throng::test
