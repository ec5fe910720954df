#include "scaling.h"

#include <fmt/core.h>

#include <cmath>

#include "battle.h"
#include "engine.h"
#include "school.h"
#include "throng/io/scenario_file.h"

namespace throng::bench {
namespace {

/// Goes on from `step` of a run, which is played once for all rounds.
Runner engine_from(int step, const std::string& name, const Settings& settings) {
    std::vector<std::string> notes;
    const auto played = start_simulation(settings, {}, notes);
    while (played->steps_taken() < step) played->step();
    Runner runner = engine(name, settings, {1});
    runner.prepare = [snapshot = played->snapshot()] {
        const std::shared_ptr<Simulation> simulation = ScenarioRun::restore(snapshot, {1});
        return [simulation] { simulation->step(); };
    };
    return runner;
}

/// Steps `count` runs of their own seeds in turn, which is long enough to time.
Runner many(int count, const std::string& name, Settings settings) {
    Runner runner = engine(name, settings, {1});
    runner.agents *= count;
    runner.prepare = [count, settings]() mutable {
        std::vector<std::shared_ptr<Simulation>> runs;
        for (int seed = 1; seed <= count; ++seed) {
            settings.set("seed", seed, "bench");
            runs.push_back(start(settings, {1}));
        }
        return [runs] {
            for (const auto& run : runs) run->step();
        };
    };
    return runner;
}

/// Prints the share of the time that a row of metrics takes at the default interval.
void print_metrics_share(const std::string& title, const Settings& settings, int from_step) {
    constexpr int default_interval = 10;
    fmt::print("\n{}, 1 thread\n", title);
    std::vector<std::string> notes;
    const auto played = start_simulation(settings, {}, notes);
    while (played->steps_taken() < from_step) played->step();

    // Both work on one simulation, and take turns every ten steps.
    std::shared_ptr<Simulation> simulation;
    Runner stepping = engine("stepping", settings, {1});
    stepping.prepare = [&] {
        simulation = ScenarioRun::restore(played->snapshot(), {1});
        return [&] { simulation->step(); };
    };
    const Runner measuring{"measuring", stepping.agents, [&] {
                               return [&, calls = 0]() mutable {
                                   if (++calls % default_interval == 0) simulation->metrics();
                               };
                           }};
    const auto times = race({stepping, measuring}, 50, 3);
    Times hundredths = times[0];
    for (std::size_t i = 0; i < hundredths.size(); ++i)
        hundredths[i] = (times[0][i] + times[1][i]) / 100;
    print_ratio("metrics, percent of the run", times[1], hundredths, "under 15");
}

}  // namespace

void race_dense() {
    fmt::print("\n100000 fish, accounted_fish = 4, 1 thread\n");
    const Settings settings = school(100'000, 4);
    const auto times = race({engine("the uniform start", settings, {1}),
                             engine_from(2000, "after 2000 steps", settings)},
                            steps_of(settings), 5);
    print_ratio("dense schools, times the cost", times[1], times[0], "at most 1.5");
}

void race_sizes() {
    fmt::print("\nAll neighbors at equal density, 1 thread\n");
    const Runner usual = engine("100000 fish", school(100'000), {1});
    const auto small = race({usual, many(20, "300 fish", school(300))}, 50, 5);
    print_ratio("300 fish, times the cost an agent", small[1], small[0], "at most 2");
    const auto large = race({usual, engine("10000000 fish", school(10'000'000), {1})}, 10, 3);
    print_ratio("ten million, times the cost an agent", large[1], large[0], "at most 1.3");
}

void race_dimensions() {
    // Schools form sooner in 3-D, so the neighbors are equal only near the start.
    constexpr int steps = 10;
    fmt::print("\n100000 fish with as many neighbors, the first {} steps, 1 thread\n", steps);
    const Settings flat = school(100'000);
    const double area = std::pow(flat.get("world.size").list().front().number(), 2);
    const double range = flat.get("species.fish.school.sensory_range").number();
    Settings deep = flat;
    deep.set("world.size", Value::List(3, std::cbrt(area * range * 4 / 3)), "bench");
    const auto times = race({engine("2-D", flat, {1}), engine("3-D", deep, {1})}, steps, 15);
    print_ratio("3-D, times the cost", times[1], times[0], "at most 2.5");
}

void race_metrics() {
    print_metrics_share("Metrics of 100000 fish, all neighbors", school(100'000), 0);
    print_metrics_share("Metrics of 20000 fish, accounted_fish = 4, after 2000 steps",
                        school(20'000, 4), 2000);
    print_metrics_share("Metrics of a battle of 1000000 agents", read_scenario(battle_scenario), 0);
}

}  // namespace throng::bench
