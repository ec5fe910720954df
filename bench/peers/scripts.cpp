#include "scripts.h"

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <stdexcept>

#include "../engine.h"
#include "../school.h"
#include "contest.h"
#include "throng/draw/ticks.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/scenario.h"

namespace throng::bench {
namespace {

constexpr const char* school_script = R"(
def urge(o):
    if o.distance < 3:
        return -o.direction
    return o.heading if o.distance <= 5.6 else o.direction

self.steer(mean(urge(o) for o in neighbors(within=6)))
)";

Settings scripted(const Settings& fish, const std::string& script) {
    const std::string text = write_scenario(fish);
    Settings settings = parse_scenario(text.substr(0, text.find("[species.fish.school]")), "bench");
    settings.set("species.fish.script", script, "bench");
    return settings;
}

void race_school_script(Findings& findings, int count, bool is_quick) {
    Settings fish = school(count);
    fish.set("steps", is_quick ? 10 : 50, "bench");
    Contest contest(draw::format_number(count) + " fish, as a script", fish, 10,
                    scripted(fish, school_script));
    const bool is_small = count <= 1000;
    if (is_small) {
        contest.add("Mesa", {"mesa_flock.py", {count}}, count);
    } else {
        contest.add(engine("throng's built-in rule", fish, {1}));
        contest.add("Numba cell list", {"numba_flock.py"}, count);
    }
    Result& result = findings.results.emplace_back(contest.hold(is_quick ? 1 : 5));
    result.peers.front().aim = is_small ? 300 : 0.5;
    if (!is_small) result.peers.back().aim = 1;
    print_leads(result);
}

/// Both must keep about as many agents as they start with, or their times could not be compared.
void race_wolves(Findings& findings, bool is_quick) {
    Settings settings = read_scenario(THRONG_SOURCE_DIR "/bench/wolves-bench.toml");
    if (is_quick) settings.set("steps", 10, "bench");
    const PythonPeer::Script mesa{"mesa_wolves.py"};
    const auto simulation = start(settings, {1});
    const PythonPeer peer(mesa, settings, 10);
    peer.restart();
    simulation->step();
    std::array<double, 2> means{};
    for (int step = 0; step < steps_of(settings); step += 10) {
        peer.take_turn();
        for (int i = 0; i < 10; ++i) simulation->step();
        const double share = 10.0 / steps_of(settings);
        const Frame frame = simulation->frame();
        for (const SpeciesFrame& species : frame.species)
            means[0] += share * static_cast<double>(species.ids.size());
        means[1] += share * static_cast<double>(peer.agents().size());
    }
    fmt::print("\nWolves and sheep: {:.0f} on average in throng, and {:.0f} in Mesa\n", means[0],
               means[1]);
    if (std::abs(means[1] / means[0] - 1) > 0.1)
        throw std::runtime_error("the two do different work");

    Contest contest("10,000 wolves and sheep, with grass", settings, 10, settings, means[0]);
    contest.add("Mesa", mesa, means[1]);
    findings.results.push_back(contest.hold(is_quick ? 1 : 5));
    findings.results.back().peers.front().aim = 50;
    print_leads(findings.results.back());
}

/// As the difference between starts with and without it.
void time_compiling() {
    std::string script;
    for (int i = 1; i <= 20; ++i) {
        script += fmt::format(
            "near = [o for o in neighbors(within={0}) if o.speed > {0} / 100]\n"
            "other = nearest(near)\n"
            "if other and chance(0.1 * len(near)):\n"
            "    self.steer(rotate(other.direction, normal(0, {0})) * exp(-other.distance))\n"
            "self.speed = clamp(self.speed + mean(o.speed * cos(o.bearing) for o in near), 0, 1)\n",
            i);
    }
    const std::array both{scripted(school(1000), script), scripted(school(1000), "")};
    std::vector<double> milliseconds;
    for (int round = 0; round < 21; ++round) {
        const auto began = std::chrono::steady_clock::now();
        start(both[0], {1});
        const auto between = std::chrono::steady_clock::now();
        start(both[1], {1});
        const auto more = (between - began) - (std::chrono::steady_clock::now() - between);
        milliseconds.push_back(std::chrono::duration<double, std::milli>(more).count());
    }
    fmt::print("\nCompiling a script of 100 lines takes {:.2f} ms (target: under 10)\n",
               spread_of(milliseconds).median);
}

}  // namespace

void race_script_peers(Findings& findings, bool is_quick) {
    race_school_script(findings, is_quick ? 10'000 : 100'000, is_quick);
    race_school_script(findings, 1000, is_quick);
    race_wolves(findings, is_quick);
    time_compiling();
}

}  // namespace throng::bench
