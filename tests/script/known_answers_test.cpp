#include "script/scripted.h"

namespace throng::test {
namespace {

void expect_same_step(const std::string& rule, const std::string& script) {
    for (const char* size : {"[60, 50]", "[20, 25, 20]"}) {
        const std::string world = fmt::format("world.size = {}\n[species.a]\ncount = 900\n", size);
        const Frame built_in = run(*start(scene(world + rule)), 1).frame();
        const Frame own =
            run(*start(scene(fmt::format("{}script = '''{}'''", world, script))), 1).frame();
        for (std::size_t i = 0; i < built_in.species[0].headings.size(); ++i)
            ASSERT_NEAR(own.species[0].headings[i], built_in.species[0].headings[i], 3e-6)
                << rule << size;
    }
}

TEST(KnownAnswers, TheBuiltInRulesAsScriptsTakeTheSameStep) {
    expect_same_step("school.accounted_fish = 'all'", R"(
def urge(o):
    if o.distance < 3:
        return -o.direction
    return o.heading if o.distance <= 5.6 else o.direction
self.steer(mean(urge(o) for o in neighbors(within=6)))
)");
    expect_same_step(
        "vicsek.range = 3",
        "self.steer(unit(self.heading + sum(o.heading for o in neighbors(within=3))))");
    expect_same_step("boids = {}", R"(
near = neighbors(within=5)
apart = sum(o.offset for o in near if o.distance < 1) / max(len(near), 1)
self.steer(0.03 * mean(o.offset for o in near) + 0.05 * mean(o.heading for o in near) - 0.015 * apart)
)");
}

TEST(KnownAnswers, AWellMixedEpidemicWithAnR0OfTwoReachesFourInFive) {
    // Each is ill for one step and meets 40 others. Moves of a third of the world mix them.
    const auto simulation = start(scripted(R"(
ill = count(o for o in neighbors(within=2.523) if o.q == 1)
if self.q == 1:
    self.q = 2
elif self.q == 0 and (chance(1 - exp(-ill * 2 / 40)) or step == 0 and self.id < 20):
    self.q = 1
self.r = self.q > 0
self.speed = uniform(0, 49)
)",
                                           {"a.count=20000", "randomness=1"}),
                                  {2});
    // Over seeds, the share has a standard deviation of 0.0065.
    EXPECT_NEAR(metric(run(*simulation, 40), "a.r"), 0.797, 0.02);
}

TEST(KnownAnswers, APopulationGrowsByBirthsLessDeaths) {
    const auto simulation = start(scripted(
        "if chance(0.1):\n    self.spawn()\nif chance(0.04):\n    self.die()", {"a.count=50000"}));
    // Four standard deviations of the branching process.
    EXPECT_NEAR(metric(run(*simulation, 10), "a.alive") / 50000 / std::pow(1.06, 10), 1, 0.017);
}

TEST(KnownAnswers, WhatIsPassedOnIsKept) {
    const auto simulation =
        start(scripted(R"(
for o in neighbors(within=5):
    e = 0.02 * self.q * random()
    o.q += e
    self.q -= e
)",
                       {"a.count=3000", "a.speed=1", "state.q={low=0, high=1000}"}),
              {2});
    const double sum = metric(*simulation, "a.q.sum");
    const double spread = metric(*simulation, "a.q.sd");
    EXPECT_NEAR(metric(run(*simulation, 30), "a.q.sum") / sum, 1, 1e-7);
    EXPECT_LT(metric(*simulation, "a.q.sd"), spread / 3);
}

TEST(KnownAnswers, DiffusionKeepsTheSumAndSpreadsAPointAtItsRate) {
    const auto simulation = start(scripted(
        "", {}, "[patches.p]\ncell = 2\ndiffuse = 0.4\nstart = '1 if x == 51 and y == 51 else 0'"));
    const Raster cells = run(*simulation, 20).layer("p").raster;
    double variance = 0;
    for (std::size_t cell = 0; cell < cells.values.size(); ++cell)
        variance += cells.values[cell] * std::pow(2.0 * static_cast<double>(cell % 50) - 50, 2);
    EXPECT_NEAR(variance, 20 * 0.75 * 0.4 * 4, 1e-3);
    EXPECT_NEAR(metric(*simulation, "p.sum"), 1, 1e-6);
}

TEST(KnownAnswers, DiffusionKeepsTheSumOfHugeValues) {
    const auto simulation = start(scripted(
        "", {},
        "[patches.p]\ncell = 2\ndiffuse = 1\nstart = '1e38 if x == 51 and y == 51 else 0'"));
    EXPECT_NEAR(metric(run(*simulation, 2), "p.sum") / 1e38, 1, 1e-6);
}

TEST(KnownAnswers, DrawsHaveTheirMomentsAndAreIndependent) {
    const std::vector<std::tuple<const char*, double, double>> cases{
        {"random()", 0.5, std::sqrt(1 / 12.0)},
        {"uniform(2, 8)", 5, std::sqrt(36 / 12.0)},
        {"normal(1, 2)", 1, 2},
        {"exponential(3)", 3, 3},
        {"chance(0.2)", 0.2, 0.4},
        {"random() - random()", 0, std::sqrt(1 / 6.0)},
        {"draw() - draw()", 0, std::sqrt(1 / 6.0)},
        {"sum(normal(0, 1) for o in neighbors(nearest=4))", 0, 2},
        {"0\nfor i in range(9):\n    self.q += normal(0, 1)", 0, 3}};
    for (const auto& [text, mean, sd] : cases) {
        const auto simulation = start(scripted(
            fmt::format("def draw():\n    return random()\nself.q = {}", text), {"a.count=40000"}));
        EXPECT_NEAR(metric(run(*simulation, 1), "a.q"), mean, 4 * sd / 200) << text;
        EXPECT_NEAR(metric(*simulation, "a.q.sd") / sd, 1, 0.03) << text;
    }
}

}  // namespace
}  // namespace throng::test
