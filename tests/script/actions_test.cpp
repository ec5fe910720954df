#include <numbers>

#include "script/scripted.h"
#include "throng/simulation/explanation.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

const std::vector<Point> in_a_row{{10, 50}, {12, 50}, {15, 50}, {40, 50}};

TEST(Scripts, ComputeAsPythonDoes) {
    const std::vector<std::pair<const char*, double>> cases{
        {"-2 ** 2", -4},
        {"2 ^ 3 ^ 2", 512},
        {"-7 % 3", 2},
        {"7 % -3", -2},
        {"-7 // 2", -4},
        {"1 < 2 < 3", 1},
        {"3 > 2 > 2", 0},
        {"0 or 5", 5},
        {"3 and 5", 5},
        {"not 3", 0},
        {"True + True", 2},
        {"if(1 < 2, 5, 1 / 0)", 5},
        {"round(-2.5)", -3},
        {"round(0.49999997)", 0},
        {"clamp(5, 0, 2)", 2},
        {"sign(-3)", -1},
        {"min(3, 1, 2)", 1},
        {"(-2) ** 3", -8},
        {"cross(vec(1, 0), vec(0, 2))", 2},
        {"length(unit(vec(0, 0)))", 0},
        {"rotate(vec(2, 0), pi / 2).y", 2},
        {"angle(vec(0, 1), vec(1, 0))", -std::numbers::pi / 2},
        {"step + dt", 1},
        {"tan(pi / 4) * world_size.y / 100", 1},
        {"self.x + self.id", 50}};
    for (const auto& [text, value] : cases)
        EXPECT_NEAR(q_after(fmt::format("self.q = {}", text))[0], value, 1e-6) << text;
}

TEST(Scripts, FunctionsAgreeWithTheCLibrary) {
    const std::vector<std::pair<const char*, double (*)(double)>> cases{
        {"exp(x * 4)", [](double x) { return std::exp(x * 4); }},
        {"log(abs(x))", [](double x) { return std::log(std::abs(x)); }},
        {"sin(x)", [](double x) { return std::sin(x); }},
        {"cos(x)", [](double x) { return std::cos(x); }},
        {"tanh(x / 8)", [](double x) { return std::tanh(x / 8); }},
        {"atan2(x, 2)", [](double x) { return std::atan2(x, 2); }},
        {"atan2(-3, x)", [](double x) { return std::atan2(-3, x); }},
        {"floor(x)", [](double x) { return std::floor(x); }},
        {"round(x)", [](double x) { return std::round(x); }},
        {"abs(x) ** 1.5", [](double x) { return std::pow(std::abs(x), 1.5); }}};
    for (const auto& [text, function] : cases) {
        const auto simulation = start(scripted(fmt::format("x = self.r\nself.q = {}", text),
                                               {"a.count=3000", "state.r={low=-10,high=10}"}));
        const std::vector<float> x = state_of(run(*simulation, 1), "r");
        const std::vector<float> found = state_of(*simulation, "q");
        for (std::size_t i = 0; i < x.size(); ++i)
            ASSERT_NEAR(found[i], function(x[i]), 1.5e-6 * std::max(1.0, std::abs(function(x[i]))))
                << text << x[i];
    }
}

TEST(Scripts, LoopsAndHelpersEndForEachAgentByItself) {
    EXPECT_THAT(q_after(R"(
def first_above(limit):
    for i in range(100):
        if i * i > limit:
            return i
    return -1

total = 0
for i in range(50):
    if i == 1:
        continue
    if i > self.id + 1:
        break
    total += i
    self.r += 1
self.q = 1000 * first_above(self.x) + 10 * total + self.r
)",
                        in_a_row),
                ElementsAre(4001, 4022, 4053, 7094));
}

TEST(Scripts, SeeOthersAsTheStepBegan) {
    const auto simulation = start_at(scripted(R"(
self.q = self.q + 1 + sum(o.q for o in neighbors(within=4))
self.turn(pi / 2)
self.r = sum(o.heading.x + 10 * cos(o.bearing) for o in neighbors(within=2.5))
)"),
                                     {{"a", in_a_row}});
    EXPECT_THAT(state_of(run(*simulation, 1), "q"), Each(1));
    EXPECT_THAT(state_of(*simulation, "r"),
                ElementsAre(FloatNear(11, 1e-5), FloatNear(-9, 1e-5), 0, 0));
    EXPECT_NEAR(heading_of(simulation->frame(), 0)[1], 1, 1e-6);
    EXPECT_THAT(state_of(run(*simulation, 1), "q"), ElementsAre(3, 4, 3, 2));
}

TEST(Scripts, ChooseAmongASet) {
    EXPECT_THAT(q_after("n = nearest(neighbors())\nself.q = n.id if n else -1", in_a_row),
                ElementsAre(1, 0, 1, 2));
    EXPECT_THAT(q_after("self.q = sum(o.id for o in neighbors(nearest=2))", in_a_row),
                ElementsAre(3, 2, 1, 3));
    EXPECT_THAT(
        q_after("self.q = sum(o.id for o in top(neighbors(), 2, key=lambda o: o.x))", in_a_row),
        ElementsAre(5, 5, 4, 3));
    EXPECT_THAT(
        q_after("self.q = sum(o.id for o in top(neighbors(), 2, key=lambda o: 1))", in_a_row),
        ElementsAre(3, 2, 1, 1));
    EXPECT_THAT(q_after("self.q = len(neighbors(field_of_view=90, within=10))", in_a_row),
                ElementsAre(2, 1, 0, 0));
    EXPECT_THAT(q_after("self.q = max((o.x for o in neighbors(within=4)), default=-1)", in_a_row),
                ElementsAre(12, 15, 12, -1));
    EXPECT_THAT(q_after("s = [o for o in neighbors() if o.id > 0]\nself.q = sum(count(p for p in s "
                        "if p.x < o.x) for o in s)",
                        in_a_row),
                ElementsAre(3, 1, 1, 1));
    EXPECT_THAT(
        q_after("b = best(neighbors(within=9), key=lambda o: 0)\nself.q = b.id if b else -1",
                in_a_row),
        ElementsAre(1, 0, 0, -1));
}

/// A neighbor is in the shell if some point is nearer to it and the agent than to all others.
bool shares_an_edge(const std::vector<Point>& points, std::size_t a, std::size_t b) {
    const double x = points[b][0] - points[a][0];
    const double y = points[b][1] - points[a][1];
    double low = -1e300;
    double high = 1e300;
    for (std::size_t c = 0; c < points.size(); ++c) {
        if (c == a || c == b) continue;
        const double u = points[c][0] - points[a][0];
        const double v = points[c][1] - points[a][1];
        const double slope = x * v - y * u;  // along the bisector
        const double bound = (u * u + v * v - x * u - y * v) / 2 / slope;
        (slope > 0 ? high : low) = slope > 0 ? std::min(high, bound) : std::max(low, bound);
    }
    return low < high;
}

TEST(Scripts, VoronoiNeighborsShareAnEdge) {
    const auto simulation =
        start(scripted("self.q = sum(o.id + 1000 for o in neighbors(voronoi=True))",
                       {"a.count=150", "edges=walls"}));
    const Frame frame = simulation->frame();
    std::vector<Point> points(150);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = position_of(frame, i);
    const std::vector<float> found = state_of(run(*simulation, 1), "q");
    for (std::size_t a = 0; a < points.size(); ++a) {
        std::size_t expected = 0;
        for (std::size_t b = 0; b < points.size(); ++b)
            if (b != a && shares_an_edge(points, a, b)) expected += b + 1000;
        EXPECT_EQ(found[a], expected) << a;
    }
}

TEST(Scripts, ChangesToOthersLandAfterTheirOwnAssignments) {
    EXPECT_THAT(
        q_after("self.q = 100\nfor o in neighbors(within=4):\n    o.q += self.id + 1", in_a_row),
        ElementsAre(102, 104, 102, 100));
}

TEST(Scripts, OnlyTheNearestHunterHasCaught) {
    const auto simulation = start_at(
        scripted("self.q = self.caught\nfor o in neighbors('prey', within=3):\n    self.catch(o)",
                 {},
                 "[species.b]\nspeed = 0\nchase = { prey = ['prey'], catch_range = 3 }\n"
                 "state.q = 0\nscript = 'self.q = self.caught'\n[species.prey]\nspeed = 0"),
        {{"a", in_a_row},
         {"b", {{42, 50}}},
         {"prey", {{11.5, 50}, {12, 51}, {41.5, 50}, {80, 80}}}});
    EXPECT_THAT(state_of(run(*simulation, 2), "q"), ElementsAre(0, 2, 0, 0));
    EXPECT_THAT(state_of(*simulation, "q", 1), ElementsAre(1));
    EXPECT_EQ(metric(*simulation, "prey.dead"), 3);
    EXPECT_THAT(state_of(run(*simulation, 1), "q"), Each(0));
}

TEST(Scripts, ChildrenHaveTheirParentsValuesAndComeInOrder) {
    const auto simulation = start_at(scripted(R"(
self.q = self.id
if step == 0 and self.id != 1:
    for i in range(2):
        child = self.spawn()
        child.r += 10 + i
    self.q = -1
    if self.id == 0:
        self.die()
)"),
                                     {{"a", {{90, 90}, {12, 50}, {15, 5}}}});
    const Frame frame = run(*simulation, 1).frame();
    EXPECT_THAT(frame.species[0].ids, ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_THAT(state_of(*simulation, "q"), ElementsAre(1, -1, 0, 0, 2, 2));
    EXPECT_THAT(state_of(*simulation, "r"), ElementsAre(0, 0, 10, 11, 10, 11));
    EXPECT_NEAR(position_of(frame, 3)[0], 90, 1e-6);
    EXPECT_EQ(metric(*simulation, "a.born"), 4);
    EXPECT_EQ(metric(*simulation, "a.dead"), 1);
}

TEST(Scripts, AParameterThatIsSetActsAtOnceAndStays) {
    const auto simulation =
        start_at(scripted("if step == 0 and self.id == 1:\n    self.speed = 2\nself.q = self.speed",
                          {"species.a.morale={}", "a.speed={bold=1, timid=5}"}),
                 {{"a", {{10, 10}, {10, 60}}}});
    EXPECT_THAT(run(*simulation, 1).frame().species[0].speeds, ElementsAre(1, 2));
    EXPECT_THAT(run(*simulation, 2).frame().species[0].speeds, ElementsAre(1, 2));
    EXPECT_THAT(state_of(*simulation, "q"), ElementsAre(1, 2));
}

TEST(Scripts, ABoldnessThatIsHeldDownIsOneBreak) {
    for (const char* morale : {"species.a.morale={start_bold=true}",
                               "species.a.morale={start_bold=true, surface='cusp', a=0.1, b=1}"}) {
        const auto simulation =
            start(scripted("if 1 <= step <= 5:\n    self.boldness = 0", {morale}));
        EXPECT_EQ(metric(run(*simulation, 6), "a.breaks"), 1) << morale;
        EXPECT_EQ(metric(*simulation, "a.bold_share"), 0) << morale;
    }
}

TEST(Scripts, SenseWallsAndObstacles) {
    const Changes tank{"edges=walls", "discs=[[20, 50, 3]]",
                       "polygons=[[[60, 40], [80, 40], [80, 60], [60, 60]]]"};
    EXPECT_THAT(q_after("self.q = self.wall_distance * self.wall_normal.x",
                        {{2, 50}, {13, 50}, {50, 50}}, tank),
                ElementsAre(FloatNear(2, 1e-4), FloatNear(-4, 1e-4), FloatNear(-10, 1e-4)));
    EXPECT_THAT(q_after("self.q = wall_distance(self.position + vec(12, 0))",
                        {{8, 51}, {50, 50}, {93, 50}}, tank),
                ElementsAre(FloatNear(-2, 1e-4), FloatNear(-2, 1e-4), FloatNear(-5, 1e-4)));
}

TEST(Scripts, AFaultNamesLineAgentAndStepAndLeavesARunThatCanBeSaved) {
    const std::vector<std::tuple<const char*, const char*, Changes>> cases{
        {"self.q = 1 / (step - 2)", "self.q would be infinite", {}},
        {"self.q = sqrt(1 - step)", "self.q would be no number", {}},
        {"self.latency = step * 0.6", "self.latency would be 1.2, and must be at most 1", {}},
        {"self.speed = 30 * step", "shorter than half the world", {}},
        {"self.steer(vec(30 * step, 0))",
         "longer than half the world",
         {"motion=free", "a.speed=1", "latency=0"}},
        {"self.heading = vec(1, 1 / (2 - step))", "the heading would be no number", {}}};
    for (const auto& [line, cause, changes] : cases) {
        const Settings settings = changed(
            scripted(fmt::format("if self.id >= 700:\n    {}", line), changes), {"a.count=3000"});
        const auto simulation = start(settings, {4});
        EXPECT_THAT(
            refusal([&] { run(*simulation, 9); }),
            AllOf(HasSubstr("scene.toml:8:"), HasSubstr("at step 2, for a 700"), HasSubstr(cause)));
        EXPECT_EQ(load(simulation->settings(), saved(*simulation))->hash(), simulation->hash())
            << line;
    }
}

TEST(Scripts, AFaultStaysThroughACheckpointUntilAChangeMendsIt) {
    const auto broken = start(scripted("self.q = 1 / step"));
    EXPECT_THAT(refusal([&] { run(*broken, 1); }), HasSubstr("infinite"));
    const auto resumed = load(broken->settings(), saved(*broken));
    edit(*resumed, SetParameter{"steps", 5});
    EXPECT_THAT(refusal([&] { run(*resumed, 1); }),
                AllOf(HasSubstr("mended"), HasSubstr("infinite")));
    edit(*resumed, SetParameter{"species.a.script", "self.q = step"});
    EXPECT_THAT(state_of(run(*resumed, 1), "q"), ElementsAre(1));
}

TEST(Scripts, APopulationThatOutgrowsMemoryStopsTheRun) {
    const auto simulation = start(scripted("for i in range(3):\n    self.spawn()"),
                                  {.threads = 2, .memory_bytes = 5'000'000});
    EXPECT_THAT(refusal([&] { run(*simulation, 50); }),
                AllOf(HasSubstr("scene.toml:8"), HasSubstr("no memory")));
    EXPECT_EQ(metric(*simulation, "a.alive"), std::pow(4, simulation->steps_taken() - 1));
}

TEST(Scripts, AChangedScriptActsInTheRunningWorldOrChangesNothing) {
    const auto simulation = start(scripted("self.q += 1"));
    edit(run(*simulation, 2), SetParameter{"species.a.script", "self.q += 10\nself.speed = 1"});
    EXPECT_THAT(refusal([&] { edit(*simulation, SetParameter{"species.a.script", "self.w = 1"}); }),
                HasSubstr("line 1, column 6"));
    EXPECT_THAT(state_of(run(*simulation, 1), "q"), ElementsAre(12));
    EXPECT_EQ(metric(*simulation, "a.speed"), 1);
}

TEST(Scripts, TheInspectorTellsEachLinesValueAndChangesNothing) {
    const Settings settings = scripted(R"(near = neighbors(within=4)
other = nearest(near)
if other:
    other.q += 2
    self.steer(other.offset)
    self.spawn()
else:
    self.q = 7
)");
    const auto inspected = start_at(settings, {{"a", in_a_row}});
    const Explanation told = inspected->explain("a", 1).value_or(Explanation());
    std::vector<std::string> values;
    for (const auto& line : told.scripts.at(0).lines) values.push_back(line.value);
    EXPECT_THAT(values, ElementsAre("2 agents", "a 0", "True", "2", "(-2, 0)", "done", "", ""));
    EXPECT_NEAR(told.wish[0], -2, 1e-5);
    EXPECT_EQ(run(*inspected, 2).hash(), run(*start_at(settings, {{"a", in_a_row}}), 2).hash());
}

}  // namespace
}  // namespace throng::test
