#include "stages.h"

#include <fmt/core.h>

#include <array>
#include <chrono>

#include "battle.h"
#include "engine.h"
#include "pair_limit.h"
#include "school.h"
#include "throng/agents/setup/setup.h"
#include "throng/agents/step/step.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/loaded_inputs.h"

namespace throng::bench {
namespace {

constexpr int stage_rounds = 5;

Engine engine_at_start(const Settings& settings, int threads) {
    std::vector<std::string> notes;
    LoadedInputs inputs({}, notes);
    return start_engine(settings, inputs, {threads});
}

template <class Work>
double nanoseconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
        .count();
}

struct Stage {
    const char* name;
    void (*run)(Engine&);
};

constexpr std::array<Stage, 5> stages = {{
    {"sense", [](Engine& engine) { sense(engine.model, engine.state); }},
    {"feel",
     [](Engine& engine) {
         count_sides(engine.model, engine.environment, engine.state);
         feel(engine.model, engine.state);
     }},
    {"steer", [](Engine& engine) { steer(engine.model, engine.environment, engine.state); }},
    {"move",
     [](Engine& engine) { move(engine.model, engine.environment, engine.state, engine.state); }},
    {"settle", [](Engine& engine) { settle(engine.model, engine.environment, engine.state); }},
}};

void print_stages(const std::string& title, const Settings& settings, int threads) {
    fmt::print("\n{} by stage, {} thread{}\n", title, threads, threads == 1 ? "" : "s");
    std::vector<Times> times(stages.size(), Times(stage_rounds));
    for (int round = 0; round < stage_rounds; ++round) {
        Engine engine = engine_at_start(settings, threads);
        step(engine.model, engine.environment, engine.state);
        const double agent_steps = 1.0 * engine.state.agent_count() * steps_of(settings);
        for (int done = 0; done < steps_of(settings); ++done)
            for (std::size_t i = 0; i < stages.size(); ++i)
                times[i][round] += nanoseconds_of([&] { stages[i].run(engine); }) / agent_steps;
    }
    for (std::size_t i = 0; i < stages.size(); ++i) print_times(stages[i].name, times[i]);
}

/// Nanoseconds a lane, on numbers that stay in the first cache.
double time_divider(Device& device) {
    constexpr Word count = 2048;
    constexpr int repeats = 500;
    Column from(device, count);
    Column to(device, count);
    device.fill(from.data(), count, bits_of(1.37F));
    return nanoseconds_of([&] {
               for (int i = 0; i < repeats; ++i)
                   invert_lengths(device, {count, from.data(), to.data()});
           }) /
           count / repeats;
}

void print_limit(const Settings& settings) {
    Engine engine = engine_at_start(settings, 1);
    step(engine.model, engine.environment, engine.state);
    const Rule& rule = engine.model.species.front().rules.front();
    Steering steering = steering_of(engine.model, engine.environment, engine.state, 0);
    if (!rule.senses || !aim(engine.model, engine.state, engine.state, 0, rule, steering))
        throw std::runtime_error("the benchmark's fish sense nobody");
    PairCensus census;
    count_pairs(engine.device(), {steering, {*rule.senses, &census}});
    fmt::print(
        "\nThe neighbor loop at the start: {:.1f} pairs computed an agent, for {:.1f} neighbors\n",
        census.candidates / steering.count, census.neighbors / steering.count);

    Times loop;
    Times limit;
    for (int round = 0; round < 10 * stage_rounds; ++round) {
        loop.push_back(
            nanoseconds_of([&] { steer(engine.model, engine.environment, engine.state); }) /
            steering.count);
        limit.push_back(time_divider(engine.device()) * census.candidates / steering.count);
    }
    print_times("the loop", loop);
    print_times("a root and a division for each pair", limit);
    print_ratio("the loop's share of that limit", limit, loop, "");
}

}  // namespace

void profile_stages() {
    const Settings battle = read_scenario(battle_scenario);
    for (const int threads : {1, 2}) print_stages("100000 fish", school(100'000), threads);
    for (const int threads : {1, 2}) print_stages("A battle of 1000000", battle, threads);
    print_limit(school(100'000));
}

}  // namespace throng::bench
