// What lasts through a restart, a new text, and a return to an earlier record.
#include <fmt/core.h>

#include "page.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string pond_with(const std::string& old, const std::string& now) {
    std::string text = pond;
    return text.replace(text.find(old), old.size(), now);
}

const Answer& apply_text(Page& page, const std::string& text, const std::string& pending = "") {
    return page.attempt("revise",
                        fmt::format(R"("text":{},"keepsSets":true,"dry":false,"pending":[{}])",
                                    to_toml(text), pending));
}

std::int64_t living(Page& page, std::size_t species = 0) {
    return page.frame()["species"].items(9).at(species)["alive"].value().whole();
}

std::string sets_of(Page& page) {
    return to_toml(page.ask("recipe")["sets"].value());
}

TEST(StudioRecords, AReturnTakesNoStepThatASnapshotSparesAndSendsAllMetrics) {
    Page page;
    page.open(pond);
    page.steps(300);
    const std::string hash = page.hash();
    const std::string record = members_of(page.ask("record"));
    page.set("species.fish.count", "9");
    page.frame();

    const double began = page.clock;
    page.ask("restore", record);
    EXPECT_EQ(page.hash(), hash);
    const double kept = page.clock - began;
    const Answer& frame = page.frame();
    EXPECT_EQ(frame["metrics"]["keep"].value(), Value(0));
    EXPECT_EQ(frame.array<double>(frame["metrics"]["steps"]).size(), 61);

    Page other;
    other.ask("restore", record);
    EXPECT_EQ(other.hash(), hash);
    EXPECT_LT(kept, other.clock / 2);  // each step looks at the clock
}

TEST(StudioRecords, ARecordHoldsTheAppliedTextAndWhetherItIsAReplay) {
    Page page;
    page.ask("open", recipe_json(pond) + R"(,"edits":"[[edit]]\nstep = 9\nset.pace = 0.1")");
    page.steps(2);
    EXPECT_TRUE(page.ask("record")["isReplay"].flag());
    page.set("pace", "0.5");
    EXPECT_FALSE(page.ask("record")["isReplay"].flag());
    const std::string text = pond_with("pace = 0.3", "pace = 0.7");
    EXPECT_TRUE(apply_text(page, text)["needsRestart"].is_null());
    page.steps(2);

    Page other;
    other.ask("restore", members_of(page.ask("record")));
    EXPECT_EQ(other.hash(), page.hash());
    EXPECT_EQ(other.saved("scenario"), text);
}

TEST(StudioRecords, CellsPaintedBeforeTheFirstStepBelongToTheStart) {
    const auto paint = [](Page& page, const char* species, const char* centers) {
        page.edit(fmt::format(R"({{"kind":"paint","species":{},"centers":{},"brush":1}})", species,
                              centers));
    };
    Page page;
    page.open("model = 'life'\nworld.size = [6, 2]\nlife = { white = 1, black = 0 }");
    paint(page, R"("black")", "[[0,0],[1,0],[5,0],[0,1]]");
    paint(page, "null", "[[1,0],[2,0]]");
    const std::string start = page.saved("cells");
    page.steps(1);
    const std::string hash = page.hash();
    const std::string trial = members_of(page.ask("recipe")) + R"(,"replicate":0,"steps":1)";
    EXPECT_EQ(page.ask("trial", trial)["hash"].text(), hash);
    paint(page, R"("black")", "[[3,1]]");
    EXPECT_EQ(page.ask("recipe")["handEdits"].value(), Value(1));

    page.restart();
    EXPECT_EQ(page.saved("cells"), start);
    page.restart(sets_json({{"world.size", "[4, 3]"}, {"life.white", "0"}}));
    EXPECT_EQ(living(page, 0), 2);
    EXPECT_EQ(living(page, 1), 0);
}

TEST(StudioRecords, ACountThatIsSetOverAStartFileIsSavedAndRestarted) {
    const std::string rows = "x,y\n1,1\n2,2\n3,3\n";
    Page page;
    page.ask("file",
             fmt::format(R"("name":"a.csv","bytes":{{"offset":0,"count":{}}})", rows.size()), rows);
    page.open("# mine\nworld.size = [9, 9]\n[species.fish]\nstart.file = 'a.csv'\n");
    page.set("fish.count", "8");
    const std::string hash = page.hash();
    const std::string saved = page.saved("scenario");
    EXPECT_THAT(saved, HasSubstr("# mine"));
    page.restart();
    EXPECT_EQ(page.hash(), hash);
    page.set("fish.count", "2");
    page.restart();
    EXPECT_EQ(living(page), 2);
    page.open(saved);
    EXPECT_EQ(page.hash(), hash);
}

TEST(StudioRecords, AValueForEverySpeciesGoesToTheirTemplate) {
    Page page;
    page.open(R"(
        species.base = { template = true, count = 2, speed = 1 }
        species.a.like = "base"
        species.b.like = "a"
        species.c = { like = "base", speed = 3 })",
              sets_json({{"*.speed", "2"}, {"*.latency", "0.25"}}));
    EXPECT_EQ(sets_of(page), R"([{ path = "species.base.latency", value = 0.25 }, )"
                             R"({ path = "species.base.speed", value = 2 }, )"
                             R"({ path = "species.c.speed", value = 2 }])");
}

TEST(StudioRecords, AnEventIsNotMovedAcrossThePresent) {
    const std::string text =
        pond + "[events.more]\nat = '= 20 * pace'\nadd = { species = 'fish', count = 5 }\n";
    Page page;
    page.open(text);
    page.steps(4);
    EXPECT_THAT(page.set("more.at", "3").problem(), HasSubstr("needs a restart"));
    EXPECT_THAT(page.set("pace", "0.1").problem(), HasSubstr("needs a restart"));
    EXPECT_EQ(page.set("more.at", "5").problem(), "");
    page.steps(2);
    EXPECT_THAT(page.set("more.at", "9").problem(), HasSubstr("step 5 has passed"));
    EXPECT_THAT(
        apply_text(
            page,
            pond + "[events.more]\nat = 9\nadd = { species = 'fish', count = 5 }")["needsRestart"]
            .text(),
        HasSubstr("has passed"));
    page.steps(5);
    EXPECT_EQ(living(page), 45);
}

TEST(StudioRecords, ANewTextTakesTheValuesThatFitIt) {
    Page page;
    page.open(pond);
    page.set("sensory_range", "5");
    page.set("species.fish.enemies", "['shark']");
    page.set("species.shark.latency", "0.25");
    page.set("measure_every", "2");
    EXPECT_EQ(to_toml(apply_text(page, "measure_every = 5\nspecies.ant.count = 3")["sets"].value()),
              R"([{ path = "measure_every", value = 2 }])");
    EXPECT_EQ(to_toml(apply_text(page, "model = 'life'\nworld.size = [4, 4]")["sets"].value()),
              "[]");

    const Answer& alone = apply_text(page, pond.substr(0, pond.find("# The hunter")),
                                     sets_json({{"world.edges", "walls"}}));
    EXPECT_THAT(to_toml(alone["sets"].value()),
                AllOf(HasSubstr("sensory_range"), HasSubstr("walls"), Not(HasSubstr("shark"))));
    EXPECT_THAT(to_toml(alone["warnings"].value()), HasSubstr("species.fish.enemies is left out"));
    EXPECT_THAT(apply_text(page, "species.ant.count = -3").problem(), HasSubstr("pond.toml:1:"));
}

TEST(StudioRecords, DrawnObstaclesOutlastAChangeOfThoseInTheText) {
    Page page;
    page.open(pond_with("[[30, 20, 4]]", "[[30, 20, 4], [1, 1, 0.5]]"));
    page.steps(1);
    page.edit(R"({"kind":"addDiscs","centers":[[9,9,0]],"radius":1})");
    page.edit(R"({"kind":"set","values":[{"path":"obstacles.count","value":0}]})");
    page.edit(R"({"kind":"eraseObstacles","position":[1,1,0],"radius":0.1})");
    EXPECT_EQ(apply_text(page, pond_with("[[30, 20, 4]]", "[[30, 20, 6], [1, 1, 0.5]]")).problem(),
              "");
    EXPECT_THAT(page.saved("scenario"), HasSubstr("discs = [[30, 20, 6], [9, 9, 1]]"));
}

}  // namespace
}  // namespace throng::test
