#include "life/games.h"
#include "throng/core/text.h"
#include "throng/formats/pattern/pattern_file.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::unique_ptr<ScenarioRun> placed(const std::string& file, int width, int height,
                                    std::vector<std::string>* notes = nullptr) {
    return play_life(life_with({"pattern=mine", size_is(width, height)}), {1}, file, notes);
}

std::string problem_with(const std::string& file) {
    return refusal([&] { placed(file, 5, 5); });
}

std::string utf16_of(const std::string& text) {
    std::string bytes = "\xff\xfe";
    for (const char letter : text) bytes += {letter, '\0'};
    return bytes;
}

TEST(Patterns, EverySpellingOfAGliderGivesTheSameCells) {
    const std::string rle = "#N Glider\n#C x = 9\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    for (const std::string& file : std::vector<std::string>{
             rle, "\xef\xbb\xbf" + rle, utf16_of(rle), "x=3,y=3,rule=B3/S23\rbob$2bo$3o!",
             "\r\n X = 3 , Y = 3 , Rule = b3/s23 \r\nb o $ 2\r\nbo$\r\n\r\n3o! and 3o$ after it",
             "x = 3, y = 3, rule = 23/3\n.A$2.A$3A!",
             "#r 23/3\n#R -1 -1\n#P 4 4\nx = 3, y = 3\nbx$2by$3z!", "x = 1, y = 1\n2$3bo$4bo$2b3o!",
             "x = 99999999999999999999999, y = 4000000000\nbo$2bo$3o!", "bo$2bo$3o!",
             "#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = LifeHistory\nBCD$BDE$3A!",
             "!Name: Glider\n!\n.O\n..O\nOOO\n\n", "  .*.\n  ..*\t\n  ***",
             "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***\n",
             "#Life 1.05\n#R 23/3\n#P\n.*\n..*\n***",
             "#Life 1.06\n0 -1\n1\t0\n-1 1\n\n0  1\n+1 1\n0 1",
             "1000000000 4\n1000000001 5\n999999999 6\n1000000000 6\n1000000001 6"}) {
        std::vector<std::string> notes;
        EXPECT_THAT(rows_of(*placed(file, 5, 5, &notes)),
                    ElementsAre(".....", "..W..", "...W.", ".WWW.", "....."))
            << file;
        EXPECT_THAT(notes, IsEmpty()) << file;
    }
}

TEST(Patterns, EmptyRowsAndMarginsCount) {
    EXPECT_THAT(rows_of(*placed("O\n\n.O\n", 2, 3)), ElementsAre("W.", "..", ".W"));
    EXPECT_THAT(rows_of(*placed("x = 4, y = 3, rule = TwoSpeciesLife\nAB2$B!", 6, 3)),
                ElementsAre(".WB...", "......", ".B...."));
    EXPECT_THAT(rows_of(*placed("x = 0, y = 0\n!", 1, 1)), ElementsAre("."));
}

TEST(Patterns, ATorusSetsTheBoard) {
    std::vector<std::string> notes;
    const auto game = placed("x = 3, y = 1, rule = B3/S23:T5,3\n3o!", 64, 64, &notes);
    EXPECT_THAT(rows_of(*game), ElementsAre(".....", ".WWW.", "....."));
    EXPECT_THAT(notes, ElementsAre(HasSubstr("a wrapped board of 5 × 3")));
    EXPECT_EQ(rows_of(*ScenarioRun::restore(game->snapshot(), {1})), rows_of(*game));
    const Settings walled = life_with({"pattern=mine", "edges=walls"});
    const Scenery world = play_life(walled, {1}, "x=1,y=1,rule=Life:T7\no!")->frame().scenery;
    EXPECT_TRUE(world.wraps);
    EXPECT_EQ(world.size, (Point{7, 7, 0}));
}

TEST(Patterns, WhatIsWrongIsNamedWithItsLine) {
    const std::string head = "x = 3, y = 3\n";
    for (const auto& [file, problem] : std::vector<std::pair<std::string, std::string>>{
             {"", "mine:1: the file has no cells"},
             {"!Name: nothing\n", "mine:1: the file has no cells"},
             {"x,y\n1,2\n", "mine:1: expected a pattern in RLE"},
             {"\x89PNG\r\n", "this is a PNG picture"},
             {"[M2] (golly 4.0)\n", "macrocell"},
             {"x = 3\no!", "mine:1: expected a header"},
             {"x = -3, y = 3\no!", "mine:1: expected a header"},
             {"x = 3, y = 3, z = 3\no!", "mine:1: expected \"rule = B3/S23\""},
             {"#C\nx = 3, y = 3, rule = B36/S23\no!",
              "mine:2: the rule 'B36/S23' is not supported"},
             {"#Life 1.05\n#R 125/36\n*", "mine:2: the rule '125/36' is not supported"},
             {"x = 1, y = 1, rule = B3/S23:K4*,4\no!", "mine:1: the grid of the rule"},
             {"x = 1, y = 1, rule = B3/S23:T0,4\no!", "expected a plain torus"},
             {"x = 1, y = 1, rule = B3/S23:T4+1,4\no!", "expected a plain torus"},
             {"x = 3, y = 1, rule = B3/S23:T2,2\n3o!", "enlarge the torus"},
             {head + "o$\n99999999999999999999999o!", "mine:3: a run length is over 65536"},
             {head + "0o!", "mine:2: a run length is 0"},
             {head + "o3!", "mine:2: the pattern ends in a run length"},
             {head + "o65536$o!", "mine:2: the pattern spans 1 × 65537 cells"},
             {head + "AB!", "two species need rule = TwoSpeciesLife"},
             {"x = 3, y = 3, rule = TwoSpeciesLife\nABC!",
              "mine:2: 'C!' does not start with a cell"},
             {head + "6o$o!", "spans 6 × 2 cells, and does not fit the board of 5 × 5"},
             {"O.O\nO?O", "mine:2: '?O' does not start with a cell"},
             {" O\nOOO", "mine:2: this row is indented"},
             {"#Life 1.06\n1 2\n3 4 5", "mine:3: expected two whole numbers"},
             {"#Life 1.06\n0 0\n9223372036854775807 0", "mine:3: expected two whole numbers"},
             {"#Life 1.05\n#P 1\n*", "mine:2: expected two whole numbers, as #P X Y"}})
        EXPECT_THAT(problem_with(file), HasSubstr(problem)) << file;
}

TEST(Patterns, AFileThatIsCutShortGetsAWarning) {
    std::vector<std::string> notes;
    placed("x = 3, y = 3\nbo$2bo$", 5, 5, &notes);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("may be cut short")));
}

std::string rle_of(const Simulation& simulation) {
    std::string text;
    write_rle([&](std::string_view piece) { text += piece; }, simulation.frame());
    return text;
}

TEST(Patterns, WhatIsWrittenReadsBackAsTheSameBoard) {
    const std::string small = "x = 5, y = 6, rule = TwoSpeciesLife\n$.2AB3$4.B!\n";
    EXPECT_EQ(rle_of(*placed(small, 5, 6)), small);
    for (const int width : {1, 63, 64, 200}) {
        for (const Changes& shares : std::vector<Changes>{
                 {}, {"white=1"}, {"white=0.01", "black=0.99"}, {"white=0.004", "black=0.004"}}) {
            const auto game = play_life(changed(life_with({size_is(width, 40)}), shares));
            const std::string text = rle_of(*game);
            EXPECT_EQ(rows_of(*placed(text, width, 40)), rows_of(*game));
            for (const std::string& line : split(text, '\n')) EXPECT_LE(line.size(), 70);
        }
    }
}

std::string shared_file(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(shared_path("data/life/" + name), std::ios::binary).rdbuf();
    return text.str();
}

struct Published {
    const char* file;
    int width;
    int height;
    int cells;
    int generation;
    int population;
    int side;  ///< of a board that its gliders do not leave
};

// The figures of expected.csv. Rabbits need 9,000 cells a side, so only their start is here.
TEST(ReferencePatterns, PublishedFilesReachTheirPopulations) {
    SKIP_WITHOUT_SHARED();
    for (const Published& known :
         std::vector<Published>{{"rpentomino.rle", 3, 3, 5, 1103, 116, 640},
                                {"rpentomino.cells", 3, 3, 5, 1103, 116, 640},
                                {"acorn.rle", 7, 3, 7, 5206, 633, 2688},
                                {"acorn_106.lif", 7, 3, 7, 5206, 633, 2688},
                                {"diehard.rle", 8, 3, 7, 130, 0, 128},
                                {"rabbits.rle", 7, 3, 9, 0, 9, 16},
                                {"rabbits_105.lif", 7, 3, 9, 0, 9, 16},
                                {"gosperglidergun.rle", 36, 9, 36, 300, 86, 256},
                                {"gosperglidergun.cells", 36, 9, 36, 300, 86, 256},
                                {"torus.rle", 3, 3, 5, 2480, 5, 256},
                                {"two-glider-collisions-lh.rle", 379, 375, 749, 0, 749, 400}}) {
        SCOPED_TRACE(known.file);
        std::vector<std::string> notes;
        const std::string file = shared_file(known.file);
        const CellPattern::Box frame = parse_pattern(file, known.file, notes).frame;
        EXPECT_THAT(notes, IsEmpty());
        EXPECT_EQ(frame.width, known.width);
        EXPECT_EQ(frame.height, known.height);
        const auto game = placed(file, known.side, known.side);
        EXPECT_EQ(metric(*game, "white.alive"), known.cells);
        EXPECT_EQ(metric(*game, "black.alive"), 0);
        EXPECT_EQ(metric(run(*game, known.generation), "white.alive"), known.population);
    }
    EXPECT_EQ(rows_of(*placed(shared_file("rabbits.rle"), 7, 3)),
              rows_of(*placed(shared_file("rabbits_105.lif"), 7, 3)));

    const auto torus = placed(shared_file("torus.rle"), 64, 64);
    const Rows start = rows_of(*torus);
    while (rows_of(run(*torus, 1)) != start && torus->steps_taken() < 3000) continue;
    EXPECT_EQ(torus->steps_taken(), 2480);
}

}  // namespace
}  // namespace throng::test
