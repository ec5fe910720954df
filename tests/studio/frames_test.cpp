#include <fmt/core.h>

#include <algorithm>

#include "page.h"
#include "support/scenes.h"

namespace throng::test {
namespace {

using testing::Contains;
using testing::IsSubsetOf;

const std::string battle = R"(
world.size = [20, 20]
species.red = { count = 9, enemies = ["blue"], morale = {}, speed = { low = 0.1, high = 0.4 } }
species.blue = { count = 9, enemies = ["red"], morale = {} }
)";

void play(Page& page, const std::string& steps_per_second, int draw_every = 1) {
    page.ask("pace",
             fmt::format(R"("stepsPerSecond":{},"drawEvery":{})", steps_per_second, draw_every));
    page.ask("play", R"("playing":true)");
}

std::int64_t step_in(const Answer& frame) {
    return frame["timeline"]["step"].value().whole();
}

/// The page's copy of the steps that have rows.
void take_rows(const Answer& frame, std::vector<double>& steps) {
    const auto keep = static_cast<std::size_t>(frame["metrics"]["keep"].value().whole());
    ASSERT_LE(keep, steps.size());
    steps.resize(keep);
    for (const double step : frame.array<double>(frame["metrics"]["steps"])) steps.push_back(step);
}

TEST(StudioFrames, HoldWhatTheSimulationShows) {
    Page page;
    const std::string layer = page.open(battle)["setup"]["layerNames"].items(99).at(0).text();
    page.ask("watch",
             fmt::format(R"("layer":"{}","agent":null,"tint":"speed","maxAgents":99)", layer));
    page.steps(6);
    const auto plain = start(scene(battle));
    const SpeciesFrame red = run(*plain, 6).frame().species[1];

    const Answer& frame = page.frame();
    const RequestPart sent = frame["species"].items(2)[1];
    EXPECT_EQ(frame.array<std::uint32_t>(sent["ids"]), red.ids);
    EXPECT_EQ(frame.array<float>(sent["positions"]),
              std::vector<float>(red.positions.begin(), red.positions.end()));
    EXPECT_EQ(frame.array<float>(sent["tint"]), red.own_values.at(0).values);
    EXPECT_TRUE(frame["species"].items(2)[0]["tint"].is_null());
    for (std::size_t i = 0; i < red.headings.size(); ++i)
        EXPECT_EQ(frame.array<std::int8_t>(sent["headings"]).at(i),
                  std::lround(127 * red.headings[i]));
    for (std::size_t i = 0; i < red.boldness.size(); ++i)
        EXPECT_EQ(frame.array<std::uint8_t>(sent["boldness"]).at(i),
                  std::lround(255 * red.boldness[i]));
    EXPECT_EQ(frame.array<float>(frame["layer"]["raster"]["values"]),
              plain->layer(layer).raster.values);
}

TEST(StudioFrames, TellOfGroundThatBecomesImpassable) {
    Page page;
    const std::string slope = "terrain.heights = 'builtin:ridge.asc'\nspecies.a.count = 1";
    EXPECT_TRUE(page.open(slope)["ground"]["impassable"].is_null());
    page.steps(1);
    ASSERT_EQ(page.set("max_slope", "0.6").problem(), "");
    const Answer& frame = page.frame();
    EXPECT_THAT(frame.array<std::uint8_t>(frame["steep"]["impassable"]["solid"]), Contains(1));
    page.set("obstacles.count", "1");
    EXPECT_TRUE(page.frame()["steep"].is_null());
    page.seek(0);
    EXPECT_TRUE(page.frame()["steep"]["impassable"].is_null());
}

TEST(StudioFrames, ComeOnlyWhenAskedAndWithSomethingNew) {
    Page page;
    const std::int64_t first = page.post("frame");
    EXPECT_EQ(page.session.work(), std::nullopt);
    page.open(pond);
    EXPECT_EQ(step_in(page.await(first)), 0);
    const std::int64_t second = page.post("frame");
    page.settle();
    EXPECT_FALSE(page.answers.contains(second));

    play(page, "null", 10);
    page.await(second);
    for (int frame = 0; frame < 5; ++frame) EXPECT_EQ(step_in(page.ask("frame")) % 10, 0);
    const std::size_t sent = page.order.size();
    page.settle();
    EXPECT_EQ(page.order.size(), sent);
    EXPECT_EQ(step_in(page.ask("frame")), 500);
}

TEST(StudioFrames, ASampleIsSteadyAndHoldsTheWatchedAndTheFew) {
    Page page;
    page.open(pond, sets_json({{"fish.count", "1000"}}));
    const auto ids = [&](int watched, std::size_t species) {
        page.ask("watch",
                 fmt::format(R"("agent":{{"species":"fish","id":{}}},"maxAgents":100)", watched));
        const Answer& frame = page.frame();
        return frame.array<std::uint32_t>(frame["species"].items(2)[species]["ids"]);
    };
    const std::vector<std::uint32_t> before = ids(777, 0);
    EXPECT_THAT(before, Contains(777));
    EXPECT_THAT(before.size(), testing::AllOf(testing::Ge(90), testing::Le(98)));
    EXPECT_TRUE(std::is_sorted(before.begin(), before.end()));
    EXPECT_EQ(ids(777, 1).size(), 2);
    page.steps(3);
    EXPECT_EQ(ids(777, 0), before);
    page.set("fish.count", "500");
    std::vector<std::uint32_t> left = before;
    std::erase_if(left, [](std::uint32_t id) { return id >= 490; });
    EXPECT_THAT(left, IsSubsetOf(ids(3, 0)));
}

TEST(StudioFrames, PlayKeepsItsPaceAndOwesNothingAfterAStall) {
    Page page;
    page.tick = 1e-6;
    page.open(pond);
    play(page, "50");
    const auto work_for = [&](double seconds) {
        const std::int64_t before = page.step();
        for (const double end = page.clock + seconds; page.clock < end;)
            page.clock += page.session.work().value_or(1) + 0.003;  // timers are late
        return static_cast<double>(page.step() - before);
    };
    EXPECT_NEAR(work_for(2), 100, 1);
    EXPECT_NEAR(page.ask("frame")["timeline"]["stepsPerSecond"].value().number(), 50, 1);
    page.clock += 60;
    EXPECT_NEAR(work_for(0.2), 10, 1);
}

TEST(StudioFrames, TakeTheirShareOfTheTimeFlatOut) {
    Page page;
    page.open(pond);
    play(page, "null");
    // A step takes one tick, and a frame ten with its sending.
    page.seconds_a_send = 9 * page.tick;
    int frames = 0;
    while (step_in(page.ask("frame")) < 500) ++frames;
    EXPECT_LE(frames * 10, 500 * 0.3);
    EXPECT_GE(frames * 10, 500 * 0.2);
}

TEST(StudioFrames, OnlyALargeRunSkipsRowsOfMetrics) {
    for (const auto& [count, rows] : {std::pair(50, 21), {50'001, 3}}) {
        Page page;
        page.open(
            fmt::format("steps = 20\nmeasure_every = 1\nworld.size = [900, 900]\n"
                        "species.dot.count = {}",
                        count));
        play(page, "null");
        page.settle();
        std::vector<double> steps;
        take_rows(page.ask("frame"), steps);
        EXPECT_EQ(steps.size(), rows);
    }
}

TEST(StudioFrames, ALongRunsRowsAreThinnedEvenly) {
    Page page({.metrics = 5000});
    const std::size_t width = page.open(pond)["setup"]["metricNames"].items(99).size() + 1;
    std::vector<double> steps;
    for (int turn = 0; turn < 40; ++turn) {
        page.steps(10);
        take_rows(page.frame(), steps);
        ASSERT_LE(steps.size() * width * sizeof(double), 5000);
    }
    ASSERT_GE(steps.size() * width * sizeof(double), 2400);
    for (std::size_t row = 0; row < steps.size(); ++row)
        EXPECT_EQ(steps[row], static_cast<double>(row) * steps[1]);
    EXPECT_GT(steps.back() + steps[1], 400);
}

TEST(StudioFrames, TheMoraleDiagramReachesAsFarAsAsked) {
    Page page;
    page.open(battle);
    const RequestPart chart =
        page.ask("diagram", R"("name":"morale","reach":[500,0])")["charts"].items(2).at(0);
    EXPECT_EQ(chart["x"]["high"].number(0, 1e9), 500);
    EXPECT_GE(chart["y"]["high"].number(0, 1e9), 1);
    double farthest = 0;
    for (const RequestPart& outline : item_with(chart["marks"], "label", "bold")["paths"].items(9))
        for (const Point& point : outline.points(100'000)) farthest = std::max(farthest, point[0]);
    EXPECT_EQ(farthest, 500);
}

TEST(StudioFrames, TheMoralePathIsCutByASeek) {
    Page page;
    page.open(battle);
    page.ask("watch", R"("agent":{"species":"red","id":2},"maxAgents":99)");
    const auto path_steps = [&] {
        std::vector<std::int64_t> steps;
        for (const RequestPart& path : page.frame()["explanation"]["morale"]["paths"].items(9))
            for (const RequestPart& point : path.items(99))
                steps.push_back(point.value().list()[0].whole());
        return steps;
    };
    for (int step = 0; step < 4; ++step) {
        EXPECT_EQ(path_steps().size(), step + 1);
        page.steps(1);
    }
    page.seek(1);
    EXPECT_THAT(path_steps(), testing::ElementsAre(0, 1));
    page.edit(R"({"kind":"remove","agents":[{"species":"red","id":2}]})");
    EXPECT_TRUE(page.frame()["explanation"].is_null());
}

}  // namespace
}  // namespace throng::test
