// throng_bench [PART]...    The parts are listed in main(); by default all are run.

#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>

#include "fields.h"
#include "plain_school.h"
#include "race.h"
#include "throng/io/scenario_file.h"

namespace throng::bench {
namespace {

constexpr const char* scenario = THRONG_SOURCE_DIR "/bench/school-bench.toml";

/// The side of the world that gives `count` fish the scenario's density times `crowding`.
double side_for(int count, double crowding = 1) {
    return std::round(std::sqrt(5 * count / crowding));
}

Settings school(int count, const Value& picks = "all", double crowding = 1) {
    Settings settings = read_scenario(scenario);
    settings.set("world.size", Value::List(2, side_for(count, crowding)), "bench");
    settings.set("species.fish.count", count, "bench");
    settings.set("species.fish.school.accounted_fish", picks, "bench");
    return settings;
}

std::shared_ptr<Simulation> start(const Settings& settings, const Machine& machine) {
    std::vector<std::string> notes;
    return start_simulation(settings, machine, notes);
}

Runner engine(const std::string& name, const Settings& settings, const Machine& machine) {
    return {name, settings.get("species.fish.count").number(),
            [=] { return [simulation = start(settings, machine)] { simulation->step(); }; }};
}

Runner baseline(const Settings& settings) {
    return {"plain cell list, 1 thread", settings.get("species.fish.count").number(), [=] {
                auto plain = std::make_shared<PlainSchool>(settings, start(settings, {})->frame());
                return [plain] { plain->step(); };
            }};
}

int steps_of(const Settings& settings) {
    return static_cast<int>(settings.get("steps").whole());
}

std::uint64_t hash_after(const Settings& settings, const Machine& machine) {
    const auto simulation = start(settings, machine);
    while (simulation->steps_taken() < steps_of(settings)) simulation->step();
    return simulation->hash();
}

/// A race means nothing unless both do the same work.
void check_baseline() {
    Settings settings = school(100'000);
    settings.set("species.fish.randomness", 0, "bench");
    const auto simulation = start(settings, {});
    PlainSchool plain(settings, simulation->frame());
    plain.step();
    simulation->step();
    const std::vector<float> headings = simulation->frame().species.front().headings;
    const auto same =
        std::count_if(plain.fish().begin(), plain.fish().end(), [&](const auto& fish) {
            const std::size_t at = 2 * std::size_t{fish.id};
            return std::hypot(fish.heading_x - headings[at], fish.heading_y - headings[at + 1]) <
                   1e-4;
        });
    // The rest have a neighbor so near the edge of a zone that the baseline's floats decide
    // otherwise.
    fmt::print("After one step without noise, {} of 100000 headings equal the baseline's.\n", same);
    if (same < 99'800) throw std::runtime_error("the baseline computes something else");
}

void race_school(int count, int rounds) {
    fmt::print("\n{} fish, all neighbors\n", count);
    const Settings settings = school(count);
    const auto times = race({baseline(settings), engine("throng, 1 thread", settings, {1}),
                             engine("throng, 2 threads", settings, {2})},
                            steps_of(settings), rounds);
    print_ratio("one thread, times the baseline's speed", times[0], times[1], "at least 6");
    print_ratio("two threads, times one thread's speed", times[1], times[2], "at least 1.6");
}

void race_picks() {
    fmt::print("\n100000 fish, accounted_fish = 4, 1 thread\n");
    const Settings settings = school(100'000, 4);
    const auto times = race({engine("the scenario's density", settings, {1}),
                             engine("ten times the density", school(100'000, 4, 10), {1})},
                            steps_of(settings), 5);
    print_ratio("dense, times the cost", times[1], times[0], "at most 1.5");
}

void race_gpu() {
    const Machine gpu{.device = "cuda"};
    try {
        start(school(100), gpu);
    } catch (const InputError& error) {
        fmt::print("\nNo GPU figures: {}\n", error.what());
        return;
    }
    for (const auto& [count, picks] : {std::pair{100'000, Value("all")},
                                       {1'000'000, "all"},
                                       {1'000'000, 4},
                                       {10'000'000, "all"}}) {
        fmt::print("\n{} fish, accounted_fish = {}\n", count, to_toml(picks));
        const Settings settings = school(count, picks);
        const auto times =
            race({engine("throng, every core", settings, {}), engine("throng, GPU", settings, gpu)},
                 steps_of(settings), 3);
        print_ratio("GPU, times the speed of every core", times[0], times[1], "");
        print_ratio("GPU, billion agent-steps a second", Times(times[1].size(), 1), times[1],
                    count == 1'000'000 ? "above 1" : "");
        if (hash_after(settings, {}) != hash_after(settings, gpu))
            throw std::runtime_error("the GPU's hash differs");
    }
}

/// Runs the real program, so that metrics, results and the picture count too.
void measure_memory() {
    constexpr int count = 10'000'000;
    fmt::print("\n{} fish, `throng run --steps 10 --out`\n", count);
    std::fflush(stdout);
    const auto folder =
        std::filesystem::temp_directory_path() / fmt::format("throng-bench-{}", getpid());
    std::vector<std::string> words{THRONG_PROGRAM,
                                   "run",
                                   scenario,
                                   "--steps",
                                   "10",
                                   "--out",
                                   folder,
                                   "--set",
                                   fmt::format("fish.count={}", count),
                                   "--set",
                                   fmt::format("world.size=[{0},{0}]", side_for(count))};
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    pid_t child = 0;
    int status = -1;
    rusage usage{};
    if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0)
        wait4(child, &status, 0, &usage);
    std::filesystem::remove_all(folder);
    if (status != 0) throw std::runtime_error("the run failed");
    fmt::print("  peak memory of the process: {:.1f} bytes an agent    target: at most 100\n",
               static_cast<double>(usage.ru_maxrss) * 1024 / count);
}

void run(const std::vector<std::string>& wanted) {
    const std::vector<std::pair<std::string, void (*)()>> parts = {
        {"school",
         [] {
             check_baseline();
             race_school(100'000, 5);
         }},
        {"million", [] { race_school(1'000'000, 3); }},
        {"picks", race_picks},
        {"fields", race_fields},
        {"memory", measure_memory},
        {"gpu", race_gpu},
    };
    std::string names;
    for (const auto& part : parts) names += " " + part.first + " ";
    for (const std::string& name : wanted)
        if (names.find(" " + name + " ") == std::string::npos)
            throw InputError(fmt::format("there is no part '{}'; choose from{}", name, names));

    fmt::print("{} cores, {}. Medians over rounds, with their range.\n", core_count(),
               simd_targets().front());
    for (const auto& [name, part] : parts)
        if (wanted.empty() || std::count(wanted.begin(), wanted.end(), name) > 0) part();
}

}  // namespace
}  // namespace throng::bench

int main(int count, char** arguments) {
    try {
        throng::bench::run({arguments + 1, arguments + count});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "throng_bench: %s\n", error.what());
        return 1;
    }
}
