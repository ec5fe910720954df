#include <numbers>

#include "agents/battle_judge.h"
#include "agents/golden_scenes.h"
#include "agents/judge.h"
#include "agents/random_battle.h"
#include "throng/simulation/explanation.h"

namespace throng::test {
namespace {

using Key = plain::Judge::Key;
using Told = std::map<Key, Explanation>;
using testing::ElementsAre;
using testing::FieldsAre;

double fact(const Explanation& told, const std::string& label) {
    for (const Explanation::Fact& one : told.facts)
        if (one.label == label) return one.value;
    throw std::out_of_range("no fact " + label);
}

bool dies(const Explanation& told) {
    return std::any_of(told.facts.begin(), told.facts.end(), [](const Explanation::Fact& one) {
        return one.label == "dies in the next step";
    });
}

/// The count of the living, if the agent is not among them.
std::size_t index_of(const Frame& frame, const Key& key) {
    const auto& ids = frame.species[key.first].ids;
    return std::find(ids.begin(), ids.end(), key.second) - ids.begin();
}

Key key_of(const Frame& frame, const Explanation::Neighbor& neighbor) {
    std::size_t species = 0;
    while (frame.species.at(species).name != neighbor.species) ++species;
    return {species, neighbor.id};
}

std::set<Key> keys_of(const Frame& frame, const Explanation::Pull& pull) {
    std::set<Key> keys;
    for (const Explanation::Neighbor& neighbor : pull.neighbors)
        keys.insert(key_of(frame, neighbor));
    return keys;
}

/// Of about `most` agents in each species.
Told explain_all(const Simulation& simulation, const Frame& frame, std::size_t most = 1000) {
    Told told;
    for (std::size_t species = 0; species < frame.species.size(); ++species) {
        const SpeciesFrame& living = frame.species[species];
        for (std::size_t i = 0; i < living.ids.size(); i += living.ids.size() / most + 1) {
            auto one = simulation.explain(living.name, living.ids[i]);
            if (!one) throw std::logic_error("a living agent is not explained");
            told.emplace(Key{species, living.ids[i]}, std::move(*one));
        }
    }
    return told;
}

ExecutionOptions any_target() {
    const std::vector<std::string> targets = simd_targets();
    return {1, targets[whole(0, 1000) % targets.size()]};
}

/// How often each rule had a vector, by "school in 3".
using Seen = std::map<std::string, int>;

void note(Seen& seen, const Frame& frame, const Explanation::Pull& pull) {
    const std::string kind = pull.rule.substr(0, pull.rule.find('.'));
    if (pull.vector != Point{}) ++seen[kind + " in " + std::to_string(frame.scenery.dimensions)];
}

void expect_often(Seen& seen, const std::vector<std::string>& rules) {
    for (const std::string& rule : rules)
        for (const char* ending : {" in 2", " in 3"})
            EXPECT_GT(seen[rule + ending], 100) << rule << ending;
}

void check_offsets(const Frame& frame, const Explanation& told, const Explanation::Pull& pull) {
    double last = 0;
    for (const Explanation::Neighbor& neighbor : pull.neighbors) {
        const Key key = key_of(frame, neighbor);
        const Point there = position_of(frame, index_of(frame, key), key.first);
        const Point offset = plain::offset(frame.scenery, told.position, there);
        RC_ASSERT(plain::distance(neighbor.offset, offset) < 1e-4);
        RC_ASSERT(plain::norm(offset) > last - 1e-4);
        last = plain::norm(offset);
    }
}

void check_pulls(const Settings& settings, const Frame& frame, const Key& key,
                 const Explanation& told, const plain::Judge::Verdict& verdict, Seen& seen) {
    RC_ASSERT(told.pulls.size() == verdict.pulls.size());
    Point wish{};
    for (const Explanation::Pull& pull : told.pulls) {
        const plain::Judge::Pull& judged = verdict.pulls.at(pull.rule);
        RC_ASSERT(plain::distance(pull.vector, judged.vector) < 1e-4);
        RC_ASSERT(keys_of(frame, pull) == judged.heeded);
        RC_ASSERT(pull.neighbor_count == judged.heeded.size());
        check_offsets(frame, told, pull);
        wish = plain::sum(wish, judged.vector);
        note(seen, frame, pull);
        if (pull.rule != "school") continue;
        const Value& picks =
            settings.get("species." + frame.species[key.first].name + ".school.accounted_fish");
        if (!picks.is_whole()) continue;
        RC_ASSERT(pull.neighbor_count == std::min<std::size_t>(picks.whole(), judged.choices));
        if (pull.neighbor_count < judged.choices) ++seen["picks"];
    }
    RC_ASSERT(plain::distance(told.wish, wish) < 1e-4);
}

plain::Judge::Picks picks_in(const Frame& frame, const Told& all) {
    plain::Judge::Picks picks;
    for (const auto& [key, told] : all)
        for (const Explanation::Pull& pull : told.pulls)
            if (pull.rule == "school") picks[key] = keys_of(frame, pull);
    return picks;
}

// The judge is told whom each fish is said to pick. Only the true picks lead to the true heading.
TEST(Explain, AgreesWithTheJudgeOnVectorsAndNeighbors) {
    Seen seen;
    check_property(100, [&] {
        RandomScene random;
        random.add_chance();
        const Settings settings = changed(random.settings, {"*.randomness=0"});
        RC_LOG() << write_scenario(settings);
        const auto simulation = start(settings, any_target(), random.inputs);
        plain::Judge judge(settings, simulation->frame().scenery);
        for (int step = 0; step < 4; ++step) {
            const Frame frame = simulation->frame();
            const Told all = explain_all(*simulation, frame);
            const auto ruling = judge.rule_on(frame, picks_in(frame, all));
            const Frame after = run(*simulation, 1).frame();
            for (const auto& [key, told] : all) {
                const auto& verdict = ruling.verdicts.at(key);
                if (verdict.is_doubtful) continue;
                check_pulls(settings, frame, key, told, verdict, seen);
                if (ruling.caught.contains(key)) continue;
                RC_ASSERT(plain::distance(heading_of(after, index_of(after, key), key.first),
                                          verdict.heading) < verdict.tolerance);
            }
        }
    });
    expect_often(seen, {"school", "vicsek", "couzin", "boids", "pair", "flee", "chase", "avoid"});
    EXPECT_GT(seen["picks"], 1000);
}

void check_morale(const Frame& frame, const Key& key, const Explanation& told,
                  const plain::BattleJudge::Verdict& verdict) {
    RC_ASSERT(told.morale.has_value() == !frame.species[key.first].boldness.empty());
    if (!told.morale) return;
    const Point felt{fact(told, "friends sensed"), fact(told, "enemies sensed"), 0};
    RC_ASSERT(plain::distance(felt, {verdict.friends, verdict.enemies, 0}) < 1e-4);
    RC_ASSERT(std::count(told.morale->points.begin(), told.morale->points.end(), felt) == 1);
    RC_ASSERT(fact(told, "boldness") == frame.species[key.first].boldness[index_of(frame, key)]);
    RC_ASSERT(dies(told) == verdict.dies);
    if (!verdict.dies) RC_ASSERT(fact(told, "next boldness") == verdict.boldness);
}

TEST(Explain, AgreesWithTheBattleJudgeOnVectorsAndMorale) {
    Seen seen;
    check_property(50, [&] {
        const RandomBattle random;
        RC_LOG() << write_scenario(random.settings);
        const auto simulation = start(random.settings, any_target());
        const Frame frame = run(*simulation, whole(0, 3)).frame();
        const plain::BattleJudge judge(random.settings, frame);
        for (const auto& [key, told] : explain_all(*simulation, frame)) {
            auto verdict = judge.rule_on(key.first, index_of(frame, key));
            if (verdict.is_doubtful) continue;
            check_morale(frame, key, told, verdict);
            if (told.morale) verdict.pulls["morale"] = {};
            for (const Explanation::Pull& pull : told.pulls) {
                RC_ASSERT(plain::distance(pull.vector, verdict.pulls.at(pull.rule)) <
                          verdict.tolerance);
                verdict.pulls.erase(pull.rule);
                check_offsets(frame, told, pull);
                note(seen, frame, pull);
            }
            // A rule with no species to sense is not run.
            for (const auto& left : verdict.pulls) RC_ASSERT(left.second == Point{});
        }
    });
    expect_often(seen, {"climb", "follow", "goal", "flow"});
}

/// Whether the step from `before` to `after` is the one that was foretold, for those who live.
bool came_true(const Told& all, const Frame& before, const Frame& after) {
    bool is_true = true;
    for (const auto& [key, told] : all) {
        const std::size_t was = index_of(before, key);
        const std::size_t i = index_of(after, key);
        const SpeciesFrame& species = after.species[key.first];
        is_true = is_true && told.position == position_of(before, was, key.first) &&
                  told.heading == heading_of(before, was, key.first);
        if (i == species.ids.size()) continue;
        if (dies(told)) return false;
        const Point moved =
            plain::offset(after.scenery, told.position, position_of(after, i, key.first));
        const double chord = 2 * std::sin(fact(told, "next turn") * std::numbers::pi / 360);
        const bool is_body = std::ranges::any_of(told.facts, [](const Explanation::Fact& one) {
            return one.label == "next speed, if all others stood";
        });
        const double counts = 1e-9 * plain::norm(after.scenery.size);
        is_true =
            is_true &&
            std::abs(plain::distance(told.heading, heading_of(after, i, key.first)) - chord) <
                2e-4 &&
            (is_body || std::abs(plain::norm(moved) - fact(told, "next speed")) < 2e-4 + counts) &&
            (!told.morale || fact(told, "next boldness") == species.boldness[i]);
    }
    return is_true;
}

void edit_at_random(const Frame& frame, Simulation& one, Simulation& other) {
    const SpeciesFrame& species = frame.species[whole(0, 1000) % frame.species.size()];
    const std::string table = "species." + species.name;
    std::vector<Change> changes{SetParameter{table + ".count", whole(0, 60)},
                                SetParameter{"fields.update_every", whole(1, 3)}};
    if (one.settings().has_table(table + ".school"))
        changes.emplace_back(
            SetParameter{table + ".school.update_neighborhood_every", whole(1, 4)});
    if (species.ids.size() > 1) {
        const std::size_t index = &species - frame.species.data();
        changes.emplace_back(RemoveAgents{species.name, {species.ids[0]}});
        const MoveAgents move{species.name, {species.ids[0]}, {position_of(frame, 1, index)}};
        if (one.settings().get("world.edges") == Value("wrap")) changes.emplace_back(move);
    }
    const Change& change = changes[whole(0, 1000) % changes.size()];
    for (Simulation* simulation : {&one, &other}) edit(*simulation, change);
}

/// Against a twin that is never asked. An edit may come after an explanation, and before another.
void check_run(const Settings& settings, const GivenInputs& inputs) {
    RC_LOG() << write_scenario(settings);
    const auto asked = start(settings, any_target(), inputs);
    const auto twin = start(settings, {1}, inputs);
    for (int step = 0; step < 8; ++step) {
        Frame frame = asked->frame();
        Told told = explain_all(*asked, frame, 5);
        RC_ASSERT(asked->hash() == twin->hash());
        RC_ASSERT(saved(*asked) == saved(*twin));
        if (one_in(3)) {
            edit_at_random(frame, *asked, *twin);
            frame = asked->frame();
            told = one_in(2) ? explain_all(*asked, frame, 5) : Told{};
        }
        twin->step();
        RC_ASSERT(came_true(told, frame, run(*asked, 1).frame()));
        RC_ASSERT(asked->hash() == twin->hash());
    }
}

TEST(Explain, ForetellsTheStepOfRandomSchoolsAndLeavesTheRunAlone) {
    check_property(60, [] {
        RandomScene random;
        random.add_chance();
        check_run(random.settings, random.inputs);
    });
}

TEST(Explain, ForetellsTheStepOfRandomBattlesAndLeavesTheRunAlone) {
    check_property(60, [] {
        RandomBattle random;
        random.add_the_rest();
        check_run(random.settings, random.inputs);
    });
}

TEST(SlowExplain, ForetellsTheGoldenScenesAndKeepsTheirHashes) {
    for (const GoldenScene& scene : golden_scenes()) {
        const auto simulation = start(scene.settings(), {2});
        for (int step = 0; step < golden_steps; ++step) {
            const Frame frame = simulation->frame();
            const Told told = explain_all(*simulation, frame, 2);
            ASSERT_TRUE(came_true(told, frame, run(*simulation, 1).frame())) << scene << step;
        }
        EXPECT_EQ(simulation->hash(), scene.hash) << scene;
    }
}

Explanation first_of(const Simulation& simulation, const std::string& species) {
    return simulation.explain(species, 0).value_or(Explanation{});
}

TEST(Explain, TakesZonesFromTheDeclaredDistancesAndTheAgentsOwnValues) {
    const auto fish = start(
        built_in("fish-school", {"dist_parallel={low=15,high=20}", "school.field_of_view=300"}));
    const double own = fish->frame().species[0].own_values.at(0).values[0];
    const Explanation told = first_of(*fish, "fish");
    EXPECT_THAT(told.pulls.at(0).zones, ElementsAre(FieldsAre("dist_repulsive", 2, 300),
                                                    FieldsAre("sensory_range", 14, 300),
                                                    FieldsAre("dist_parallel", own, 300)));
    EXPECT_EQ(fact(told, "own school.dist_parallel"), own);
    EXPECT_THAT(told.pulls.at(2).zones, ElementsAre(FieldsAre("range", 4, 360)));
    // The shark's catch_range is 0.
    EXPECT_THAT(first_of(*fish, "shark").pulls.at(1).zones,
                ElementsAre(FieldsAre("range", 25, 360)));

    EXPECT_THAT(first_of(*start(built_in("couzin")), "fish").pulls.at(0).zones,
                ElementsAre(FieldsAre("repulsion", 1, 360), FieldsAre("orientation", 2, 270),
                            FieldsAre("attraction", 14, 270)));
    EXPECT_THAT(first_of(*start(built_in("rout")), "white").pulls.at(1).zones,
                ElementsAre(FieldsAre("well", 1, 360), FieldsAre("width", 4, 360)));
    EXPECT_THAT(first_of(*start(built_in("rout")), "white").pulls.back().zones,
                ElementsAre(FieldsAre("width", 2, 360)));
}

TEST(Explain, ListsOnlyTheNearestOfVeryManyNeighbors) {
    const auto flock = start(built_in("vicsek", {"particle.count=900", "range=9"}));
    const Explanation::Pull pull = first_of(*flock, "particle").pulls.at(0);
    EXPECT_EQ(pull.neighbor_count, 899);
    ASSERT_EQ(pull.neighbors.size(), Explanation::max_neighbors);
    // A circle with 500 of 900 in a square of side 5 has a radius of 2.1; the corners are at 3.5.
    EXPECT_NEAR(plain::norm(pull.neighbors.back().offset), 2.1, 0.15);
}

TEST(Explain, PutsAnAgentOnItsDotInTheMoraleDiagram) {
    const auto battle = start(built_in("rout"));
    const Frame frame = run(*battle, 15).frame();
    const std::vector<Chart> charts = battle->diagram("morale");
    for (const auto& [key, told] : explain_all(*battle, frame)) {
        const Explanation::Place place = told.morale.value_or(Explanation::Place{});
        ASSERT_EQ(place.diagram, "morale");
        ASSERT_EQ(place.points.size(), charts.size());
        EXPECT_FALSE(place.points[1 - key.first]);
        const char* label = fact(told, "boldness") > 0.5 ? "bold agents" : "timid agents";
        const auto& marks = charts[key.first].marks;
        const auto dots = std::find_if(marks.begin(), marks.end(), [&](const Chart::Mark& mark) {
            return mark.label == label;
        });
        ASSERT_NE(dots, marks.end());
        EXPECT_THAT(dots->paths.at(0), testing::Contains(place.points[key.first]));
    }
}

TEST(Explain, LeavesAFlowThatCarriesOutOfTheWish) {
    const auto flock =
        start(built_in("boids", {"bird.count=1", "species.bird.flow={vector=[3,4],carries=true}"}));
    const Explanation told = first_of(*flock, "bird");
    EXPECT_EQ(told.pulls.at(1).vector, (Point{3, 4, 0}));
    EXPECT_EQ(told.wish, Point{});
    EXPECT_EQ(fact(told, "carried by the flow"), 5);
}

TEST(Explain, GivesNothingForAnAgentThatIsNotThere) {
    const auto fish = start(built_in("fish-school"));
    edit(*fish, RemoveAgents{"shark", {1}});
    EXPECT_TRUE(fish->explain("shark", 2));
    EXPECT_FALSE(fish->explain("shark", 1));
    EXPECT_FALSE(fish->explain("shark", 3));
    EXPECT_FALSE(fish->explain("whale", 0));
}

}  // namespace
}  // namespace throng::test
