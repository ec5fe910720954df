#include <fmt/core.h>

#include "page.h"
#include "throng/scenario/events/edit_log.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::StartsWith;

class StudioChanges : public testing::Test {
protected:
    StudioChanges() { page.open(pond, sets_json({{"obstacles.count", "0"}})); }

    std::int64_t alive(std::size_t species) {
        return page.frame()["species"].items(2)[species]["alive"].value().whole();
    }
    std::vector<float> first_shark() {
        const Answer& frame = page.frame();
        std::vector<float> place = frame.array<float>(frame["species"].items(2)[1]["positions"]);
        place.resize(2);
        return place;
    }
    static auto is_at(float x, float y) {
        return ElementsAre(FloatNear(x, 1e-4F), FloatNear(y, 1e-4F));
    }
    void hold(double x, double y) {
        page.ask("hold", fmt::format(R"("held":{{"agent":{},"position":[{},{},0]}})", shark, x, y));
    }
    std::string move(double x, double y) {
        return page
            .edit(fmt::format(R"({{"kind":"move","agent":{},"position":[{},{},0]}})", shark, x, y))
            .problem();
    }
    void erase(float x, float y) {
        page.edit(
            fmt::format(R"({{"kind":"eraseObstacles","position":[{},{},0],"radius":0}})", x, y));
    }
    std::size_t logged() { return parse_edit_log(page.saved("edits"), "edits").size(); }

    Page page;
    std::string shark = R"({"species":"shark","id":0})";
};

TEST_F(StudioChanges, LiveValuesActAtOnceAndOthersNeedARestart) {
    page.edit(R"({"kind":"set","values":[{"path":"*.count","value":7}]})");
    EXPECT_EQ(alive(0), 7);
    EXPECT_EQ(alive(1), 7);
    const std::string before = page.hash();
    EXPECT_EQ(page.set("edges", "walls").problem(),
              "world.edges: this cannot change during a run; it needs a restart");
    EXPECT_THAT(page.set("fish.latency", "2").problem(),
                StartsWith("species.fish.latency: expected"));
    EXPECT_THAT(page.set("vars.other", "2").problem(), HasSubstr("no variable"));
    EXPECT_EQ(page.hash(), before);
    EXPECT_FALSE(page.restart(sets_json({{"edges", "walls"}}))["ground"]["wraps"].flag());
    EXPECT_EQ(alive(1), 7);
}

TEST_F(StudioChanges, AddLeavesOutWhatIsNotFree) {
    const std::string add = R"({"kind":"add","species":"shark","positions":)";
    EXPECT_EQ(page.edit(add + "[[1,1,0],[30,20,0],[31,20,0],[-2,3,0],[4,4,0]]}").problem(), "");
    EXPECT_EQ(alive(1), 5);
    EXPECT_THAT(page.edit(add + "[[30,20,0],[31,20,0]]}").problem(), HasSubstr("obstacle"));
}

TEST_F(StudioChanges, RemovalReachesAcrossTheSeam) {
    page.set("fish.count", "0");
    move(59.5, 10);
    page.edit(R"({"kind":"removeNear","position":[0.5,10,0],"radius":0.9})");
    EXPECT_EQ(alive(1), 2);
    page.edit(R"({"kind":"removeNear","position":[0.5,10,0],"radius":1.1})");
    EXPECT_EQ(alive(1), 1);
    EXPECT_THAT(move(1, 1), HasSubstr("no living shark"));
    page.edit(R"({"kind":"remove","agents":[{"species":"shark","id":1},)" + shark + "]}");
    EXPECT_EQ(alive(1), 0);
}

TEST_F(StudioChanges, ADragKeepsTheLastFreePlace) {
    page.restart(sets_json({{"edges", "walls"}}));
    EXPECT_EQ(move(10, 10), "");
    EXPECT_EQ(move(30, 20), "");
    EXPECT_THAT(first_shark(), is_at(10, 10));
    hold(12, 10);
    hold(30, 20);
    page.steps(3);
    hold(-5, 10);
    page.steps(3);
    EXPECT_THAT(first_shark(), is_at(12, 10));
    page.ask("hold", R"("held":null)");
    page.steps(3);
    EXPECT_THAT(first_shark(), testing::Not(is_at(12, 10)));
    EXPECT_TRUE(page.frame()["timeline"]["notice"].is_null());
}

TEST_F(StudioChanges, ADragIsLoggedOnceWhereThatIsTheSame) {
    for (int range = 3; range < 13; ++range) page.set("sensory_range", std::to_string(range));
    for (int x = 0; x < 10; ++x) hold(x, 3);
    EXPECT_EQ(logged(), 2);

    page.ask("pace", R"("stepsPerSecond":null,"drawEvery":1)");
    page.ask("play", R"("playing":true)");
    for (int x = 0; x < 10; ++x) hold(x, 5);
    page.steps(1);
    EXPECT_THAT(first_shark(), is_at(9, 5));
    EXPECT_EQ(logged(), 3);

    // The fish that come back have new ids.
    for (const char* count : {"10", "40"}) page.set("fish.count", count);
    EXPECT_EQ(logged(), 5);
    EXPECT_EQ(page.replayed_hash(), page.hash());
}

TEST_F(StudioChanges, ErasingARandomDiscKeepsTheOthers) {
    const auto discs = [&] {
        const Answer& frame = page.frame();
        return frame.array<float>(frame["setup"]["discs"]);
    };
    page.set("obstacles.count", "3");
    page.edit(R"({"kind":"addDiscs","centers":[[-1,5,0]],"radius":0.5})");
    std::vector<float> expected = discs();
    ASSERT_EQ(expected.size(), 5 * 4);
    EXPECT_EQ(expected[4], 59);

    erase(expected[12], expected[13]);
    expected.erase(expected.begin() + 12, expected.begin() + 16);
    EXPECT_EQ(discs(), expected);
    const Answer& reseeded = page.restart(sets_json({{"seed", "8"}}));
    EXPECT_EQ(reseeded.array<float>(reseeded["setup"]["discs"]), expected);
}

TEST_F(StudioChanges, PolygonsAreDrawnAndErased) {
    page.edit(R"({"kind":"addPolygon","corners":[[55,2,0],[66,2,0],[66,12,0]]})");
    EXPECT_EQ(to_toml(page.frame()["setup"]["polygons"].value()),
              "[[[55, 2, 0], [66, 2, 0], [66, 12, 0]]]");
    erase(1, 11);
    EXPECT_TRUE(page.frame()["setup"].is_null());
    erase(4, 4);
    EXPECT_EQ(to_toml(page.frame()["setup"]["polygons"].value()), "[]");
}

TEST_F(StudioChanges, AModelWithoutObstaclesSaysSo) {
    EXPECT_FALSE(page.open("model = 'bugs-1991'")["setup"]["takesObstacles"].flag());
    EXPECT_THAT(page.edit(R"({"kind":"addDiscs","centers":[[1,5,0]],"radius":1})").problem(),
                HasSubstr("no obstacles"));
    page.steps(4);
    page.edit(R"({"kind":"add","species":"white","positions":[[1,1,0]]})");
    page.steps(4);
    EXPECT_EQ(alive(1), 4);
    EXPECT_EQ(page.replayed_hash(), page.hash());
}

}  // namespace
}  // namespace throng::test
