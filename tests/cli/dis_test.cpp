#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <numbers>
#include <sstream>

#include "cli/sandbox.h"
#include "dis/wire.h"
#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/dis/udp.h"

namespace throng::test {
namespace {

using testing::HasSubstr;
using Json = nlohmann::json;

std::string hash_in(const Json& summary) {
    return summary.at("hash").get<std::string>();
}

class Dis : public Sandbox {
protected:
    /// Where a program can listen: at the sink's port, which nobody else gets, on another address
    /// of loopback.
    std::string place(int number) const {
        return fmt::format("127.0.0.{}:{}", 1 + number, sink.address().port);
    }

    /// `throng dis`, quickly, with all PDUs going to a socket of the test's.
    std::string dis(const std::string& arguments) const {
        return fmt::format("throng dis --listen 0 --send {} --rate 500 {}", sink.address().port,
                           arguments);
    }

    Json summary(const std::string& folder) const {
        return Json::parse(read(folder + "/summary.json"));
    }

    void expect_replay_of(const std::string& folder) const {
        EXPECT_EQ(hash(fmt::format("{0}/scenario.toml --replay {0}/edits.toml", folder)),
                  hash_in(summary(folder)));
    }

    dis::Socket sink{dis::SocketPlan{}};
};

TEST_F(Dis, WatchingDoesNotChangeTheRun) {
    const Json sent = Json::parse(output(dis("pond.toml --json --pcap p --out o --record 5")));
    const Json echoed = Json::parse(output(
        fmt::format("throng dis pond.toml --json --rate 900 --listen {0} --send {0}", place(1))));
    EXPECT_GT(sent["dis"]["sent"], 2 * 61);
    EXPECT_EQ(hash_in(sent), hash("pond.toml --out plain"));
    EXPECT_EQ(echoed["hash"], sent["hash"]);
    EXPECT_EQ(echoed["dis"]["own"], echoed["dis"]["received"]);
    EXPECT_EQ(read("o/metrics.csv"), read("plain/metrics.csv"));
}

TEST_F(Dis, TwoProgramsSeeEachOtherAndEachLogReplays) {
    const std::string side = "throng dis dis-battle --rate 200 --set dis.timeout=9999 --own ";
    output(
        fmt::format("{0} white --listen {1} --send {2} --steps 1e9 --out white & first=$!\n"
                    "trap 'kill $first 2>&-' EXIT\n"
                    "{0} black --listen {2} --send {1} --steps 60 --out black\n"
                    "kill $first; wait $first || [ $? = 143 ]; trap - EXIT",
                    side, place(1), place(2)));
    EXPECT_GT(summary("black")["final"]["white.alive"], 0);
    expect_replay_of("black");
    EXPECT_NE(hash("black/scenario.toml"), hash_in(summary("black")));
    if (std::filesystem::exists(path("white/edits.toml"))) expect_replay_of("white");
}

TEST_F(Dis, TsharkReadsBothDirections) {
    SKIP_WITHOUT("tshark");
    write("in", bytes_of(soldier(1, {100, 60})));
    write("shell", detonation_at({45, 60}));
    write("stop", stop_order());
    write("start", start_order());
    for (const int version : {6, 7}) {
        const std::string out = fmt::format("v{}", version);
        output(
            dis(fmt::format(
                "dis-battle --own white --steps 5 --set dis.wait_for=start --set "
                "dis.timeout=9999 --set dis.version={0} --out v{0} --pcap v{0}/p 2>log{0} & ",
                version)) +
            wait_until(fmt::format("grep -qs Waiting log{}", version)) +
            fmt::format("port=$(grep -oPm1 'at 127.0.0.1:\\K\\d+' log{})\n", version) +
            "for pdu in in shell stop start; do cat $pdu >/dev/udp/127.0.0.1/$port; done; wait $!");
        const Json counts = summary(out)["dis"];
        const auto rows = [&](const std::string& filter, const std::string& fields) {
            std::string command = fmt::format(
                "tshark -n -r {}/p -d udp.port==1-65535,dis -o ip.check_checksum:TRUE -Y '{}' "
                "-T fields",
                out, filter);
            for (const std::string& field : split(fields, ' ')) command += " -e dis." + field;
            std::vector<std::string> lines = split(output(command), '\n');
            std::erase(lines, "");
            return lines;
        };
        // Every packet is DIS, has its own length in bytes 8 and 9, and gives no cause to complain.
        // The system may choose a port that tshark takes for traceroute's.
        EXPECT_EQ(rows("dis.pdu_length + 8 == udp.length && !_ws.malformed && "
                       "(!_ws.expert || udp.possible_traceroute) && ip.checksum.status == 1",
                       "pdu_type")
                      .size(),
                  counts["sent"].get<std::size_t>() + 4);
        EXPECT_THAT(rows("dis.pdu_type != 1", "pdu_type request_id acknowledge_flag response_flag"),
                    testing::UnorderedElementsAre("3\t\t\t", "14\t42\t\t", "13\t41\t\t",
                                                  "15\t42\t4\t1", "15\t41\t3\t1"));
        const std::vector<std::string> last =
            rows("dis.entity_id_site == 1 && dis.appearance.lifeform.state == 1",
                 "entity_location.x entity_location.y entity_location.z appearance.lifeform.health "
                 "proto_ver exer_id entity_id_application entity_id_entity force_id entityKind "
                 "entity_marking");
        ASSERT_EQ(last.size(), 300);
        const std::vector<std::string> first = table(out + "/agents.csv").at(2);
        const int id = std::stoi(first[1]);
        EXPECT_THAT(last[0], testing::EndsWith(fmt::format("\t0\t{}\t1\t101\t{}\t1\t3,3\twhite {}",
                                                           version, id + 1, id)));
        Point location{};
        std::istringstream(last[0]) >> location[0] >> location[1] >> location[2];
        const Point place{std::stod(first[2]), std::stod(first[3])};
        EXPECT_LT(length(minus(location, test_ground().to_earth(place).location)), 1e-4);
        const auto is_dead = [](const std::string& row) { return split(row, '\t')[3] == "3"; };
        EXPECT_EQ(std::count_if(last.begin(), last.end(), is_dead), counts["killed"]);
        EXPECT_GT(counts["killed"], 10);
        expect_replay_of(out);
    }
}

constexpr const char* ambush = R"(
world = { size = [100, 100], edges = "walls" }
dis = { origin = [48, 11], wait_for = "entity", timeout = 9999 }
events.over = { when = "red.dead >= 3", stop = true }

[species.blue]
count = 1
enemies = ["red"]
speed = 0
start.region = [[10, 10], [10, 10]]
fire = { range = 50, hit = 0.5 }

[species.red]
count = 3
speed = 0
hits_to_kill = 2
start.region = [[40, 10], [40, 10]]
)";

TEST_F(Dis, OneProgramShootsAnothersAgentsAndTsharkReadsTheShots) {
    SKIP_WITHOUT("tshark");
    write("ambush.toml", ambush);
    // Whichever starts later hears the other at its next heartbeat.
    const std::string side =
        "timeout 60 throng dis ambush.toml --rate 100 --steps 1e9 --set dis.heartbeat=0.1 --own ";
    output(
        fmt::format("{0} red --listen {1} --send {2} --out red &\n"
                    "{0} blue --listen {2} --send {1} --out blue --pcap blue/p; wait $!",
                    side, place(1), place(2)));
    EXPECT_EQ(summary("red")["final"]["red.dead"], 3);
    EXPECT_EQ(summary("blue")["final"]["red.dead"], 3);
    expect_replay_of("red");
    expect_replay_of("blue");

    // Ids are those of the shooter, the target and the munition.
    std::vector<std::string> lines =
        split(output("tshark -n -r blue/p -d udp.port==1-65535,dis -Y 'dis.proto_fam == 2 && "
                     "dis.pdu_length + 8 == udp.length && !_ws.malformed' -T fields "
                     "$(printf ' -e dis.%s' pdu_type entity_id_{application,entity} application "
                     "event_number entityKind warhead range detonation.result "
                     "{fire,detonation}.location.y)"),
              '\n');
    std::erase(lines, "");
    ASSERT_EQ(lines.size(), 2 * summary("blue")["final"]["blue.shots"].get<std::size_t>());
    int hits = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const bool is_fire = i % 2 == 0;
        EXPECT_THAT(lines[i], testing::ContainsRegex(fmt::format(
                                  "^{}\t1,101,0\t1,[123],0\t1\t{}\t2\t5000\t{}\t", is_fire ? 2 : 3,
                                  i / 2 + 1, is_fire ? "30\t" : "\t(1|32)")));
        const std::vector<std::string> cells = split(lines[i], '\t');
        hits += cells.at(8) == "1" ? 1 : 0;
        EXPECT_NEAR(std::stod(cells.at(is_fire ? 9 : 10)),
                    test_ground().to_earth({is_fire ? 10.0 : 40.0, 10}).location[1], 0.01);
    }
    EXPECT_EQ(hits, summary("blue")["final"]["blue.hits"]);
}

TEST_F(Dis, TsharkSeesHowAnAgentMoves) {
    SKIP_WITHOUT("tshark");
    write("walk.toml",
          "world.size = [100, 100]\ndis.position_threshold = 0\n[species.a]\ncount = 1\n"
          "figure = 'marker'\nspeed = 0.1\nrandomness = 0\n"
          "start = { region = [[0, 0], [0, 0]], heading = 30 }");
    output(dis("walk.toml --steps 1 --set dis.origin=[0,90] --set meters_per_unit=20 --pcap p"));
    std::istringstream fields(
        output("tshark -n -r p -d udp.port==1-65535,dis -Y frame.number==2 -T fields -e "
               "dis.appearance.lifeform.Lifeform_state $(printf ' -e dis.entity_%s' "
               "linear_velocity.{x,y,z} orientation.{psi,theta,phi})"));
    int posture = 0;
    Point velocity{};
    Point angles{};
    fields >> posture >> velocity[0] >> velocity[1] >> velocity[2] >> angles[0] >> angles[1] >>
        angles[2];
    // On the equator at 90° east, east is -x, up is y and north is z.
    constexpr double pi = std::numbers::pi;
    EXPECT_THAT(posture, testing::AnyOf(2, 3)) << "walking or running, as the clock allows";
    EXPECT_LT(length(minus(times(velocity, 1 / length(velocity)), {-std::sqrt(0.75), 0, 0.5})),
              1e-4);
    EXPECT_LT(length(minus({std::abs(angles[0]), angles[1], angles[2]}, {pi, -pi / 6, -pi / 2})),
              1e-4);
}

TEST_F(Dis, ProjAgreesOnEveryPlace) {
    SKIP_WITHOUT("cct");
    const std::vector<Point> places{{}, {30, 40, 5}, {25e3, 9e4, -200}, {1e6, 1e6, 9000}};
    for (const auto& [latitude, longitude, height] :
         {Point{}, {48, 11, 0}, {-33.9, 151.2, 58}, {36.6, -121.9, -30}, {89.5, -180, 2500}}) {
        const dis::Geodesy ground(latitude, longitude, height);
        std::string points;
        for (const Point& place : places) {
            const auto [x, y, z] = ground.to_earth(place).location;
            points += fmt::format("{} {} {} 0\n", x, y, z);
        }
        write("points", points);
        std::istringstream planar(output(fmt::format(
            "cct -d 7 +proj=topocentric +ellps=WGS84 +lat_0={} +lon_0={} +h_0={} points", latitude,
            longitude, height)));
        std::istringstream geodetic(output("cct -d 7 -I +proj=cart +ellps=WGS84 points"));
        for (const Point& place : places) {
            Point found{NAN, NAN, NAN};
            double unused = 0;
            planar >> found[0] >> found[1] >> unused >> unused;
            geodetic >> unused >> unused >> found[2] >> unused;
            EXPECT_LT(length(minus(found, plus(place, {0, 0, height}))), 1e-5) << latitude;
        }
    }
}

TEST_F(Dis, WithoutAnAddressItStaysOnLoopback) {
    std::optional<dis::Socket> sent_to;
    std::optional<dis::Socket> listened_at;
    try {
        sent_to.emplace(dis::SocketPlan{dis::Address::parse("3000")});
        listened_at.emplace(dis::SocketPlan{dis::Address::parse("3001")});
    } catch (const InputError& error) {
        GTEST_SKIP() << "the default ports are another program's: " << error.what();
    }
    EXPECT_THAT(complaint("throng dis pond.toml"), HasSubstr("cannot use 127.0.0.1:3001"));
    EXPECT_THAT(output("throng dis pond.toml --own shark --listen 0 --steps 0 --rate 99"),
                HasSubstr("fish (remote): 0 alive"));
    const auto expect_shark = [](std::string_view datagram, const dis::Address& from) {
        EXPECT_STREQ(std::get<dis::EntityState>(dis::take_pdu(datagram).body).marking.data(),
                     "shark 0");
        EXPECT_EQ(from.host, dis::Address::loopback);
    };
    EXPECT_GT(sent_to->receive(60, expect_shark), 0);
}

TEST_F(Dis, WrongArgumentsGetAMessageAndWriteNothing) {
    for (const auto& [arguments, message] : std::map<std::string, std::string>{
             {"bugs-1991 --out o", "only the model \"agents\""},
             {"life --own red", "only the model \"agents\""},
             {"pond.toml --own fihs", "did you mean 'fish'?"},
             {"pond.toml --rate 0", "--rate: expected"},
             {"pond.toml --send 0", "--send: nobody can listen"},
             {"pond.toml --listen here", "--listen: expected a port"},
             {fmt::format("pond.toml --out o --listen {}", sink.address().port), "already in use"},
             {"pond.toml --pcap pond.toml", "this file exists"},
             {"pond.toml --pcap none/p --out o", "none/p"},
             {"pond.toml --record 2", "--out DIR"},
             {"pond.toml --replay log", "unknown option"}}) {
        EXPECT_THAT(complaint(dis(arguments)), HasSubstr(message)) << arguments;
    }
}

}  // namespace
}  // namespace throng::test
