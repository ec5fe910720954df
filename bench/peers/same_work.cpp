#include "same_work.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "../engine.h"

namespace throng::bench {
namespace {

using Agent = PythonPeer::Agent;

double side_of(const Settings& settings) {
    return settings.get("world.size").list().front().number();
}

double distance(const Agent& a, const Agent& b, const Settings& settings) {
    const Value::List& size = settings.get("world.size").list();
    return std::hypot(std::remainder(a[0] - b[0], size[0].number()),
                      std::remainder(a[1] - b[1], size[1].number()));
}

bool are_alike(const Agent& a, const Agent& b, const Settings& settings) {
    return std::hypot(a[2] - b[2], a[3] - b[3]) < 1e-4 && distance(a, b, settings) < 1e-3;
}

/// Fish pile up at a rock, so close that places in 32-bit floats lose the way from one to the next.
bool is_in_a_pile(const std::vector<Agent>& agents, std::size_t index) {
    const Agent& own = agents[index];
    return std::ranges::count_if(agents, [&](const Agent& other) {
               return std::abs(other[0] - own[0]) + std::abs(other[1] - own[1]) < 0.01;
           }) > 1;
}

/// Of the agents that were compared, how many are as throng's.
struct Agreement {
    std::size_t compared = 0;
    std::size_t same = 0;

    void note(bool is_same) {
        ++compared;
        same += is_same ? 1 : 0;
    }

    /// The rest have a neighbor so near the edge of a zone that rounding decides.
    void require(const std::string& version, const char* whom) const {
        fmt::print("  {}: after a step without noise, {} of {} {} equal throng's.\n", version, same,
                   compared, whom);
        if (compared == 0 || 1000 * same < 998 * compared)
            throw std::runtime_error(version + " computes something else");
    }
};

}  // namespace

std::string check_flock(const PythonPeer::Script& script, Settings settings, std::size_t compared) {
    settings.set("species." + settings.names("species").front() + ".randomness", 0, "bench");
    const PythonPeer peer(script, settings, 1);
    peer.restart();
    const auto simulation = start(settings, {1});
    simulation->step();
    const std::vector<Agent> ours = agents_of(simulation->frame());
    const std::vector<Agent> theirs = peer.agents();
    Agreement agreement;
    for (std::size_t i = 0; i < compared; ++i)
        agreement.note(are_alike(theirs.at(i), ours[i], settings));
    const std::string version = peer.version();
    agreement.require(version, "agents");
    return version;
}

std::string check_pond(const PythonPeer::Script& script, Settings settings) {
    constexpr int steps_apart = 20;
    constexpr int samples = 60;  // so that 998 in 1,000 of those at a rock are not simply all
    const std::vector<std::string> tables{"species.fish.", "species.shark."};
    const double speed = settings.get("species.fish.speed").number();
    for (const std::string& table : tables) settings.set(table + "randomness", 0, "bench");
    Agreement swimming;
    Agreement sliding;
    Agreement sharks;
    const auto kind_of = [&](const std::vector<float>& speeds, std::size_t i) -> Agreement& {
        if (i >= speeds.size()) return sharks;
        return speeds[i] < 0.99 * speed ? sliding : swimming;
    };
    std::string version;
    for (const bool avoids : {true, false}) {
        for (const std::string& table : tables)
            if (!avoids) settings.set(table + "avoid.weight", 0, "bench");
        const PythonPeer peer(script, settings, 1);
        version = peer.version();
        const auto simulation = start(settings, {1});
        for (int sample = 0; sample < samples; ++sample) {
            const std::vector<Agent> before = agents_of(simulation->frame());
            peer.restart_from(before);
            simulation->step();
            const Frame frame = simulation->frame();
            const std::vector<float>& speeds = frame.species.front().speeds;
            const std::vector<Agent> ours = agents_of(frame);
            const std::vector<Agent> theirs = peer.agents();
            for (std::size_t i = 0; i < ours.size(); ++i) {
                if (!is_in_a_pile(before, i))
                    kind_of(speeds, i).note(are_alike(theirs.at(i), ours[i], settings));
            }
            for (int step = 1; step < steps_apart; ++step) simulation->step();
        }
    }
    swimming.require(version, "fish in the open");
    sliding.require(version, "fish at a rock");
    sharks.require(version, "sharks");
    return version;
}

std::string check_gas(const PythonPeer::Script& script, const Settings& settings, double range,
                      double speed) {
    constexpr int steps = 6;  // more than any list serves for
    const PythonPeer peer(script, settings, 1);
    const std::string version = peer.version();
    peer.restart();
    std::vector<Agent> before = peer.agents();
    double listed = 0;
    for (int step = 0; step < steps; ++step) {
        peer.take_turn();
        const std::vector<Agent> now = peer.agents();
        for (std::size_t i = 0; i < now.size(); ++i) {
            if (!(std::abs(distance(now[i], before[i], settings) - speed) < 1e-3))
                throw std::runtime_error(version + " moves its particles at another speed");
        }
        listed = peer.mean_neighbors();
        if (!(std::abs(listed - mean_neighbors(now, settings, range)) < 1e-9))
            throw std::runtime_error(version + " misses pairs");
        before = now;
    }
    fmt::print("  {}: {} particles move {} a step; its lists hold all their {:.1f} neighbors.\n",
               version, before.size(), speed, listed);
    return version;
}

double mean_neighbors(std::vector<Agent> agents, const Settings& settings, double range) {
    const double side = side_of(settings);
    for (Agent& agent : agents)
        for (const int axis : {0, 1}) agent[axis] -= side * std::floor(agent[axis] / side);
    std::sort(agents.begin(), agents.end());
    const std::size_t count = agents.size();
    std::size_t pairs = 0;
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 1; j < i + count; ++j) {
            const Agent& other = agents[j < count ? j : j - count];
            const double dx = other[0] - agents[i][0] + (j < count ? 0 : side);
            if (dx >= range) break;
            const double apart = std::abs(other[1] - agents[i][1]);
            const double dy = std::min(apart, side - apart);
            if (dx * dx + dy * dy < range * range) ++pairs;
        }
    }
    return 2 * static_cast<double>(pairs) / static_cast<double>(count);
}

}  // namespace throng::bench
