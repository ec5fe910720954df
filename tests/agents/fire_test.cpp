// Fire, cover, and what they do to morale.

#include <cmath>
#include <random>
#include <set>

#include "support/plain_geometry.h"
#include "support/property.h"
#include "support/scenes.h"
#include "throng/simulation/explanation.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;

/// Red shoots at blue, and nobody moves.
Settings shooting_range(const Changes& changes = {}) {
    return scene(R"(
        world = { size = [200, 200], edges = "walls" }
        species.blue = { count = 1, speed = 0, enemies = ["red"] }
        species.red = { count = 1, speed = 0, enemies = ["blue"], fire = { range = 100, hit = 1 } }
        )",
                 changes);
}

std::vector<float> state_of(const Simulation& simulation, std::size_t species,
                            const std::string& name) {
    const Frame frame = simulation.frame();
    for (const OwnValues& own : frame.species[species].own_values)
        if (own.name == name) return own.values;
    throw std::out_of_range("no state " + name);
}

double fact_of(const Simulation& simulation, const std::string& label, std::uint32_t id = 0) {
    for (const Explanation::Fact& fact :
         simulation.explain("blue", id).value_or(Explanation()).facts)
        if (fact.label == label) return fact.value;
    return NAN;
}

float boldness_of_blue(const Simulation& simulation) {
    return simulation.frame().species[0].boldness.at(0);
}

/// Five standard deviations of a count of successes.
double margin(double trials, double chance) {
    return 5 * std::sqrt(trials * chance * (1 - chance));
}

TEST(Fire, TakesTheNearestInRangeAndKillsAfterEnoughHits) {
    const auto fight = start_at(shooting_range({"blue.hits_to_kill=3"}),
                                {{"red", {{10, 10}}}, {"blue", {{70, 10}, {10, 50}, {111, 10}}}});
    const Frame frame = run(*fight, 2).frame();
    EXPECT_THAT(state_of(*fight, 0, "wounds"), ElementsAre(0, 2, 0));
    ASSERT_EQ(frame.shots.size(), 1U);
    EXPECT_EQ(frame.shots[0].shooter.species, 1U);
    EXPECT_EQ(frame.shots[0].target.id, 1U);
    EXPECT_NEAR(frame.shots[0].target.position[1], 50, 1e-6);
    EXPECT_EQ(frame.shots[0].outcome, Shot::Outcome::hit);

    const Frame end = run(*fight, 20).frame();
    EXPECT_THAT(end.species[0].ids, ElementsAre(2));
    EXPECT_THAT(end.species[0].fallen,
                testing::Pointwise(testing::DoubleNear(1e-6), {10.0, 50.0, 70.0, 10.0}));
    EXPECT_THAT(end.shots, IsEmpty());
    EXPECT_EQ(metric(*fight, "red.shots"), 6);
    EXPECT_EQ(metric(*fight, "red.hits"), 6);
}

TEST(Fire, OfOneWhoDiesInTheStepStillHits) {
    const auto duel = start_at(shooting_range({"species.blue.fire={range=100,hit=1}"}),
                               {{"red", {{10, 10}}}, {"blue", {{70, 10}}}});
    duel->step();
    EXPECT_EQ(metric(*duel, "red.dead"), 1);
    EXPECT_EQ(metric(*duel, "blue.dead"), 1);
}

TEST(Fire, HitsByRateDistanceAndCover) {
    for (const char* target : {"nearest", "random", "area"}) {
        const auto fight =
            start_at(shooting_range({"fire.rate=0.4", "fire.hit=0.9 * exp(-r / 50)",
                                     std::string("target=") + target, "blue.hits_to_kill=1e6",
                                     "species.red.fire.cover=wall",
                                     "patches.wall={cell=5,regions=[[50,0],[80,20]],inside=0.75}"}),
                     {{"red", std::vector<Point>(100, {10, 10})}, {"blue", {{70, 10}}}});
        const double shots = metric(run(*fight, 500), "red.shots");
        EXPECT_NEAR(shots, 50'000 * 0.4, margin(50'000, 0.4)) << target;
        const double chance = 0.9 * std::exp(-60.0 / 50) * 0.25;
        EXPECT_NEAR(metric(*fight, "red.hits"), shots * chance, margin(shots, chance)) << target;
        EXPECT_EQ(metric(*fight, "blue.wounds"), metric(*fight, "red.hits")) << target;
    }
}

TEST(Fire, FollowsItsFormulaUnderARangeFarBeyondTheWorld) {
    const auto fight = start_at(shooting_range({"fire.range=1e7", "fire.hit=1 if r < 61 else 0"}),
                                {{"red", {{10, 10}}}, {"blue", {{70, 10}, {72, 10}}}});
    EXPECT_EQ(metric(run(*fight, 5), "red.hits"), 1);
    EXPECT_EQ(metric(*fight, "red.shots"), 5);
}

TEST(Fire, AtRandomSpreadsEvenlyAndAtAnAreaHitsEachByItself) {
    for (const int targets : {4, 60}) {
        std::vector<Point> blue;
        blue.reserve(targets);
        for (int i = 0; i < targets; ++i) blue.push_back({20.0 + i, 30});
        const std::map<std::string, std::vector<Point>> places{
            {"red", std::vector<Point>(50, {10, 10})}, {"blue", blue}};
        const auto aimed =
            start_at(shooting_range({"target=random", "blue.hits_to_kill=1e6"}), places);
        const double share = 1.0 / targets;
        EXPECT_THAT(state_of(run(*aimed, 200), 0, "wounds"),
                    Each(FloatNear(10'000 * share, margin(10'000, share))));

        const auto area =
            start_at(shooting_range({"target=area", "hit=0.3", "blue.hits_to_kill=1e6"}), places);
        EXPECT_THAT(state_of(run(*area, 1), 0, "suppression"), Each(50));
        const std::vector<float> wounds = state_of(run(*area, 199), 0, "wounds");
        EXPECT_THAT(wounds, Each(FloatNear(3000, margin(10'000, 0.3))));
        EXPECT_NE(wounds[0], wounds[1]);
        EXPECT_EQ(metric(*area, "red.shots"), 10'000);
    }
}

TEST(Fire, SpendsAmmunitionOnlyOnTargetsAndSuppressesWithMisses) {
    const auto fight =
        start_at(shooting_range({"hit=0", "ammunition=3", "species.blue.morale.memory=10"}),
                 {{"red", {{10, 10}, {190, 190}}}, {"blue", {{70, 10}}}});
    EXPECT_THAT(state_of(run(*fight, 8), 1, "ammunition"), ElementsAre(0, 3));
    EXPECT_EQ(metric(*fight, "red.shots"), 3);
    EXPECT_NEAR(metric(*fight, "blue.suppression"),
                std::exp(-0.5) + std::exp(-0.6) + std::exp(-0.7), 1e-5);
}

TEST(Fire, StopsWithTheMood) {
    const Changes timid{"species.red.morale.width=100", "fire.rate={bold=1,timid=0}", "hit=0",
                        "blue.count=5"};
    EXPECT_EQ(metric(run(*start(shooting_range(timid)), 10), "red.shots"), 0);
}

TEST(Fire, TakesTheTargetsThatAPlainSearchDoes) {
    check_property(60, [](std::uint32_t seed) {
        std::mt19937 random(seed);
        const auto reach = static_cast<double>(3 + random() % 90);
        Settings settings = shooting_range(
            {random() % 2 == 0 ? "edges=wrap" : "edges=walls", "hit=0", "block_sight=true",
             "obstacles.count=" + std::to_string(random() % 40), "obstacles.radius=6",
             "blue.count=" + std::to_string(random() % 600), "red.count=70",
             "fire.range=" + std::to_string(reach), "seed=" + std::to_string(seed)});
        const auto fight = start(settings);
        const Frame frame = run(*fight, 1).frame();
        const plain::Solids solids(frame.scenery);
        std::vector<std::pair<std::uint32_t, std::uint32_t>> expected;
        for (std::uint32_t red = 0; red < 70; ++red) {
            const Point from = position_of(frame, red, 1);
            std::pair<double, std::uint32_t> nearest{reach, 0};
            for (const std::uint32_t blue : frame.species[0].ids) {
                const Point way = plain::offset(frame.scenery, from, position_of(frame, blue));
                if (plain::norm(way) < nearest.first && !solids.is_crossed(from, way))
                    nearest = {plain::norm(way), blue};
            }
            if (nearest.first < reach) expected.emplace_back(red, nearest.second);
        }
        std::vector<std::pair<std::uint32_t, std::uint32_t>> found;
        found.reserve(frame.shots.size());
        for (const Shot& shot : frame.shots) found.emplace_back(shot.shooter.id, shot.target.id);
        RC_ASSERT(found == expected);
    });
}

TEST(Fire, FavorsNeitherSide) {
    for (const std::string target : {"nearest", "random", "area"}) {
        Settings settings =
            shooting_range({"*.count=8", "fire.hit=0.03", "fire.range=300", "target=" + target,
                            "species.blue.fire={range=300,hit=0.03,target='" + target + "'}"});
        int lead = 0;
        constexpr int fights = 600;
        for (int seed = 0; seed < fights; ++seed) {
            settings.set("seed", seed, "test");
            const auto fight = start(settings);
            while (fight->metric("red.alive") > 0 && fight->metric("blue.alive") > 0)
                run(*fight, 5);
            lead += (fight->metric("red.alive") > 0 ? 1 : 0) -
                    (fight->metric("blue.alive") > 0 ? 1 : 0);
        }
        EXPECT_LT(std::abs(lead), 3.5 * std::sqrt(fights)) << target;
    }
}

TEST(Fire, SettingAmmunitionResuppliesAlsoAtItsValueAndThroughLike) {
    const auto fight = start_at(shooting_range({"hit=0", "ammunition=3", "species.rose.like=red"}),
                                {{"red", {{10, 10}}}, {"rose", {{10, 20}}}, {"blue", {{70, 10}}}});
    for (const char* own : {"red.ammunition.sum", "rose.ammunition.sum"}) {
        edit(run(*fight, 5), SetParameter{"species.red.fire.range", 90.0});
        EXPECT_EQ(metric(*fight, own), 0);
        edit(*fight, SetParameter{"species.red.fire.ammunition", 3});
        EXPECT_EQ(metric(*fight, own), 3);
    }
}

TEST(Fire, HasStateThatScriptsReadAndChange) {
    Settings settings =
        shooting_range({"blue.hits_to_kill=3", "ammunition=1", "species.blue.morale={}"});
    settings.set("species.red.script", "self.ammunition += 1", "test");
    settings.set("species.blue.script",
                 "self.losses = self.suppression\n"
                 "for friend in neighbors(\"friends\", within=5):\n    friend.wounds -= 1.5",
                 "test");
    const auto fight = start_at(settings, {{"red", {{10, 10}}}, {"blue", {{70, 10}, {72, 10}}}});
    EXPECT_THAT(state_of(run(*fight, 10), 0, "wounds"), ElementsAre(1, 0));
    EXPECT_EQ(metric(*fight, "red.shots"), 10);
    EXPECT_NEAR(fact_of(*fight, "losses"), fact_of(*fight, "suppression") - 1, 1e-4);
    EXPECT_EQ(saved(*load(fight->settings(), saved(*fight))), saved(*fight));

    settings.set("species.blue.script", "self.wounds += 1", "test");
    EXPECT_EQ(metric(run(*start_at(settings, {{"red", {{0, 0}}}, {"blue", {{190, 190}}}}), 3),
                     "blue.dead"),
              1);
}

TEST(Fire, AtADrivenAgentIsOnlyTold) {
    const auto fight = start_at(shooting_range({"species.blue.source=dis",
                                                "species.red.chase={prey='blue',catch_range=5}"}),
                                {{"red", {{10, 10}}}});
    edit(*fight, DriveAgents{"blue", {{7, {12, 10, 0}}}});
    std::set<Shot::Outcome> outcomes;
    for (const Shot& shot : run(*fight, 3).frame().shots) outcomes.insert(shot.outcome);
    EXPECT_THAT(outcomes, ElementsAre(Shot::Outcome::hit, Shot::Outcome::kill));
    EXPECT_THAT(state_of(*fight, 0, "wounds"), ElementsAre(0));
}

TEST(Fire, ThatCannotBeMeantIsRefusedByName) {
    const std::vector<std::tuple<Changes, const char*, const char*>> cases = {
        {{"hit=1.5"}, "fire.hit", "from 0 to 1, not 1.5"},
        {{"hit=1 - r / 50"}, "fire.hit", "at r = 100 this is -0.99"},
        {{"hit=5 / r"}, "fire.hit", "clamp"},
        {{"rate=-0.1"}, "rate", "from 0 to 1"},
        {{"rate={bold=1,timid=0}"}, "fire.rate", "[species.red.morale]"},
        {{"cover=trench"}, "fire.cover", "[patches.trench]"},
        {{"cover=trenc", "patches.trench={}"}, "fire.cover", "did you mean 'trench'"},
        {{"cover=a", "patches.a={regions=[[0,0],[9,9]],inside=80}"}, "patches.a", "it is 80 at"},
        {{"patches.a={cell=10,regions=[[0,0],[2,90]]}"}, "a.regions", "smaller cell"},
        {{"patches.a.regions=[[[0,0]]]"}, "a.regions", "two corners"},
        {{"red.enemies=[]"}, "fire.at", "no enemies"},
        {{"species.blue.state.wounds=1"}, "state.wounds", "rename"},
        {{"blue.hits_to_kill=0"}, "hits_to_kill", "from 1"},
    };
    for (const auto& entry : cases) {
        EXPECT_THAT(refusal([&] { start(shooting_range(std::get<0>(entry))); }),
                    AllOf(HasSubstr(std::get<1>(entry)), HasSubstr(std::get<2>(entry))));
    }
}

TEST(ShortPaths, KeepTheirMeaningWhileTheNewerKeyIsUnused) {
    const Settings settings = built_in("city", {"block_sight=true", "*.radius=3"});
    EXPECT_EQ(settings.get("obstacles.block_sight"), Value(true));
    EXPECT_EQ(settings.get("species.red.goal.radius"), Value(3.0));
    EXPECT_EQ(settings.get("species.red.radius"), Value(0.0));
    EXPECT_THAT(
        refusal([] { built_in("ridge", {"terrain.block_sight=true", "block_sight=false"}); }),
        HasSubstr("ambiguous"));
}

TEST(Losses, AddByPresenceAndDistanceAndFade) {
    const Settings settings =
        shooting_range({"species.blue.morale={width=10,memory=20,losses=2}", "blue.friends=[chief]",
                        "species.chief={count=1,speed=0,presence=5}", "fire.at=[chief]"});
    const auto fight = start_at(
        settings,
        {{"red", {{10, 10}}}, {"chief", {{50, 10}}}, {"blue", {{50, 25}, {56, 33}, {190, 190}}}});
    EXPECT_NEAR(fact_of(*fight, "friends sensed"), 1 + std::exp(-0.5) + 5 * std::exp(-1.125), 1e-5);
    const double loss = 5 * std::exp(-1.125);
    EXPECT_NEAR(fact_of(run(*fight, 1), "losses"), loss, 1e-5);
    EXPECT_NEAR(fact_of(run(*fight, 10), "losses"), loss * std::exp(-0.5), 1e-5);
    EXPECT_NEAR(fact_of(*fight, "enemies felt"),
                fact_of(*fight, "enemies sensed") + 2 * loss * std::exp(-0.5), 1e-5);
    EXPECT_EQ(fact_of(*fight, "losses", 2), 0);

    const double before = fact_of(*fight, "losses");
    edit(*fight, RemoveAgents{"red", {0}, true});
    edit(*fight, RemoveAgents{"blue", {1}, true});
    EXPECT_NEAR(fact_of(*fight, "losses"), before + std::exp(-0.5), 1e-5);
}

TEST(Presence, CountsOnAGridAsByPairsAndInTheLayer) {
    for (const char* method : {"method=pairs", "method=grid"}) {
        const auto scene = start_at(
            shooting_range({method, "species.blue.morale.width=10", "red.presence=4",
                            "blue.presence=3", "blue.enemies=[red,grey]", "species.grey.speed=0"}),
            {{"red", {{60, 50}}}, {"grey", {{40, 50}}}, {"blue", {{50, 50}, {50, 60}}}});
        EXPECT_NEAR(fact_of(*scene, "enemies sensed"), 5 * std::exp(-0.5), 0.05) << method;
        EXPECT_NEAR(fact_of(*scene, "friends sensed"), 1 + 3 * std::exp(-0.5), 0.05) << method;
        const std::vector<float> enemy = scene->layer("blue.morale.enemy").raster.values;
        EXPECT_NEAR(*std::max_element(enemy.begin(), enemy.end()), 4.2, 0.1) << method;
    }
}

class OnEachSurface : public testing::TestWithParam<const char*> {
protected:
    /// A bold agent, alone, that rallies once its suppression is gone.
    static std::unique_ptr<Simulation> soldier(const Changes& changes) {
        const std::string surface = GetParam();
        const bool is_planar =
            surface == "hyperbolic" || surface == "elliptic" || surface == "parabolic";
        const std::string controls =
            is_planar
                ? "a={friend=-12,enemy=12},c=" + std::string(surface == "hyperbolic" ? "0" : "2")
                : "a={friend=4,enemy=-4}";
        Settings settings =
            shooting_range({"rate=0",
                            "species.blue.morale={start_bold=true,suppression=1,memory=1e9,limit=1,"
                            "surface='" +
                                surface + "'," + controls + "}"});
        return start_at(changed(settings, changes), {{"red", {{190, 190}}}, {"blue", {{10, 10}}}});
    }

    static void suppress(Simulation& simulation, float shots) {
        edit(simulation, AssignValues{"blue", {0}, {{"suppression", {shots}}}});
    }
};

TEST_P(OnEachSurface, SuppressionBreaksButDoesNotKill) {
    const auto fight = soldier({"blue.morale.kill=1.5"});
    EXPECT_GT(boldness_of_blue(run(*fight, 3)), 0.5);
    suppress(*fight, 5);
    EXPECT_LT(boldness_of_blue(run(*fight, 1)), 0.5);
    EXPECT_EQ(metric(*fight, "blue.breaks"), 1);
    EXPECT_EQ(metric(run(*fight, 3), "blue.dead"), 0);
}

TEST_P(OnEachSurface, LossesBreak) {
    const auto fight = soldier({"blue.morale.losses=5"});
    edit(*fight, AddAgents{"blue", {{10, 10.1, 0}}});
    edit(run(*fight, 2), RemoveAgents{"blue", {1}, true});
    EXPECT_LT(boldness_of_blue(run(*fight, 1)), 0.5);
}

TEST_P(OnEachSurface, TheBrokenStayTimidForTheDelay) {
    for (const int delay : {0, 1, 7}) {
        const auto fight = soldier({"blue.morale.rally=" + std::to_string(delay)});
        suppress(run(*fight, 2), 5);
        suppress(run(*fight, 1), 0);
        if (delay > 1) {
            EXPECT_EQ(fact_of(*fight, "must stay timid for"), delay - 1);
        }
        int timid = 1;
        while (timid < 20 && boldness_of_blue(run(*fight, 1)) <= 0.5) ++timid;
        EXPECT_EQ(timid, std::max(delay, 1));
    }
}

INSTANTIATE_TEST_SUITE_P(Morale, OnEachSurface,
                         testing::Values("planes", "fold", "cusp", "swallowtail", "butterfly",
                                         "hyperbolic", "elliptic", "parabolic"),
                         [](const auto& surface) { return std::string(surface.param); });

TEST(MoraleDiagram, DrawsTheBreakWhereItHappensOnASurfaceOfTwoVariables) {
    const auto fight = start_at(
        shooting_range(
            {"hit=0",
             "species.blue.morale={surface='elliptic',start_bold=true,suppression=0.1,"
             "memory=1e9,a={friend=-2,enemy=0.5},b={friend=0.4,enemy=0.1,constant=-0.3}}"}),
        {{"red", {{10, 10}}}, {"blue", {{70, 10}}}});
    Chart last;
    while (metric(*fight, "blue.breaks") == 0 && fight->steps_taken() < 300) {
        if (fight->steps_taken() % 5 == 0) last = fight->diagram("morale").at(0);
        fight->step();
    }
    std::vector<double> heights;  // of the line, at one friend
    for (const Chart::Mark& mark : last.marks)
        for (const std::vector<Point>& line : mark.paths)
            for (std::size_t i = 1; i < line.size() && mark.label == "breaks"; ++i)
                if ((line[i - 1][0] < 1) != (line[i][0] < 1))
                    heights.push_back(
                        std::lerp(line[i - 1][1], line[i][1],
                                  (1 - line[i - 1][0]) / (line[i][0] - line[i - 1][0])));
    EXPECT_THAT(heights, ElementsAre(testing::DoubleNear(
                             0.1 * static_cast<double>(fight->steps_taken() - 1), 0.2)));
}

TEST(MoraleDiagram, ShowsWhatIsFeltAndWhoMustWait) {
    const auto fight = start_at(
        shooting_range(
            {"hit=0", "species.blue.morale={start_bold=true,suppression=0.5,memory=1e9,rally=50}"}),
        {{"red", {{10, 10}}}, {"blue", {{70, 10}}}});
    const Chart chart = run(*fight, 6).diagram("morale").at(0);
    EXPECT_EQ(chart.y.label, "enemies felt");
    const auto is_waiting = [](const Chart::Mark& mark) {
        return mark.label == "too soon to rally" && mark.paths[0] == std::vector<Point>{{1, 3, 0}};
    };
    EXPECT_THAT(chart.marks, Contains(testing::Truly(is_waiting)));
}

}  // namespace
}  // namespace throng::test
