#include "throng/tracks/start_file.h"

#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "support/checks.h"
#include "throng/formats/grid/grids.h"
#include "throng/formats/table.h"

namespace throng {
namespace {

using test::refusal;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::string shared_file(const std::string& relative) {
    std::ostringstream bytes;
    bytes << std::ifstream(test::shared_path(relative), std::ios::binary).rdbuf();
    return bytes.str();
}

class StartFile : public testing::Test {
protected:
    /// Each agent as "id: x y z > hx hy hz".
    std::vector<std::string> agents(std::string_view bytes, const StartQuery& query = {"fish"}) {
        notes.clear();
        std::vector<std::string> shown;
        for (const auto& [id, line, at, to, is_bold, values] :
             parse_start_file(bytes, "s.csv", query, notes))
            shown.push_back(fmt::format("{}: {} {} {} > {} {} {}", id, at[0], at[1], at[2], to[0],
                                        to[1], to[2]));
        return shown;
    }
    std::string complaint(std::string_view bytes, const StartQuery& query = {"fish"}) {
        return refusal([&] { agents(bytes, query); });
    }

    std::vector<std::string> notes;
};

TEST_F(StartFile, GivesTheFurtherColumnsThatAreAskedFor) {
    const StartQuery query{.species = "fish", .columns = {"Speed", "nerve"}};
    const auto rows = parse_start_file(
        "species;id;x;y;NERVE;speed (m/s)\nfish;7;1;1;;0,5\ncrab;1;1;1;?;?\nfish;2;1;1;3;0,25\n",
        "s.csv", query, notes);
    EXPECT_THAT(rows.at(0).values, ElementsAre(0.25, 3));
    EXPECT_THAT(rows.at(1).values, ElementsAre(0.5, testing::IsNan()));
    EXPECT_THAT(complaint("x,y,speed,nerv\n1,1,1,1", query),
                AllOf(StartsWith("s.csv:1: there is no column 'nerve'"), HasSubstr("'nerv'?")));
    EXPECT_THAT(complaint("x,y,speed,nerve\n1,1,fast,1", query),
                StartsWith("s.csv:2: column 'speed'"));
}

TEST_F(StartFile, NeedsOnlyPositions) {
    EXPECT_THAT(agents("y,x,tank\n2,1,a\n4,3,b\n"),
                ElementsAre("0: 1 2 0 > 0 0 0", "1: 3 4 0 > 0 0 0"));
    EXPECT_THAT(notes, IsEmpty());
    EXPECT_EQ(parse_start_file("Title\nx,y\n\n1,2\n", "s.csv", {}, notes).at(0).line, 4U);
}

TEST_F(StartFile, ReadsThrongsOwnAgents) {
    const std::string bytes =
        "species,id,x,y,z,hx,hy,hz,mood,speed\nFish,2,9,9,9,0,0,1,,1\n"
        "fish,7,1,2,3,0,1,0,bold,1\nfish,2,4,5,6,-1,0,0,timid,1\nsharks,2,7,8,9,1,0,0,,2\n";
    const std::vector<std::string> all{"fish", "Fish", "sharks", "whales"};
    EXPECT_THAT(agents(bytes, {.species = "fish", .dimensions = 3, .all_species = all}),
                ElementsAre("2: 4 5 6 > -1 0 0", "7: 1 2 3 > 0 1 0"));
    EXPECT_THAT(agents(bytes, {"whales", {}, 3}), IsEmpty());
    EXPECT_THAT(notes, ElementsAre(HasSubstr("'whales' starts with no agents")));
    EXPECT_THAT(agents("species,id,x,y,hx,hy,mood\n"), IsEmpty());
}

TEST_F(StartFile, TakesMissingHeadingsFromTheNextFrameInAnyRowOrder) {
    std::vector<std::string> rows{"10,1,0,0,,\n", "10,2,5,5,0,-1\n", "15,1,1,2,,\n", "15,2,6,5,,\n",
                                  "20,1,4,2,,\n"};
    do {
        std::string bytes = "frame,id,x,y,hx,hy\n";
        for (const std::string& row : rows) bytes += row;
        ASSERT_THAT(agents(bytes), ElementsAre("1: 0 0 0 > 1 2 0", "2: 5 5 0 > 0 -1 0"));
        ASSERT_THAT(agents(bytes, {"fish", 15}),
                    ElementsAre("1: 1 2 0 > 3 0 0", "2: 6 5 0 > 0 0 0"));
        ASSERT_THAT(notes, ElementsAre(HasSubstr("frame 20 gives no heading for 1 individual")));
    } while (std::next_permutation(rows.begin(), rows.end()));
}

TEST_F(StartFile, WithoutIdsPairsRowsOnlyBetweenFramesOfOneSize) {
    EXPECT_THAT(agents("frame,x,y\n0,,\n0,1,1\n1,7,7\n1,2,1\n"), ElementsAre("0: 1 1 0 > 1 0 0"));
    EXPECT_THAT(agents("frame,x,y\n0,1,1\n1,7,7\n1,2,1\n"), ElementsAre("0: 1 1 0 > 0 0 0"));
}

TEST_F(StartFile, GapsAreLeftOutAndCounted) {
    EXPECT_THAT(agents("frame,id,x,y\n0,0,nan,1\n0,1,1,inf\n0,2,,\n0,3,2,2\n0,NA,3,3\n"
                       "1,3,nan,nan\n1,4,5,5\n"),
                ElementsAre("3: 2 2 0 > 0 0 0"));
    EXPECT_THAT(notes,
                ElementsAre("s.csv: left out 4 of 5 individuals for having no position in frame 0",
                            StartsWith("s.csv:6: left out 1 row"), HasSubstr("no heading for 1")));
}

TEST_F(StartFile, WarnsOfASpeciesThatLooksMisspelled) {
    EXPECT_THAT(agents("species,x,y\nfish,1,1\nshark,2,2\nfihs,3,3\n"),
                ElementsAre("0: 1 1 0 > 0 0 0"));
    EXPECT_THAT(notes, ElementsAre(StartsWith("s.csv:4: 'fihs' is read as another species")));
}

TEST_F(StartFile, SaysWhatIsWrong) {
    EXPECT_THAT(complaint("id,x,y\n4,1,1\n5,1,1\n4,2,2\n"),
                AllOf(StartsWith("s.csv:4: the individual '4'"), HasSubstr("on line 2")));
    for (const std::string id : {"-1", "1.5", "2147483648", "1e30", "nemo"})
        EXPECT_THAT(agents("id,x,y\n" + id + ",1,1\n"), ElementsAre("0: 1 1 0 > 0 0 0")) << id;
    EXPECT_THAT(complaint("frame,x,y\n3,1,1\n9,1,1\n", {"fish", 4}),
                AllOf(HasSubstr("frame 4 has no"), HasSubstr("from 3 to 9")));
    EXPECT_THAT(complaint("frame,x,y\n0,nan,nan\n1,1,1\n"), HasSubstr("frame 0 has no position"));
    EXPECT_THAT(complaint("x,y\n1,1\n", {"fish", 4}), HasSubstr("frame 4 has no position"));
    EXPECT_EQ(complaint("species,x,y\ncod,1,1\neel,1,1\n"),
              "s.csv: there is no species 'fish'; it holds 'cod' and 'eel'");
    EXPECT_THAT(complaint("x,y,z\n1,1,1\n"), HasSubstr("are 3-D and the world is 2-D"));
    EXPECT_THAT(complaint("x,y\n1,1\n", {"fish", {}, 3}),
                HasSubstr("are 2-D and the world is 3-D"));
    EXPECT_THAT(complaint("x,y,hx\n1,1,1\n"), HasSubstr("no column 'hy'"));
    EXPECT_THAT(complaint("x,y,mood\n1,1,glad\n"), HasSubstr("expected bold, timid"));
    EXPECT_THAT(complaint("x,y\n"), HasSubstr("no rows"));
    EXPECT_THAT(complaint("x,y\nnan,nan\n"), HasSubstr("every row has a gap"));
    EXPECT_THAT(complaint("seconds,x1,y1,x2,y2\n0,1,2,3,4\n", {.columns = {"speed"}}),
                HasSubstr("a row for each agent"));
    EXPECT_THAT(agents("Species,x,y,mood\nFISH,1,1,Bold\n"), ElementsAre("0: 1 1 0 > 0 0 0"));
}

TEST_F(StartFile, ReadsMoods) {
    std::vector<std::string> warnings;
    std::vector<std::optional<bool>> moods;
    const char* bytes = "x,y,mood\n1,1,Bold\n1,2,timid\n1,3,\n1,4,NA\n";
    for (const StartRow& row : parse_start_file(bytes, "s.csv", {"fish"}, warnings))
        moods.push_back(row.is_bold);
    EXPECT_THAT(moods, ElementsAre(true, false, std::nullopt, std::nullopt));
}

TEST_F(StartFile, ContinuesRealZebrafish) {
    SKIP_WITHOUT_SHARED();
    const auto rows =
        parse_start_file(shared_file("data/tracks/zebrafish-100.csv"), "z.csv", {"fish"}, notes);
    ASSERT_EQ(rows.size(), 97U);
    EXPECT_EQ(rows[2].id, 3U);
    EXPECT_EQ(rows[0].position, (Point{2647.320845341018, 476.69452449567723, 0}));
    EXPECT_NE(rows[0].heading, Point{});
    EXPECT_THAT(notes.at(0), HasSubstr("left out 3 of 100"));
}

TEST(MovingAiMap, ReadsEveryKindOfCellTopRowFirst) {
    for (const char* bytes : {"type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
                              "\xef\xbb\xbfWidth  4\r\nHEIGHT 2 \r\n\r\nMap\r\n.GS@ \r\nOTW."}) {
        const SolidMap map = parse_moving_ai_map(bytes, "m.map");
        EXPECT_EQ(map.width, 4U);
        EXPECT_EQ(map.height, 2U);
        EXPECT_THAT(map.solid, ElementsAre(0, 0, 0, 1, 1, 1, 1, 0));
    }
}

TEST(MovingAiMap, DoesNotTrustItsHeader) {
    for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
             {"height 16384\nwidth 2\nmap\n..\n", "m.map:4: the map ends after row 1"},
             {"height 1\nwidth 2\nmap\n..\n..\n", "m.map:5: the map goes on"},
             {"height 1\nwidth 3\nmap\n..\n", "m.map:4: this row is 2 wide"},
             {"height 1\nwidth 2\nmap\n.x\n", "m.map:4: column 2: unknown cell"},
             {"height 99999999999\n", "m.map:1: the height is '99999999999'"},
             {"width 0\n", "m.map:1: the width is '0'"},
             {"width 2\nwidth 3\n", "m.map:2: the width is given twice"},
             {"width 2\nmap\n..\n", "m.map:2: a line 'height N'"},
             {"x,y\n", "m.map:1: 'x,y' is not a map's header"},
             {"", "m.map:1: the file holds no map"},
             {"\xff\xd8\xff\xe0", "m.map: this is a JPEG picture; expected a PNG"}})
        EXPECT_THAT(refusal([&text = bytes] { parse_moving_ai_map(text, "m.map"); }),
                    StartsWith(message));
}

TEST(MovingAiMap, MatchesTheBenchmarks) {
    SKIP_WITHOUT_SHARED();
    const std::string bytes = shared_file("data/maps/expected.csv");
    TableReader expected(source_of(bytes), "expected.csv", {{"file", "blocked_cells"}, ""});
    int maps = 0;
    for (; expected.next_row(); ++maps) {
        const std::string file(expected.text(0));
        const SolidMap map = parse_moving_ai_map(shared_file("data/maps/" + file), file);
        EXPECT_EQ(expected.whole(1), map.width);
        EXPECT_EQ(expected.whole(2), map.height);
        EXPECT_EQ(expected.whole(3), std::count(map.solid.begin(), map.solid.end(), 1));
        EXPECT_EQ(expected.whole(4), std::count(map.solid.begin(), map.solid.end(), 0));
    }
    EXPECT_GE(maps, 2);
}

}  // namespace
}  // namespace throng
