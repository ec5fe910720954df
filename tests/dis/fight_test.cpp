#include <numeric>
#include <set>

#include "dis/station.h"

namespace throng::test {
namespace {

using namespace dis;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

/// Two forces that stand still within range, and within `kill_radius`, of each other.
constexpr const char* firefight = R"(
world = { size = [100, 100], edges = "walls", seconds_per_step = 0.1 }
dis.origin = [48, 11]

[species.blue]
count = 4
enemies = ["red"]
speed = 0
start.region = [[40, 40], [42, 42]]
fire = { range = 50, hit = 1, rate = 0 }

[species.red]
count = 4
enemies = ["blue"]
speed = 0
start.region = [[44, 40], [46, 42]]
fire = { range = 50, hit = 1, rate = 0 }
)";

std::vector<float> own(const SpeciesFrame& species, const std::string& name) {
    for (const OwnValues& one : species.own_values)
        if (one.name == name) return one.values;
    return {};
}

template <class Body>
std::vector<Body> only(const std::vector<std::string>& datagrams) {
    std::vector<Body> bodies;
    for (std::string_view datagram : datagrams) {
        const Pdu pdu = take_pdu(datagram);
        if (const auto* body = std::get_if<Body>(&pdu.body)) bodies.push_back(*body);
    }
    return bodies;
}

/// Each side's program, on a broadcast network that delivers everything twice.
struct Exercise {
    explicit Exercise(const Changes& changes, const char* text = firefight)
        : west(changed(scene(text, changes), {"red.source=dis"}), 0),
          east(changed(scene(text, changes), {"blue.source=dis"}), 0) {
        step();
    }

    void step(int steps = 1) {
        for (int i = 0; i < steps; ++i) {
            for (Station* from : {&west, &east}) {
                for (const std::string& datagram : from->sent()) {
                    wire.push_back(datagram);
                    from->gateway.receive(datagram, from->now(), true);
                    for (int copy = 0; copy < 2; ++copy)
                        (from == &west ? east : west).hear(datagram);
                }
            }
            west.step();
            east.step();
        }
    }

    void expect_replays() const {
        EXPECT_EQ(replayed_hash(*west.played), west.played->hash());
        EXPECT_EQ(replayed_hash(*east.played), east.played->hash());
    }

    Station west;  ///< owns blue, the species 0
    Station east;  ///< owns red, the species 1
    std::vector<std::string> wire;
};

TEST(Fight, AConditionOnTheOtherSideWaitsUntilItHasCome) {
    Exercise both({"blue.fire.rate=1", "sets.foes=['red']", "metrics.left='red.alive'",
                   "events.one.when='red.alive == 0'", "events.all.when='foes.alive == 0'",
                   "events.own.when='left == 0'", "events.ours.when='blue.alive == 4'"});
    both.step(20);
    std::map<std::string, std::int64_t> fired;
    for (const EventResult& event : both.west.played->event_results())
        fired[event.name] = event.step.value_or(-1);
    EXPECT_EQ(fired["ours"], 1);
    EXPECT_GT(fired["one"], 2);
    EXPECT_EQ(fired["all"], fired["one"]);
    EXPECT_EQ(fired["own"], fired["one"]);
    both.expect_replays();
}

TEST(Fight, EachHitWoundsItsTargetOnceAndNobodyElse) {
    Exercise both(
        {"blue.count=1", "blue.fire.rate=1", "blue.fire.ammunition=2", "red.hits_to_kill=3"});
    both.step(6);
    const std::vector<dis::Fire> fires = only<dis::Fire>(both.wire);
    const std::vector<Detonation> hits = only<Detonation>(both.wire);
    ASSERT_EQ(fires.size(), 2);
    ASSERT_EQ(hits.size(), 2);
    const SpeciesFrame reds = both.east.species(1);
    ASSERT_EQ(reds.ids.size(), 4);
    const Frame frame = both.east.played->frame();
    const Point shooter = position_of(both.west.played->frame(), 0);
    std::size_t nearest = 0;
    for (std::size_t i = 1; i < 4; ++i) {
        if (distance(position_of(frame, i, 1), shooter) <
            distance(position_of(frame, nearest, 1), shooter))
            nearest = i;
    }
    std::vector<float> wounds(4);
    wounds[nearest] = 2;
    EXPECT_EQ(own(reds, "wounds"), wounds);
    EXPECT_NEAR(own(reds, "suppression")[nearest], 1.9, 0.1);

    const Point target = position_of(frame, nearest, 1);
    for (std::uint16_t i = 0; i < 2; ++i) {
        EXPECT_EQ(fires[i].shooter, (EntityId{1, 1, 1}));
        EXPECT_EQ(fires[i].target, (EntityId{1, 101, static_cast<std::uint16_t>(nearest + 1)}));
        EXPECT_EQ(fires[i].event, (EntityId{1, 1, static_cast<std::uint16_t>(i + 1)}));
        EXPECT_EQ(std::tuple(hits[i].shooter, hits[i].target, hits[i].event),
                  std::tuple(fires[i].shooter, fires[i].target, fires[i].event));
        EXPECT_LT(distance(fires[i].location, test_ground().to_earth(shooter).location), 1e-3);
        EXPECT_LT(distance(hits[i].location, test_ground().to_earth(target).location), 0.1);
        EXPECT_NEAR(fires[i].range, distance(shooter, target), 0.1);
    }
    EXPECT_EQ(both.east.tally().hits, 2);
    EXPECT_EQ(both.east.tally().repeated, 2);
    EXPECT_EQ(both.west.tally().detonations, 0);
    EXPECT_EQ(both.west.species(0).dead, 0);
    both.expect_replays();
}

TEST(Fight, TwoProgramsKillEachOthersAgentsAndAgreeOnTheDead) {
    Exercise both({"blue.count=40", "red.count=30", "blue.fire.rate=1", "red.fire.rate=1",
                   "blue.fire.hit=0.02", "red.fire.hit=0.02", "blue.fire.target=random",
                   "red.fire.target=random", "blue.fire.ammunition=20", "red.fire.ammunition=20"});
    both.step(30);
    std::array<std::set<std::uint16_t>, 2> struck;
    for (const Detonation& shot : only<Detonation>(both.wire)) {
        EXPECT_NE(shot.shooter.entity, EntityId::none);
        EXPECT_NE(shot.shooter.application, shot.target.application);
        if (shot.result == 1) struck.at(shot.target.application / 100).insert(shot.target.entity);
    }
    EXPECT_EQ(only<dis::Fire>(both.wire).size(),
              metric(*both.west.played, "blue.shots") + metric(*both.east.played, "red.shots"));
    for (std::size_t side = 0; side < 2; ++side) {
        EXPECT_GT(struck[side].size(), 3);
        EXPECT_EQ(both.west.species(side).dead, struck[side].size());
        EXPECT_EQ(both.east.species(side).dead, struck[side].size());
        EXPECT_EQ(both.west.species(side).ids, both.east.species(side).ids);
    }
    both.expect_replays();
}

TEST(Fight, AreaFireIsOneFireThatSuppressesAll) {
    Exercise both({"blue.count=1", "blue.fire.rate=1", "blue.fire.ammunition=1", "blue.fire.hit=0",
                   "blue.fire.target=area"});
    both.step(2);
    const std::vector<dis::Fire> fires = only<dis::Fire>(both.wire);
    ASSERT_EQ(fires.size(), 1);
    EXPECT_EQ(fires[0].target, EntityId{});
    EXPECT_THAT(only<Detonation>(both.wire), Each(testing::Field(&Warfare::event, fires[0].event)));
    EXPECT_THAT(own(both.east.species(1), "suppression"), ElementsAre(1, 1, 1, 1));
    EXPECT_THAT(own(both.east.species(1), "wounds"), ElementsAre(0, 0, 0, 0));
}

TEST(Fight, ThoseWhoDieInAStepKeepTheirIdsAndAFrozenRunRepeatsNoShot) {
    Station both(
        scene(firefight,
              {"blue.count=1", "red.count=1", "blue.fire.rate=1", "red.fire.rate=1", "edges=wrap",
               "blue.start.region=[[1,9],[1,9]]", "red.start.region=[[99,9],[99,9]]"}),
        0);
    both.step();
    both.gateway.publish(both.now(), true);
    both.heed();
    both.gateway.publish(both.now() + 1, true);
    EXPECT_EQ(both.species(0).dead + both.species(1).dead, 2);
    const std::vector<Detonation> hits = only<Detonation>(both.sent());
    ASSERT_EQ(hits.size(), 2);
    EXPECT_EQ(std::pair(hits[0].shooter.entity, hits[0].target.entity),
              (std::pair<std::uint16_t, std::uint16_t>(1, 2)));
    EXPECT_EQ(std::pair(hits[1].target, hits[1].shooter),
              std::pair(hits[0].shooter, hits[0].target));
    EXPECT_LT(distance(hits[0].location, test_ground().to_earth({99, 9}).location), 1e-3);
}

// 4,369 shots a step use up the event numbers in just 15 steps, so each shooter gets its own again.
TEST(Fight, NoHitIsLostAmongThousandsWhoseEventNumbersWrap) {
    Exercise both({"blue.count=4369", "blue.fire.rate=1", "blue.fire.ammunition=17",
                   "red.hits_to_kill=1000000"});
    both.step(19);
    const std::vector<float> wounds = own(both.east.species(1), "wounds");
    EXPECT_EQ(std::accumulate(wounds.begin(), wounds.end(), 0.0), 4369 * 17);
    EXPECT_EQ(both.east.tally().over_limit, 0);
}

TEST(Fight, AThirdProgramsBulletConcernsItsTargetAndItsBlastAllAround) {
    const auto deaths = [](const EntityType& type, std::uint16_t warhead, std::uint8_t result,
                           const EntityId& target = {1, 1, 3}) {
        Station station({"blue.start.region=[[10, 10], [12, 12]]"});
        std::string bytes;
        const Point place = test_ground().to_earth({11, 11}).location;
        encode({}, Detonation{{{9, 9, 1}, target, {}, {9, 9, 1}, type, warhead, place}, result},
               bytes);
        station.hear(bytes);
        station.step();
        const SpeciesFrame blue = station.species(0);
        EXPECT_TRUE(blue.dead != 1 || !index_of(blue, 2));
        EXPECT_EQ(station.tally().killed, blue.dead);
        return blue.dead;
    };
    const EntityType rifle{2, 8, 225, 2, 1};
    const EntityType missile{2, 2, 225, 1, 1};
    EXPECT_EQ(deaths(rifle, 5000, 1), 1);
    EXPECT_EQ(deaths(rifle, 0, 1), 1);
    EXPECT_EQ(deaths({}, 0, 1), 1);
    EXPECT_EQ(deaths(rifle, 5000, 3), 0);
    EXPECT_EQ(deaths(rifle, 0, 3), 0);
    EXPECT_EQ(deaths(rifle, 5000, 3, {}), 0);
    EXPECT_EQ(deaths(rifle, 5000, 1, {7, 1, 3}), 0);
    EXPECT_EQ(deaths(rifle, 4001, 1), 0);  // a blank
    EXPECT_EQ(deaths(rifle, 1000, 1), 10);
    EXPECT_EQ(deaths(missile, 0, 1), 10);
    EXPECT_EQ(deaths({}, 0, 3), 10);
}

constexpr const char* hunt = R"toml(
world = { size = [100, 100], edges = "walls", seconds_per_step = 0.1 }

[species.blue]
count = 1
speed = 0
hits_to_kill = 3
start.region = [[40, 40], [40, 40]]

[species.red]
count = 1
force = "opposing"
speed = 0
start.region = [[41, 40], [41, 40]]
state.meals = 0
script = """
self.meals += self.caught
prey = nearest(neighbors("blue", within=2))
if prey:
    self.catch(prey)
"""
)toml";

TEST(Fight, AHunterCatchesAcrossProgramsAndEatsOnce) {
    Exercise both({}, hunt);
    both.step(30);
    EXPECT_THAT(only<dis::Fire>(both.wire), IsEmpty());
    EXPECT_EQ(only<Detonation>(both.wire).size(), 1);
    EXPECT_THAT(own(both.east.species(1), "meals"), ElementsAre(1));
    for (const Station* station : {&both.west, &both.east}) {
        EXPECT_THAT(station->species(0).ids, IsEmpty());
        EXPECT_EQ(station->species(0).dead, 1);
    }
    both.expect_replays();
}

TEST(Fight, APreyWhoseOwnerIgnoresTheCatchComesBackAlive) {
    Exercise both({}, hunt);
    both.east.step(5);
    EXPECT_THAT(both.east.species(0).ids, IsEmpty());
    edit(*both.east.played, RemoveAgents{"red", {0}});
    both.east.step(10);
    EXPECT_THAT(both.east.species(0).ids, ElementsAre(1));
    EXPECT_EQ(both.east.species(0).dead, 0);
}

}  // namespace
}  // namespace throng::test
