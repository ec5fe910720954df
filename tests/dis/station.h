#pragma once

#include "dis/wire.h"
#include "support/scenes.h"
#include "throng/dis/gateway/gateway.h"
#include "throng/scenario/scenario_run.h"

namespace throng::test {

/// Ten local agents who march east at 1 m/s, and a species for remote enemies.
inline constexpr const char* drill = R"(
world = { size = [1000, 100], edges = "walls", seconds_per_step = 0.1 }
dis.origin = [48, 11]

[species.blue]
count = 10
enemies = ["red"]
figure = "marker"
speed = 0.1
randomness = 0
start = { region = [[10, 10], [20, 90]], heading = 0 }
morale = { width = 5, start_bold = true }

[species.red]
source = "dis"
morale = {}
)";

inline std::unique_ptr<ScenarioRun> play(const Settings& settings) {
    GivenInputs inputs;
    inputs.rasters["slope"] = {2, 1, {100, 200}, 500, 100};
    return ScenarioRun::start(settings, inputs, resolved({.threads = 1}));
}

/// A run and its gateway at 10 steps a second, on a clock that only steps move.
struct Station {
    static constexpr double start_time = 1.8e9 - 7;  // the timestamps soon wrap

    explicit Station(const Changes& changes = {}) : Station(scene(drill, changes), 0) {}
    Station(const Settings& settings, int /*tag*/) : played(play(settings)), gateway(*played, 10) {
        gateway.publish(now());
    }

    double now() const { return start_time + 0.1 * static_cast<double>(played->steps_taken()); }

    void hear(const std::string& datagram) { gateway.receive(datagram, now()); }
    void hear(const dis::EntityState& state) { hear(bytes_of(state, now())); }

    void heed() {
        for (const Change& change : gateway.changes(now())) edit(*played, change);
    }

    void step(int steps = 1) {
        for (int i = 0; i < steps; ++i) {
            played->step();
            heed();
            gateway.publish(now());
        }
    }

    /// The datagrams since the last call.
    std::vector<std::string> sent() {
        std::vector<std::string> datagrams;
        datagrams.reserve(gateway.outbox().size());
        for (std::size_t i = 0; i < gateway.outbox().size(); ++i)
            datagrams.emplace_back(gateway.outbox()[i]);
        gateway.outbox().clear();
        return datagrams;
    }

    /// The same as PDUs of one type. Each must state its own length.
    template <class Body = dis::EntityState>
    std::vector<Body> said() {
        std::vector<Body> bodies;
        for (const std::string& datagram : sent()) {
            EXPECT_EQ(datagram, with_length(datagram, datagram.size()));
            std::string_view rest = datagram;
            bodies.push_back(std::get<Body>(dis::take_pdu(rest).body));
        }
        return bodies;
    }

    SpeciesFrame species(std::size_t index) const { return played->frame().species[index]; }
    const dis::Tally& tally() { return gateway.tally(); }

    std::unique_ptr<ScenarioRun> played;
    dis::Gateway gateway;
};

/// Of the run that the start and the log's text give.
inline std::uint64_t replayed_hash(const ScenarioRun& played) {
    const auto again = play(played.start_settings());
    again->replay(parse_edit_log(write_edit_log(played.log()), "log"));
    return run(*again, static_cast<int>(played.steps_taken())).hash();
}

inline double distance(const Point& a, const Point& b) {
    return length(minus(a, b));
}

}  // namespace throng::test
