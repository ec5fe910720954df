#include "support/estimate.h"
#include "support/scenes.h"

namespace throng::test {
namespace {

struct Outcomes {
    Estimate dead;
    Estimate breaks;  ///< an agent at the start
    Estimate lead;    ///< 1 where white ends ahead, −1 where black does
    double ties;
};

Outcomes fight(const Settings& settings, int seeds) {
    std::vector<double> dead;
    std::vector<double> breaks;
    std::vector<double> leads;
    for (int seed = 1; seed <= seeds; ++seed) {
        const auto simulation = start(changed(settings, {"seed=" + std::to_string(seed)}));
        const std::vector<Metric> metrics = run(*simulation, 300).metrics();
        const auto both = [&](const std::string& name, double sign = 1) {
            return find_metric(metrics, "white." + name).value_or(NAN) +
                   sign * find_metric(metrics, "black." + name).value_or(NAN);
        };
        dead.push_back(both("dead"));
        breaks.push_back(both("breaks") / (both("alive") + both("dead")));
        leads.push_back(std::clamp(both("alive", -1), -1.0, 1.0));
    }
    const Outcomes outcomes{estimate_of(dead), estimate_of(breaks), estimate_of(leads),
                            static_cast<double>(std::count(leads.begin(), leads.end(), 0)) / seeds};
    std::cout << "dead " << outcomes.dead.mean << " ± " << outcomes.dead.error << ", breaks "
              << outcomes.breaks.mean << " ± " << outcomes.breaks.error << ", white ahead "
              << (1 - outcomes.ties + outcomes.lead.mean) / 2 << ", black ahead "
              << (1 - outcomes.ties - outcomes.lead.mean) / 2 << '\n';
    return outcomes;
}

// The figures come from an independent all-pairs implementation, with 1,000 seeds a row or more.
class ReferenceBattle : public testing::TestWithParam<std::string> {
protected:
    static int seeds() { return GetParam() == "pairs" ? 300 : 100; }

    static Outcomes rout(Changes changes) {
        changes.insert(changes.end(), {"method=" + GetParam(), "cell=0.5"});
        return fight(built_in("rout", changes), seeds());
    }

    static void expect_figures(const Outcomes& outcomes, double dead, double breaks, double lead) {
        // Single runs are allowed a deviation of 20 dead, and of 1.5 times the breaks.
        const double root = std::sqrt(seeds());
        EXPECT_NEAR(outcomes.dead.mean, dead,
                    0.1 * dead + 3 * outcomes.dead.error_up_to(20 / root));
        EXPECT_NEAR(outcomes.breaks.mean, breaks,
                    0.2 * breaks + 3 * outcomes.breaks.error_up_to(1.5 * breaks / root));
        // Three binomial standard errors of the difference between the two samples.
        EXPECT_NEAR(outcomes.lead.mean, lead,
                    3 * std::sqrt((1 - lead * lead) * (1.0 / seeds() + 1.0 / 1000)));
    }
};

TEST_P(ReferenceBattle, Unchanged) {
    expect_figures(rout({}), 56.6, 3.8, 0);
}

TEST_P(ReferenceBattle, SixtyWhite) {
    expect_figures(rout({"white.count=60"}), 54.2, 1.7, 0.9);
}

TEST_P(ReferenceBattle, Cusp) {
    expect_figures(rout({"*.morale.surface=cusp", "*.morale.a={friend=0.5,enemy=-0.5}",
                         "*.morale.b={friend=0.1,enemy=0.1,constant=-0.4}"}),
                   54.3, 5.2, 0);
}

TEST_P(ReferenceBattle, WithoutHysteresisMoreBreak) {
    const Outcomes outcomes = rout({"*.morale.switch=1"});
    EXPECT_GT(outcomes.breaks.mean, 5.2 * 1.2);
    EXPECT_GT(outcomes.dead.mean, 40);
}

TEST_P(ReferenceBattle, WithWideHysteresisFewBreakOrDie) {
    const Outcomes outcomes = rout({"*.morale.switch=2"});
    EXPECT_LT(outcomes.breaks.mean, 0.3);
    EXPECT_LT(outcomes.dead.mean, 15);
    EXPECT_GT(outcomes.ties, 0.5);
}

INSTANTIATE_TEST_SUITE_P(By, ReferenceBattle, testing::Values("pairs", "grid"),
                         [](const auto& method) { return method.param; });

TEST(ReferenceFronts, OneHoldsAndTheOtherWearsDown) {
    EXPECT_LT(fight(built_in("front"), 10).dead.mean, 4);
    const Estimate dead = fight(built_in("attrition"), 60).dead;
    // The reference's 300 runs have a deviation of 55.
    EXPECT_NEAR(dead.mean, 73,
                3 * std::hypot(dead.error_up_to(55 / std::sqrt(60)), 55 / std::sqrt(300)));
}

TEST(ReferenceColors, SwappingThemFavorsNoSide) {
    const Changes swapped{"white.start.region=[[36,0],[44,64]]",
                          "black.start.region=[[20,0],[28,64]]"};
    const Estimate lead = fight(built_in("rout", swapped), 600).lead;
    EXPECT_NEAR(lead.mean, 0, 3 * lead.error);
}

TEST(Colors, SwappedOnTheSamePlacesGiveTheSameBattle) {
    const Frame first = start(built_in("rout"))->frame();
    std::array<std::vector<Point>, 2> sides;
    for (std::size_t side = 0; side < 2; ++side)
        for (std::size_t i = 0; i < 50; ++i) sides[side].push_back(position_of(first, i, side));
    for (const std::string method : {"pairs", "grid"}) {
        const Settings settings = built_in("rout", {"method=" + method, "cell=0.5"});
        const Frame one =
            run(*start_at(settings, {{"black", sides[0]}, {"white", sides[1]}}), 100).frame();
        const Frame other =
            run(*start_at(settings, {{"black", sides[1]}, {"white", sides[0]}}), 100).frame();
        EXPECT_GT(one.species[0].dead + one.species[1].dead, 0);
        EXPECT_EQ(one.species[0].positions, other.species[1].positions) << method;
        EXPECT_EQ(one.species[1].positions, other.species[0].positions) << method;
    }
}

}  // namespace
}  // namespace throng::test
