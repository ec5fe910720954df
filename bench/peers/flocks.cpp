#include "flocks.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "../engine.h"
#include "../school.h"
#include "contest.h"
#include "same_work.h"
#include "throng/draw/ticks.h"
#include "throng/io/scenario_file.h"

namespace throng::bench {
namespace {

using Script = PythonPeer::Script;

// The steps for which a list of neighbors serves: none from 1 to 12 is faster.
constexpr int lammps_rebuild = 4;
constexpr int hoomd_rebuild = 2;

Script numba() {
    return {"numba_flock.py"};
}

Script mesa(int stepped) {
    return {"mesa_flock.py", {stepped}};
}

Script lammps(int rebuild) {
    return {"lammps_gas.py", {rebuild}};
}

Script hoomd() {
    return {"hoomd_gas.py", {hoomd_rebuild}};
}

Settings lasting(Settings settings, int steps) {
    settings.set("steps", steps, "bench");
    return settings;
}

double range_of(const Settings& fish) {
    return fish.get("species.fish.school.sensory_range").number();
}

void check_gases(Findings& findings) {
    const Settings fish = school(10'000);
    const double speed = fish.get("species.fish.speed").number();
    findings.versions.insert(check_gas(lammps(lammps_rebuild), fish, range_of(fish), speed));
    findings.versions.insert(check_gas(hoomd(), fish, range_of(fish), speed));
    check_gas(lammps(0), fish, range_of(fish), 0);
}

/// Fish crowd, and the particles of a gas do not.
std::string note_on_neighbors(const Settings& fish) {
    const auto simulation = start(fish, {1});
    std::vector<double> counts;
    for (int step = 0; step <= steps_of(fish); ++step) {
        simulation->step();
        if (step % 5 == 0)
            counts.push_back(mean_neighbors(agents_of(simulation->frame()), fish, range_of(fish)));
    }
    const double mean =
        std::reduce(counts.begin(), counts.end()) / static_cast<double>(counts.size());
    return fmt::format(
        "A fish has {:.1f} neighbors at first, {:.1f} after {} steps, and {:.1f} on average.",
        counts.front(), counts.back(), steps_of(fish), mean);
}

void race_fish(Findings& findings, int count, int steps, int rounds) {
    Contest contest(draw::format_number(count) + " fish", lasting(school(count), steps), 10);
    if (findings.neighbors.empty()) {  // once serves for both sizes
        const int checked = std::min(count, 100'000);
        check_baseline();
        findings.versions.insert(check_flock(numba(), school(checked), checked));
        check_gases(findings);
        findings.neighbors = note_on_neighbors(school(checked));
        fmt::print("  {}\n", findings.neighbors);
    }
    Runner plain = baseline(contest.settings());
    plain.name = "Plain C++ cell list";
    contest.add(plain);
    contest.add("Numba cell list", numba(), count);
    contest.add("LAMMPS", lammps(lammps_rebuild), count);
    contest.add("HOOMD-blue", hoomd(), count);
    contest.add("LAMMPS, particles at rest", lammps(0), count);
    Result result = contest.hold(rounds);

    result.peers[0].aim = 10;
    const auto time_of = [&](std::size_t peer) {
        return spread_of(result.peers[peer].times).median;
    };
    Result::Peer& faster = result.peers[time_of(2) <= time_of(3) ? 2 : 3];
    print_leads(result);
    faster.aim = 8;
    print_ratio("times the faster of LAMMPS and HOOMD-blue", faster.times, result.own,
                fmt::format("at least {}", faster.aim));
    findings.results.push_back(result);
}

struct Boids {
    int count;
    int side;
    int range;
    int in_mesa;  ///< how many Mesa steps: each costs a pass over all
    int steps_a_turn;
};

void race_boids(Findings& findings, const Boids& boids, bool is_quick) {
    Settings settings = read_scenario(THRONG_SOURCE_DIR "/scenarios/boids.toml");
    settings.set("world.size", Value::List(2, boids.side), "bench");
    settings.set("species.bird.count", boids.count, "bench");
    settings.set("species.bird.boids.range", boids.range, "bench");
    if (is_quick) settings = lasting(settings, 5);
    Contest contest(fmt::format("{} boids, side {}, range {}", draw::format_number(boids.count),
                                boids.side, boids.range),
                    settings, std::min(boids.steps_a_turn, steps_of(settings)));
    findings.versions.insert(check_flock(numba(), settings, boids.count));
    const int checked = std::min(boids.count, 500);
    findings.versions.insert(check_flock(mesa(checked), settings, checked));
    contest.add("Numba cell list", numba(), boids.count);
    contest.add(
        boids.in_mesa < boids.count ? fmt::format("Mesa, stepping only {}", boids.in_mesa) : "Mesa",
        mesa(boids.in_mesa), boids.in_mesa);
    findings.results.push_back(contest.hold(is_quick ? 1 : 5));
    print_leads(findings.results.back());
}

}  // namespace

void race_school_peers(Findings& findings, bool is_quick) {
    if (is_quick)
        race_fish(findings, 10'000, 10, 1);
    else
        race_fish(findings, 100'000, 50, 5);
}

void race_million_peers(Findings& findings, bool is_quick) {
    race_fish(findings, is_quick ? 20'000 : 1'000'000, 20, is_quick ? 1 : 3);
}

void race_mesa_school(Findings& findings, bool is_quick) {
    constexpr int count = 1000;
    Contest contest(draw::format_number(count) + " fish",
                    lasting(school(count), is_quick ? 10 : 50), 10);
    findings.versions.insert(check_flock(mesa(count), contest.settings(), count));
    contest.add("Mesa", mesa(count), count);
    findings.results.push_back(contest.hold(is_quick ? 1 : 5));
    print_leads(findings.results.back());
}

void race_fish_school_peers(Findings& findings, bool is_quick) {
    Settings settings = read_scenario(THRONG_SOURCE_DIR "/scenarios/fish-school.toml");
    if (is_quick) settings = lasting(settings, 100);
    const double agents =
        settings.get("species.fish.count").number() + settings.get("species.shark.count").number();
    Contest contest("`fish-school`", settings, 100);
    for (const auto& [name, script] :
         {std::pair("Numba cell list", Script{"numba_pond.py"}), {"Mesa", {"mesa_pond.py"}}}) {
        findings.versions.insert(check_pond(script, settings));
        contest.add(name, script, agents);
    }
    findings.results.push_back(contest.hold(is_quick ? 1 : 3));
    findings.results.back().peers.front().aim = 3;
    print_leads(findings.results.back());
}

void race_boids_peers(Findings& findings, bool is_quick) {
    // A small flock's whole run takes about a millisecond, too little to cut into turns.
    race_boids(findings, {200, 100, 5, 200, 100}, is_quick);
    race_boids(findings, {400, 150, 15, 400, 100}, is_quick);
    race_boids(findings, {80'000, 400, 5, 10, 10}, is_quick);
}

}  // namespace throng::bench
