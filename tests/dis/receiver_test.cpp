#include <random>

#include "dis/station.h"

namespace throng::test {
namespace {

using namespace dis;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::size_t red = 1;

Point first_red(const Station& station) {
    return position_of(station.played->frame(), 0, red);
}

TEST(Receiver, AnEntityCoastsOnOneEditAndTimesOut) {
    Station station;
    station.hear(soldier(1, {500, 50}, {3, -2}));
    station.step(119);
    EXPECT_LT(distance(first_red(station), {500 + 35.7, 50 - 23.8}), 0.02);
    EXPECT_EQ(heading_of(station.played->frame(), 0, red), (Point{1, 0}));
    EXPECT_EQ(station.played->log().size(), 1);
    station.step(2);
    EXPECT_THAT(station.species(red).ids, IsEmpty());
    EXPECT_EQ(station.species(red).dead, 0);
    EXPECT_EQ(station.tally().timed_out, 1);
}

TEST(Receiver, AnEntityThatCirclesIsFollowedWithinATenthOfTheThreshold) {
    Station station;
    EntityState state = soldier(1, {500, 50});
    state.motion.reckoning = Reckoning::rpb;
    state.motion.velocity = {10, 0, 0};
    state.motion.angular_velocity = {0, 0, 0.5};  // to the right, which is south
    station.hear(state);
    for (int step = 1; step < 100; ++step) {
        station.step();
        const double angle = 0.05 * step;
        ASSERT_LT(
            distance(first_red(station), {500 + 20 * std::sin(angle), 30 + 20 * std::cos(angle)}),
            0.11);
    }
}

TEST(Receiver, TimestampsUndoDelaysAndOvertaking) {
    Station station;
    const double start = station.now();
    station.hear(soldier(1, {500, 50}, {10, 0}));
    station.step(12);
    station.hear(bytes_of(soldier(1, {510, 50}, {10, 0}), start + 1));
    station.hear(bytes_of(soldier(1, {400, 50}), start + 0.9));
    station.step();
    EXPECT_LT(distance(first_red(station), {513, 50}), 0.02);
    EXPECT_EQ(station.tally().out_of_order, 1);
    EXPECT_EQ(station.played->log().size(), 1);
}

TEST(Receiver, AppearanceGivesMoodDeathAndLeaving) {
    Station station;
    std::vector<EntityState> states;
    for (int number = 1; number <= 4; ++number)
        station.hear(states.emplace_back(soldier(number, {500, 50}, {5, 0})));
    station.step();
    states[0].appearance = 5U << 16U | appearance::frozen;
    states[1].appearance = appearance::destroyed;
    states[2].appearance = appearance::deactivated;
    states[3].appearance = 2U << 3U;  // wounded
    for (int round = 0; round < 2; ++round) {
        for (const EntityState& state : states) station.hear(update_of(state));
        station.step(20);
    }
    const SpeciesFrame species = station.species(red);
    EXPECT_THAT(species.ids, ElementsAre(0, 3));
    EXPECT_THAT(species.boldness, ElementsAre(0, 1));
    EXPECT_EQ(species.dead, 1);
    EXPECT_EQ(station.played->metric("red.breaks"), 1);
    EXPECT_LT(distance(first_red(station), {500, 50}), 1e-3);
}

TEST(Receiver, EntitiesAreMatchedByForceThenByType) {
    Station station({"species.tank={source='dis', force='opposing', entity_type='1:1:0:0:0:0:0'}",
                     "species.wanderer={source='dis', force='neutral'}"});
    const auto hear = [&](int number, std::uint8_t force, const EntityType& type) {
        EntityState state = soldier(number, {500, 50});
        state.force = force;
        state.type = type;
        station.hear(state);
    };
    const auto counts = [&] {
        station.step();
        return std::array{station.species(1).ids.size(), station.species(2).ids.size(),
                          station.species(3).ids.size()};
    };
    hear(1, 2, {3, 1});
    hear(2, 5, {1, 1});
    hear(3, 3, {1, 1});
    hear(4, 1, {3, 1});
    hear(5, 2, {2, 2});
    station.hear(bytes_of(soldier(6, {500, 50}), 0, 2));
    EXPECT_THAT(counts(), ElementsAre(1, 1, 1));
    EXPECT_EQ(station.tally().unmatched, 2);
    EXPECT_EQ(station.tally().other_exercise, 1);
    hear(1, 3, {3, 1});
    hear(2, 1, {1, 1});
    EXPECT_THAT(counts(), ElementsAre(0, 0, 2));
}

TEST(Receiver, ThoseOutsideTheWorldAreCountedAndMayComeIn) {
    Station station({"obstacles.discs=[[500, 50, 5]]"});
    station.hear(soldier(1, {500, 50, 3000}));
    station.hear(soldier(2, {-10, 50}, {10, 0}));
    station.hear(soldier(3, {995, 50}, {10, 0}));
    EntityState state = soldier(4, {500, 50});
    for (const double factor : {-1.0, 0.0, 1e300}) {
        state.motion.location = times(soldier(0, {500, 50}).motion.location, factor);
        ++state.id.entity;
        station.hear(state);
    }
    station.step();
    EXPECT_THAT(station.species(red).ids, ElementsAre(0, 1));
    EXPECT_EQ(station.tally().outside, 4);
    station.step(20);
    EXPECT_THAT(station.species(red).ids, ElementsAre(0, 2));
    EXPECT_EQ(station.tally().outside, 5);
}

TEST(Receiver, EntitiesBeyondTheCapAreDroppedUntilThereIsRoom) {
    Station station({"dis.max_entities=3", "dis.timeout=1", "dis.stationary_timeout=1"});
    for (int number = 1; number <= 5; ++number) station.hear(soldier(number, {500, 50}));
    station.step();
    EXPECT_EQ(station.species(red).ids.size(), 3);
    EXPECT_EQ(station.tally().over_limit, 2);
    station.step(20);
    station.hear(soldier(5, {500, 50}));
    station.step();
    EXPECT_THAT(station.species(red).ids, ElementsAre(3));
}

TEST(Receiver, ADetonationKillsOurAgentsWithinItsRadius) {
    Station station({"blue.count=0", "blue.speed=0", "dis.kill_radius=8", "meters_per_unit=2"});
    edit(*station.played, AddAgents{"blue", {{100, 50}, {103.9, 50}, {100, 45.9}}});
    station.hear(soldier(1, {200, 100}));
    station.hear(detonation_at({200, 92}, 6));
    station.step();
    station.sent();
    station.hear(detonation_at({200, 100}) + detonation_at({199, 101}));
    station.step();
    EXPECT_THAT(station.species(0).ids, ElementsAre(2));
    EXPECT_EQ(station.species(0).dead, 2);
    EXPECT_EQ(station.species(red).ids.size(), 1);
    EXPECT_EQ(station.said().at(1).appearance & appearance::destroyed, appearance::destroyed);
    EXPECT_EQ(replayed_hash(*station.played), station.played->hash());
}

TEST(Receiver, AnEntityThatStandsStillHasTheLongerHeartbeatOfVersion7) {
    Station station;
    station.hear(soldier(1, {500, 50}));
    std::string of_version_6 = bytes_of(soldier(2, {600, 50}), station.now());
    of_version_6[0] = 6;
    station.hear(of_version_6);
    station.step(1430);
    EXPECT_THAT(station.species(red).ids, ElementsAre(0));
    station.step(20);
    EXPECT_THAT(station.species(red).ids, IsEmpty());
}

TEST(Receiver, OnlyPeopleAndVehiclesJoinUnlessASpeciesAsksForMore) {
    Station station(
        {"species.smoke={source='dis', force='opposing', entity_type='4:0:0:0:0:0:0'}"});
    for (std::uint8_t kind = 1; kind <= 10; ++kind) {
        EntityState state = soldier(kind, {500, 50});
        state.type =
            kind < 10 ? EntityType{kind, 1} : EntityType{EntityType::platform, EntityType::air};
        station.hear(state);
    }
    station.step();
    EXPECT_EQ(station.species(red).ids.size(), 2);
    EXPECT_EQ(station.species(2).ids.size(), 1);
    EXPECT_EQ(station.tally().unmatched, 7);
}

TEST(Receiver, ABurstKillsOnlyIfItIsNearAndOfAKindThatDoes) {
    const auto kills = [](const std::string& pdu, const Changes& more = {}) {
        Changes changes{"blue.count=0", "blue.speed=0"};
        changes.insert(changes.end(), more.begin(), more.end());
        Station station(changes);
        edit(*station.played, AddAgents{"blue", {{100, 50}}});
        station.hear(pdu);
        station.step();
        return station.species(0).dead == 1;
    };
    constexpr char in_the_air = 5;
    EXPECT_TRUE(kills(detonation_at({100, 50, 8}, in_the_air)));
    EXPECT_FALSE(kills(detonation_at({100, 50, 3000}, in_the_air)));
    EXPECT_FALSE(kills(detonation_at({100, 50, 8}, in_the_air), {"heights=slope"}));
    EXPECT_TRUE(kills(detonation_at({100, 50, 108}, in_the_air), {"heights=slope"}));
    EXPECT_TRUE(kills(detonation_at({100, 50, 500})));  // on the sender's ground
    const std::string on_high_ground = bytes_of(soldier(1, {400, 50, 500}));
    EXPECT_TRUE(kills(on_high_ground + detonation_at({100, 50, 503}, 1)));
    EXPECT_FALSE(kills(on_high_ground + detonation_at({100, 50, 3000}, 1)));

    const auto with = [](std::size_t offset, const std::string& bytes) {
        return detonation_at({100, 50}).replace(offset, bytes.size(), bytes);
    };
    EXPECT_FALSE(kills(with(10, "\x10")));      // the status of an expendable
    EXPECT_FALSE(kills(with(72, "\x08")));      // and its kind
    EXPECT_FALSE(kills(with(80, "\x0b\xb8")));  // illumination
    EXPECT_FALSE(kills(with(80, "\x07\xda")));  // fog oil
    EXPECT_FALSE(kills(with(80, "\x0f\xa1")));  // blank
    EXPECT_TRUE(kills(with(80, "\x03\xe8")));   // high explosive
}

TEST(RunControl, OrdersAreObeyedAtTheirTimeAndAcknowledged) {
    using enum RunControl::State;
    Station station({"dis.wait_for=start"});
    station.sent();
    const auto state_after = [&](const std::string& order, double seconds = 0) {
        station.hear(order);
        return station.gateway.state_at(station.now() + seconds);
    };
    EXPECT_EQ(state_after(bytes_of(soldier(1, {}))), waiting);
    EXPECT_EQ(state_after(start_order({2, 65535, 0})), waiting);
    EXPECT_EQ(state_after(start_order({1, 1, 4})), waiting);
    EXPECT_EQ(state_after(start_order({1, 1, 0})), running);
    EXPECT_EQ(state_after(stop_order()), frozen);
    const std::vector<Acknowledge> answers = station.said<Acknowledge>();
    ASSERT_EQ(answers.size(), 3);
    EXPECT_FALSE(answers[0].complies);
    EXPECT_TRUE(answers[1].complies && answers[1].is_of_start && !answers[2].is_of_start);
    EXPECT_EQ(answers[2].receiver, manager);
    EXPECT_EQ(answers[2].request, 42);

    EXPECT_EQ(state_after(stop_order(2, 500'000)), frozen);  // 7 s ahead
    EXPECT_EQ(state_after(start_order(), 6.9), running);
    EXPECT_EQ(state_after(start_order(), 7), terminated);
    EXPECT_EQ(state_after(start_order(), 8), terminated);
}

TEST(Receiver, DamagedDatagramsNeverHarmARunOrItsLog) {
    std::mt19937 random(9);  // NOLINT(bugprone-random-generator-seed): the same in every run
    for (const Changes& world :
         {Changes{},
          {"shape=round", "size=[100, 100]"},
          {"edges=wrap", "size=[90, 90, 90]", "blue.start.region=[[0, 0, 0], [9, 9, 9]]"}}) {
        Station station(world);
        for (int round = 0; round < 3000; ++round) {
            EntityState state = soldier(1 + round % 20, {50, 50, 20}, {40, 5, 1});
            state.motion.reckoning = static_cast<Reckoning>(round % 10);
            std::string bytes = bytes_of(state, station.now()) + update_of(state) +
                                detonation_at({90, 90}) + stop_order();
            for (int flip = 0; flip < 6; ++flip)
                bytes[random() % bytes.size()] = static_cast<char>(random());
            station.hear(bytes.substr(0, random() % (2 * bytes.size())));
            if (round % 10 == 0) station.step();
        }
        EXPECT_GT(station.played->log().size(), 200);
        EXPECT_EQ(replayed_hash(*station.played), station.played->hash());
        EXPECT_EQ(ScenarioRun::restore(station.played->snapshot(), {1})->hash(),
                  station.played->hash());
    }
}

TEST(TwoPrograms, FightTheBattleThatOneWould) {
    Station black(built_in("dis-battle", {"white.source=dis"}), 0);
    Station white(built_in("dis-battle", {"black.source=dis"}), 0);
    const auto exchange = [&] {
        for (const std::string& datagram : black.sent()) white.hear(datagram);
        for (const std::string& datagram : white.sent()) black.hear(datagram);
    };
    constexpr int steps = 280;  // in the thick of it
    for (int step = 0; step < steps; ++step) {
        exchange();
        black.step();
        white.step();
    }
    exchange();
    black.heed();
    white.heed();
    EXPECT_GT(black.species(0).ids.size(), 30);
    EXPECT_EQ(black.tally().detonations + white.tally().detonations, 0);
    const auto alone = play(built_in("dis-battle"));
    const auto deaths = static_cast<double>(run(*alone, steps).frame().species[0].dead);
    EXPECT_GT(deaths, 30);
    EXPECT_NEAR(static_cast<double>(black.species(0).dead), deaths, deaths / 4);
    for (std::size_t side = 0; side < 2; ++side) {
        EXPECT_EQ(white.species(side).ids, black.species(side).ids);
        EXPECT_THAT(
            white.species(side).positions,
            testing::Pointwise(testing::DoubleNear(0.25 * 1.1), black.species(side).positions));
    }
    EXPECT_EQ(replayed_hash(*white.played), white.played->hash());
}

}  // namespace
}  // namespace throng::test
