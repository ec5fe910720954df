#include <algorithm>
#include <cmath>

#include "agents/grazing.h"
#include "support/scenes.h"
#include "throng/agents/agents.h"
#include "throng/simulation/explanation.h"

namespace throng::test {
namespace {

void finish_grazing(const RuleSource& source, Grazing& rule, BoundRule& bound) {
    constexpr auto shown = StateVariable::Shown::everywhere;
    rule.energy = source.state.add(
        {.name = "energy",
         .unit = "meals",
         .first = [](const Place& place, bool,
                     int) { return bits_of(static_cast<float>(place[0] >> 28U) + 1); },
         .shown = shown});
    rule.leader = source.state.add({.name = "leader", .shown = shown});
    rule.fastest = source.state.add({.name = "fastest", .shown = shown, .is_inherited = false});
    rule.births = source.state.add_total("births");
    rule.their_energy = bound.sense("energy");
    rule.their_speed = bound.sense("speed");
    rule.losses = source.accumulators.add({"losses"});
    rule.claim = source.accumulators.add({"claim", Accumulator::Kind::least});
    rule.die = source.accumulators.add(Accumulator::die());
    rule.spawn = source.accumulators.add(Accumulator::spawn());
    bound.settle = steer_with(settle_grazing, rule);
}

const ModelType& grazing_model() {
    static const RuleCatalog rules{
        declare_rule<Grazing>("graze", "", steer_grazing,
                              {{&Grazing::weight, weight_parameter(1)},
                               {&Grazing::range, range_parameter("range", 3, "")},
                               {&Grazing::birth_at, factor_parameter("birth_at", 14, "")},
                               {{}, with_parameter()}},
                              finish_grazing)};
    static const ModelType model = agents_model(rules);
    return model;
}

Settings pasture(const Changes& changes = {}) {
    return changed(changed(Settings(grazing_model().schema, "pasture"),
                           {"world.size=[40,30]", "species.cow={count=150, speed=0.5, graze={}}",
                            "species.goat={count=90, speed={low=0.2, high=1}, graze={}}",
                            "*.graze.with=[cow, goat]"}),
                   changes);
}

std::unique_ptr<Simulation> graze(const Settings& settings,
                                  const ExecutionOptions& execution = {1}) {
    GivenInputs inputs;
    return grazing_model().start(settings, inputs, execution);
}

struct Grazer {
    std::size_t species;
    std::uint32_t id;
    Point position;
    float speed;
    float energy;
    float leader;
    float fastest;
};

/// By species and then by id.
std::vector<Grazer> grazers_in(const Frame& frame) {
    std::vector<Grazer> all;
    for (std::size_t index = 0; index < frame.species.size(); ++index) {
        const SpeciesFrame& species = frame.species[index];
        const auto value = [&](const std::string& name, std::size_t i) {
            for (const OwnValues& own : species.own_values)
                if (own.name == name) return own.values[i];
            return NAN;
        };
        for (std::size_t i = 0; i < species.ids.size(); ++i) {
            all.push_back({index, species.ids[i], position_of(frame, i, index), species.speeds[i],
                           value("energy", i), value("leader", i), value("fastest", i)});
        }
    }
    return all;
}

/// The rule by all pairs. Positions and speeds stay as they were.
std::vector<Grazer> after_a_step(const std::vector<Grazer>& all,
                                 std::array<std::uint32_t, 2>& next_id) {
    std::vector<Grazer> after;
    std::vector<Grazer> children;
    for (const Grazer& one : all) {
        Grazer next = one;
        next.leader = -1;
        next.fastest = 0;
        for (const Grazer& other : all) {
            const double distance =
                std::hypot(std::remainder(other.position[0] - one.position[0], 40),
                           std::remainder(other.position[1] - one.position[1], 30));
            if (&other == &one || distance >= 3) continue;
            if (other.energy != one.energy) next.energy += other.energy > one.energy ? 1 : -1;
            const auto id = static_cast<float>(other.id);
            next.leader = next.leader < 0 ? id : std::min(next.leader, id);
            next.fastest = std::max(next.fastest, other.speed);
        }
        if (next.energy >= 14) {
            next.energy /= 2;
            children.push_back(
                {one.species, next_id.at(one.species)++, {}, 0, next.energy, next.leader, 0});
        }
        if (next.energy > 0) after.push_back(next);
    }
    after.insert(after.end(), children.begin(), children.end());
    std::stable_sort(after.begin(), after.end(),
                     [](const Grazer& a, const Grazer& b) { return a.species < b.species; });
    return after;
}

TEST(DeclaredState, NeighborsAccumulatorsDeathsAndBirthsMatchAllPairs) {
    const auto simulation = graze(pasture(), {3});
    std::array<std::uint32_t, 2> next_id{150, 90};
    for (int step = 0; step < 12; ++step) {
        const std::vector<Grazer> expected = after_a_step(grazers_in(simulation->frame()), next_id);
        const std::vector<Grazer> found = grazers_in(run(*simulation, 1).frame());
        ASSERT_EQ(found.size(), expected.size()) << step;
        const auto state = [](const Grazer& one) {
            return std::tuple(one.species, one.id, one.energy, one.leader, one.fastest);
        };
        for (std::size_t i = 0; i < found.size(); ++i)
            ASSERT_EQ(state(found[i]), state(expected[i])) << step;
    }
    EXPECT_GT(next_id[0], 170);
    EXPECT_GT(metric(*simulation, "goat.dead"), 5);
}

TEST(DeclaredState, HasOneHashOnAnyMachineAndAfterACheckpoint) {
    const std::uint64_t hash = run(*graze(pasture()), 20).hash();
    for (const std::string& simd : simd_targets()) {
        const std::string bytes = saved(run(*graze(pasture(), {2, simd}), 7));
        EXPECT_THAT(bytes, testing::HasSubstr("energy"));
        ByteReader reader(bytes);
        EXPECT_EQ(run(*grazing_model().load(pasture(), reader, {5, simd}), 13).hash(), hash)
            << simd;
    }
}

TEST(DeclaredState, ShowsAsAMetricAndInTheInspector) {
    const auto simulation = graze(pasture({"goat.count=0"}));
    const std::vector<Grazer> cows = grazers_in(run(*simulation, 2).frame());
    double sum = 0;
    for (const Grazer& cow : cows) sum += cow.energy;
    EXPECT_NEAR(metric(*simulation, "cow.energy"), sum / static_cast<double>(cows.size()), 1e-5);
    const std::uint64_t hash = simulation->hash();
    EXPECT_THAT(simulation->explain("cow", cows[0].id).value_or(Explanation()).facts,
                testing::Contains(testing::FieldsAre("energy", cows[0].energy, "meals")));
    EXPECT_EQ(simulation->hash(), hash);
}

TEST(DeclaredState, WhatCannotBeHadIsRefused) {
    EXPECT_THAT(refusal([] { graze(pasture({"species.ant.count=1", "cow.graze.with=[ant]"})); }),
                testing::HasSubstr("ant has no energy"));
    const auto simulation = graze(pasture({"*.birth_at=-1e6", "*.range=1e-4"}),
                                  {.threads = 1, .memory_bytes = 1'000'000});
    EXPECT_THAT(refusal([&] { run(*simulation, 20); }), testing::HasSubstr("children of"));
    EXPECT_GT(metric(*simulation, "cow.alive"), 1000);
}

}  // namespace
}  // namespace throng::test
