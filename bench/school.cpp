#include "school.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine.h"
#include "plain_school.h"
#include "process.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/scenario.h"

namespace throng::bench {
namespace {

constexpr const char* school_scenario = THRONG_SOURCE_DIR "/bench/school-bench.toml";

/// The side of the world that gives `count` fish the scenario's density times `crowding`.
double side_for(int count, double crowding = 1) {
    return std::round(std::sqrt(5 * count / crowding));
}

}  // namespace

Settings school(int count, const Value& picks, double crowding) {
    Settings settings = read_scenario(school_scenario);
    settings.set("world.size", Value::List(2, side_for(count, crowding)), "bench");
    settings.set("species.fish.count", count, "bench");
    settings.set("species.fish.school.accounted_fish", picks, "bench");
    return settings;
}

Runner baseline(const Settings& settings) {
    return {"plain cell list, 1 thread", settings.get("species.fish.count").number(), [=] {
                auto plain = std::make_shared<PlainSchool>(settings, start(settings, {})->frame());
                return [plain] { plain->step(); };
            }};
}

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

namespace {

void race_count(int count, int rounds) {
    fmt::print("\n{} fish, all neighbors\n", count);
    const Settings settings = school(count);
    const auto times = race({baseline(settings), engine("throng, 1 thread", settings, {1}),
                             engine("throng, 2 threads", settings, {2})},
                            steps_of(settings), rounds);
    print_ratio("one thread, times the baseline's speed", times[0], times[1], "at least 10");
    print_ratio("two threads, times one thread's speed", times[1], times[2], "at least 1.8");
}

}  // namespace

void race_school() {
    check_baseline();
    race_count(100'000, 5);
}

void race_million() {
    race_count(1'000'000, 3);
}

void race_picks() {
    fmt::print("\n100000 fish, accounted_fish = 4, 1 thread\n");
    const Settings settings = school(100'000, 4);
    const auto times = race({engine("the scenario's density", settings, {1}),
                             engine("ten times the density", school(100'000, 4, 10), {1})},
                            steps_of(settings), 5);
    print_ratio("dense, times the cost", times[1], times[0], "at most 1.5");
}

void race_differing() {
    for (const Value& picks : {Value("all"), Value(4)}) {
        fmt::print(
            "\n100000 fish that differ in speed, latency, weight and both zones, "
            "accounted_fish = {}, 1 thread\n",
            to_toml(picks));
        const Settings equal = school(100'000, picks);
        Settings differing = equal;
        for (const std::string key : {"speed", "latency", "school.weight", "school.dist_repulsive",
                                      "school.dist_parallel"}) {
            const std::string path = "species.fish." + key;
            differing.set(path + ".sd", equal.get(path).number() / 20, "bench");
        }
        const auto times = race({engine("equal", equal, {1}), engine("differing", differing, {1})},
                                steps_of(equal), 5);
        print_ratio("differing, times the cost", times[1], times[0], "at most 1.3");
    }
}

void race_nearest() {
    fmt::print("\n100000 fish, 1 thread\n");
    const Settings all = school(100'000);
    const auto nearest = [&](int k) {
        Settings settings = all;
        settings.set("species.fish.school.nearest", k, "bench");
        return engine(fmt::format("the {} nearest", k), settings, {1});
    };
    const auto times =
        race({engine("all neighbors", all, {1}), nearest(7), nearest(15)}, steps_of(all), 5);
    print_ratio("7 nearest, times the cost of all", times[1], times[0], "at most 3");
    print_ratio("15 nearest, times the cost of all", times[2], times[0], "");
}

void race_pair() {
    fmt::print("\n100000 fish, all neighbors, 1 thread\n");
    const Settings zones = school(100'000);
    // The same zones as formulas, so that the fish crowd alike and both tables are read.
    const std::string text = write_scenario(zones);
    const Settings curves =
        parse_scenario(text.substr(0, text.find("[species.fish.school]")) + R"toml(
        [species.fish.pair]
        range = 6
        attraction = "if(r < 3, -1, if(r <= 5.6, 0, 1))"
        alignment = "if(r < 3, 0, if(r <= 5.6, 1, 0))"
        )toml",
                       "bench");
    const auto times =
        race({engine("school", zones, {1}), engine("pair", curves, {1})}, steps_of(zones), 5);
    print_ratio("pair, times the cost of school", times[1], times[0], "at most 2");
}

void race_school_on_gpu() {
    const auto race_with = [](int count, const Value& picks) {
        race_on_gpu(fmt::format("{} fish, accounted_fish = {}", count, to_toml(picks)),
                    school(count, picks), count == 1'000'000 ? "above 1" : "");
    };
    race_with(100'000, "all");
    race_with(1'000'000, "all");
    race_with(1'000'000, 4);
    race_with(10'000'000, "all");
}

void measure_memory() {
    constexpr int count = 10'000'000;
    fmt::print("\n{} fish, `throng run --steps 10 --out`\n", count);
    std::fflush(stdout);
    const std::filesystem::path folder = scratch_path();
    const rusage usage = Process({THRONG_PROGRAM, "run", school_scenario, "--steps", "10", "--out",
                                  folder, "--set", fmt::format("fish.count={}", count), "--set",
                                  fmt::format("world.size=[{0},{0}]", side_for(count))})
                             .finish();
    std::filesystem::remove_all(folder);
    fmt::print("  peak memory of the process: {:.1f} bytes an agent    target: at most 100\n",
               static_cast<double>(usage.ru_maxrss) * 1024 / count);
}

}  // namespace throng::bench
