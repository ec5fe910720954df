#include "agents/random_scene.h"
#include "support/plain_geometry.h"
#include "throng/scenario/scenario_run.h"
#include "throng/simulation/outside_rule.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::unique_ptr<ScenarioRun> play(const Settings& settings, const ExecutionOptions& execution = {1},
                                  GivenInputs inputs = {}) {
    return ScenarioRun::start(settings, inputs, execution);
}

ScenarioRun& run_with(ScenarioRun& played, int steps, const std::vector<OutsideRule>& rules) {
    for (int i = 0; i < steps; ++i) played.step_with(rules);
    return played;
}

OutsideRule everyone_wishes(const std::string& species, double x, double y) {
    return {species, 0, {}, [=](const OutsideView& view) {
                std::vector<double> wishes;
                for (std::size_t i = 0; i < view.agents.ids.size(); ++i)
                    wishes.insert(wishes.end(), {x, y});
                return wishes;
            }};
}

std::vector<double> sum_of_offsets(const OutsideView& view) {
    const std::size_t axes = view.dimensions;
    std::vector<double> wishes(view.agents.positions.size());
    for (std::size_t i = 0; i < view.pairs.offsets.size(); ++i)
        wishes[view.pairs.agent[i / axes] * axes + i % axes] += 0.01 * view.pairs.offsets[i];
    return wishes;
}

/// The pairs of a view by trying all, from the arrays alone.
void check_pairs(const OutsideView& view, const Scenery& scenery, double range, bool hides) {
    const plain::Solids solids(scenery);
    std::size_t pair = 0;
    for (std::size_t i = 0; i < view.agents.ids.size(); ++i) {
        const Point here = point_in(view.agents.positions, i, view.dimensions);
        for (std::size_t j = 0; j < view.others.ids.size(); ++j) {
            const Point d =
                plain::offset(scenery, here, point_in(view.others.positions, j, view.dimensions));
            const bool is_self =
                view.others.ids[j] == view.agents.ids[i] &&
                view.others.species_names[view.others.species[j]] == view.agents.species_names[0];
            if (is_self || plain::norm(d) >= range || (hides && solids.is_crossed(here, d)))
                continue;
            RC_ASSERT(view.pairs.agent.at(pair) == i);
            RC_ASSERT(view.pairs.neighbor.at(pair) == j);
            const Point given = point_in(view.pairs.offsets, pair, view.dimensions);
            RC_ASSERT(plain::norm(plain::sum(given, d, -1)) < 1e-9);
            RC_ASSERT(std::abs(view.pairs.distances[pair++] - plain::norm(d)) < 1e-9);
        }
    }
    RC_ASSERT(view.pairs.agent.size() == pair);
}

TEST(OutsideRule, IsGivenTheAgentsByIdAndAllPairsInRange) {
    std::size_t pairs = 0;
    check_property(60, [&] {
        const RandomScene random;
        const auto played = play(random.settings, {whole(1, 2)}, random.inputs);
        const Frame frame = run_with(*played, 2, {}).frame();
        OutsideRule rule{frame.species[0].name, one_in(4) ? between(20, 90) : between(1, 12)};
        for (const SpeciesFrame& other : frame.species)
            if (one_in(2)) rule.with.insert(rule.with.begin(), other.name);
        rule.wishes = [&](const OutsideView& view) {
            const SpeciesFrame& own = frame.species[0];
            RC_ASSERT(view.step == 2);
            RC_ASSERT(view.agents.ids == own.ids);
            RC_ASSERT(view.agents.positions == own.positions);
            RC_ASSERT(
                std::equal(own.headings.begin(), own.headings.end(), view.agents.headings.begin()));
            check_pairs(view, frame.scenery, rule.range,
                        random.settings.get("obstacles.block_sight").flag());
            pairs += view.pairs.agent.size();
            return sum_of_offsets(view);
        };
        played->step_with({rule});
    });
    EXPECT_GT(pairs, 10000U);
}

TEST(OutsideRule, AddsToTheOtherWishesJustAsAFlowDoes) {
    const std::vector<std::pair<const char*, std::string>> cases = {{"fish-school", "fish"},
                                                                    {"rout", "white"}};
    for (const auto& [name, species] : cases) {
        const auto flowing =
            play(built_in(name, {"species." + species + ".flow.vector=[0.5,-0.25]"}));
        const auto wishing = play(built_in(name));
        run_with(*wishing, 60,
                 {everyone_wishes(species, 0.5, 0), everyone_wishes(species, 0, -0.25)});
        EXPECT_EQ(wishing->hash(), run_with(*flowing, 60, {}).hash()) << name;
        EXPECT_NE(wishing->hash(), run_with(*play(built_in(name)), 60, {}).hash()) << name;
    }
}

TEST(OutsideRule, GivesEachAgentItsOwnWish) {
    const auto played = play(scene("[species.a]\ncount = 500\nlatency = 0\nrandomness = 0"));
    const OutsideRule by_id{"a", 0, {}, [](const OutsideView& view) {
                                std::vector<double> wishes;
                                for (const double id : view.agents.ids)
                                    wishes.insert(wishes.end(), {std::cos(id), std::sin(id)});
                                return wishes;
                            }};
    edit(*played, RemoveAgents{"a", {3, 77}});
    const Frame frame = run_with(*played, 11, {by_id}).frame();
    for (std::size_t i = 0; i < 498; ++i)
        EXPECT_NEAR(heading_of(frame, i)[1], std::sin(frame.species[0].ids[i]), 1e-6);
}

TEST(OutsideRule, GivesOneHashOnAllThreadsAndAfterAResume) {
    const Settings settings = school({"fish.count=3000", "shark.count=9", "catch_range=1"});
    const std::vector<OutsideRule> rules{{"fish", 4, {"shark", "fish"}, sum_of_offsets}};
    const auto resumed =
        ScenarioRun::restore(run_with(*play(settings, {3}), 7, rules).snapshot(), {2});
    EXPECT_EQ(run_with(*resumed, 5, rules).hash(), run_with(*play(settings), 12, rules).hash());
}

TEST(OutsideRule, ThatFailsLeavesTheSimulationAsItWas) {
    const auto played = play(built_in("rout"), {.threads = 1, .memory_bytes = 1'000'000'000});
    const std::string before = run_with(*played, 3, {}).snapshot();
    const auto calling = [](const std::function<void()>& action) {
        return OutsideRule{"white", 0, {}, [=](const OutsideView& view) {
                               action();
                               return sum_of_offsets(view);
                           }};
    };
    const std::vector<std::pair<OutsideRule, const char*>> cases = {
        {everyone_wishes("white", 0, NAN), "at step 3: the wish in row 0 (id 0) holds nan"},
        {everyone_wishes("white", -HUGE_VAL, 0), "holds -inf"},
        {everyone_wishes("white", 1e30, 0), "at most 10^12"},
        {everyone_wishes("white", 40, 0), "half the world"},
        {everyone_wishes("wite", 0, 0), "did you mean 'white'"},
        {{"white", 0, {}, [](const OutsideView&) { return std::vector<double>(7); }},
         "expected 50 wishes of 2 numbers each"},
        {{"white", -1, {}, sum_of_offsets}, "expected a range"},
        {{"white", NAN, {}, sum_of_offsets}, "expected a range"},
        {{"white", 1, {"blak"}, sum_of_offsets}, "did you mean 'black'"},
        {{"white", 1, {"black", "black"}, sum_of_offsets}, "twice"},
        {calling([] { throw InputError("my own"); }), "my own"},
        {calling([&] { played->step(); }), "between steps"},
        {calling([&] { played->step_with({everyone_wishes("white", 0, 0)}); }), "between steps"},
        {calling([&] { edit(*played, RemoveAgents{"white", {1}}); }), "between steps"},
    };
    for (const auto& entry : cases) {
        EXPECT_THAT(
            refusal([&] { played->step_with({everyone_wishes("black", 1, 0), entry.first}); }),
            HasSubstr(entry.second));
        EXPECT_EQ(played->snapshot(), before) << entry.second;
    }
    EXPECT_EQ(run_with(*played, 5, {calling([&] { played->metrics(); })}).hash(),
              run_with(*play(built_in("rout")), 8, {}).hash());
}

TEST(OutsideRule, IsRefusedWithTooManyPairsOrAModelWithoutWishes) {
    const auto crowded =
        play(school({"fish.count=3000"}), {.threads = 2, .memory_bytes = 9'000'000});
    EXPECT_THAT(refusal([&] { crowded->step_with({{"fish", 200, {}, sum_of_offsets}}); }),
                AllOf(HasSubstr("pairs"), HasSubstr("smaller range")));
    EXPECT_THAT(refusal([] { play(built_in("bugs-1991"))->check_rule({"white"}); }),
                HasSubstr("has no wishes"));
}

}  // namespace
}  // namespace throng::test
