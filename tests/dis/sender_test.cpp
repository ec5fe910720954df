#include "dis/station.h"

namespace throng::test {
namespace {

using namespace dis;
using testing::HasSubstr;

std::uint32_t posture_in(const EntityState& state) {
    return state.appearance >> 16U & 15U;
}

Point local_of(const EntityState& state) {
    return test_ground().to_local(Spot::at(state.motion.location));
}

TEST(Sender, EachAgentIsAnEntityInMetersAndSeconds) {
    Station station({"meters_per_unit=20", "blue.entity_type='3:1:225:1:32:1:0'", "dis.site=5"});
    EXPECT_EQ(station.said().size(), 10);
    station.step();
    const std::vector<EntityState> states = station.said();
    ASSERT_EQ(states.size(), 10);
    const EntityState& state = states[3];
    EXPECT_EQ(state.id, (EntityId{5, 1, 4}));
    EXPECT_EQ(state.force, 1);
    EXPECT_EQ(state.type, (EntityType{3, 1, 225, 1, 32, 1, 0}));
    EXPECT_STREQ(state.marking.data(), "blue 3");
    EXPECT_EQ(posture_in(state), 3);
    EXPECT_LT(distance(local_of(state), times(position_of(station.played->frame(), 3), 20)), 1e-6);
    const Spot spot = Spot::at(state.motion.location);
    EXPECT_LT(distance(test_ground().to_local(spot, state.motion.velocity), {20, 0, 0}), 1e-3);
    EXPECT_GT(dot(Attitude::of(state.motion.orientation).forward, state.motion.velocity), 19.999);
}

TEST(Sender, AgentsStandOnTheTerrain) {
    Station station({"terrain.heights=slope", "blue.start.region=[[500, 0], [500, 100]]"});
    EXPECT_NEAR(Spot::at(station.said()[0].motion.location).height, 150, 1e-5);
}

TEST(Sender, ASteadyAgentSendsOnlyHeartbeats) {
    Station station;
    station.step(20);
    station.sent();
    station.step(500);
    EXPECT_EQ(station.said().size(), 10 * 10);

    station.gateway.beat(station.now() + 5);
    const std::vector<EntityState> between_steps = station.said();
    ASSERT_EQ(between_steps.size(), 10);
    EXPECT_NEAR(local_of(between_steps[0])[0], station.species(0).positions[0] + 5, 1e-3);
}

TEST(Sender, AListenerIsNeverOffByMoreThanTheThresholds) {
    std::vector<std::size_t> counts;
    for (const std::string threshold : {"0.1", "2"}) {
        Station station({"edges=wrap", "size=[30, 100]", "blue.speed=0.3", "blue.randomness=0.03",
                         "dis.angle_threshold=60", "dis.position_threshold=" + threshold});
        std::map<int, std::pair<Kinematics, double>> known;
        std::size_t count = 0;
        for (int step = 0; step < 300; ++step, station.step()) {
            for (const EntityState& state : station.said()) {
                known[state.id.entity - 1] = {state.motion, station.now()};
                EXPECT_LT(length(state.motion.velocity), 3.001) << "also across the seam";
                ++count;
            }
            const Frame frame = station.played->frame();
            for (const auto& [agent, last] : known) {
                const Estimate guess = Reckoner(last.first).after(station.now() - last.second);
                const Spot truth = test_ground().to_earth(position_of(frame, agent));
                ASSERT_LT(distance(guess.location, truth.location), std::stod(threshold) + 1e-4);
                ASSERT_GT(
                    dot(test_ground().to_local(truth, guess.forward), heading_of(frame, agent)),
                    0.4999);
            }
        }
        counts.push_back(count);
    }
    EXPECT_LT(counts[0], 3000 / 2);
    EXPECT_LT(counts[1], counts[0] / 2);
}

TEST(Sender, MoodShowsAsPostureAtOnce) {
    Station station({"blue.count=1"});
    station.step(20);
    EXPECT_EQ(posture_in(station.said().back()), 2);
    for (int number = 1; number < 9; ++number)
        station.hear(soldier(number, position_of(station.played->frame(), 0)));
    station.step(2);
    EXPECT_EQ(posture_in(station.said().at(0)), 6);
}

TEST(Sender, TheDeadLieDestroyedAndTheRemovedLeave) {
    Station station({"blue.count=2", "blue.speed=0"});
    station.sent();
    edit(*station.played, RemoveAgents{"blue", {0}});
    station.step();
    EXPECT_EQ(station.said().at(0).appearance & 0x800018U, 0x800000);
    edit(*station.played, RemoveAgents{"blue", {1}, true});
    station.step(1000);
    const std::vector<EntityState> corpse = station.said();
    ASSERT_EQ(corpse.size(), 1 + Sender::heartbeats_of_the_dead);
    EXPECT_EQ(corpse.front().id.entity, 2);
    EXPECT_EQ(corpse.front().appearance, 0x050018);
    EXPECT_EQ(corpse.back().appearance, 0x850018);

    edit(*station.played, ScatterAgents{"blue", 1});
    station.step();
    station.gateway.leave(station.now());
    const std::vector<EntityState> newcomer = station.said();
    ASSERT_EQ(newcomer.size(), 2);
    EXPECT_EQ(newcomer[0].id.entity, 3);
    EXPECT_EQ(newcomer[1].appearance & appearance::deactivated, appearance::deactivated);
}

TEST(Sender, AFrozenRunSaysSoAndStandsStill) {
    Station station;
    station.step(20);
    station.sent();
    station.gateway.publish(station.now(), true);
    const EntityState state = station.said().at(9);
    EXPECT_EQ(state.appearance & appearance::frozen, appearance::frozen);
    EXPECT_EQ(state.motion.velocity, Point{});
}

TEST(Sender, ManyAgentsTakeSeveralApplicationsThatAreAllOurs) {
    Station station({"blue.count=65535", "dis.application=7"});
    const std::vector<EntityState> states = station.said();
    EXPECT_EQ(states[65532].id, (EntityId{1, 7, 65533}));
    EXPECT_EQ(states[65533].id, (EntityId{1, 8, 1}));
    station.gateway.receive(bytes_of(states.back()), 0, true);
    station.hear(states.front());
    EXPECT_EQ(station.tally().own, 1);
    EXPECT_EQ(station.tally().same_ids, 1);
    EXPECT_THAT(refusal([] { Station({"blue.count=65534", "dis.application=65534"}); }),
                HasSubstr("ids for only 65533 agents"));
}

TEST(Sender, ABundleHoldsTheSamePdus) {
    const std::vector<std::string> single = Station({"dis.version=6"}).sent();
    const std::vector<std::string> bundles = Station({"dis.version=6", "dis.bundle=true"}).sent();
    ASSERT_EQ(bundles.size(), 2);
    EXPECT_EQ(bundles[0][0], 6);
    EXPECT_EQ(bundles[0].substr(std::size_t{8} * 144), single[8]);
    EXPECT_EQ(bundles[1], single[9]);
}

TEST(DisSetup, SidesAndApplicationsDifferWithoutBeingTold) {
    const auto first_of = [](const std::string& scenario, const std::string& remote) {
        return Station(built_in(scenario, {remote + ".source=dis"}), 0).said().at(0);
    };
    const EntityState black = first_of("front", "white");
    const EntityState white = first_of("front", "black");
    EXPECT_EQ(std::pair(black.force, black.id.application),
              (std::pair<std::uint8_t, std::uint16_t>(1, 1)));
    EXPECT_EQ(std::pair(white.force, white.id.application),
              (std::pair<std::uint8_t, std::uint16_t>(2, 101)));
    EXPECT_EQ(first_of("fish-school", "fish").force, 2);
    EXPECT_EQ(first_of("fish-school", "shark").type, (EntityType{3, 4}));
}

TEST(DisSetup, EachParameterChangesTheResult) {
    const auto outcome = [](const Settings& settings) {
        Station station(settings, 0);
        station.hear(soldier(1, {500, 50}));
        station.hear(soldier(2, {600, 50}, {1, 0}));
        station.hear(detonation_at({15, 50}));
        station.step(60);
        std::vector<std::string> seen = station.sent();
        seen.push_back(station.played->hash_text());
        seen.emplace_back(1, static_cast<char>(station.gateway.state_at(station.now())));
        return seen;
    };
    const std::map<std::string, Value> special{
        {"origin", Value::List{1, 2}}, {"version", 6},   {"wait_for", "start"},
        {"kill_radius", 30},           {"bundle", true}, {"max_entities", 0},
        {"position_threshold", 0.01},  {"timeout", 100}};
    const Settings base =
        scene(drill, {"blue.randomness=0.01", "dis.heartbeat=1", "dis.timeout=1"});
    int walked = 0;
    for (const Settings::Table& table : base.tables()) {
        if (table.path != "dis") continue;
        for (const auto& [path, parameter] : table.keys) {
            Settings settings = base;
            const auto found = special.find(parameter->name);
            settings.set(path, found == special.end() ? Value(2) : found->second, "test");
            EXPECT_NE(outcome(settings), outcome(base)) << path;
            ++walked;
        }
    }
    EXPECT_GE(walked, 13);
}

TEST(DisSetup, WrongValuesAreRefusedByName) {
    for (const auto& [change, message] : std::map<std::string, std::string>{
             {"dis.origin=[91, 0]", "dis.origin: expected a latitude within ±90"},
             {"dis.origin=[1]", "dis.origin: expected"},
             {"dis.version=5", "dis.version: expected"},
             {"meters_per_unit=1001", "the most for DIS is 1000 km"},
             {"blue.entity_type='3:1'", "entity_type: expected seven"},
             {"blue.entity_type='3:256:0:0:0:0:0'", "entity_type: expected seven"}}) {
        EXPECT_THAT(refusal([&, &set = change] { Station({set}); }), HasSubstr(message));
    }
}

}  // namespace
}  // namespace throng::test
