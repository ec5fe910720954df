#include "sweep.h"

#include <fmt/core.h>

#include <chrono>

#include "engine.h"
#include "process.h"
#include "throng/experiment/sweep/results.h"

namespace throng::bench {
namespace {

/// The real program from its start to its exit, so the database and the report count too.
void measure(int steps, const std::string& target) {
    using Clock = std::chrono::steady_clock;
    constexpr int rounds = 3;
    fmt::print("\n`throng sweep` of 1000 runs of rout, {} steps each\n", steps);
    const std::filesystem::path folder = scratch_path();
    const auto cores = static_cast<double>(core_count());
    Times whole;
    Times stepping;
    Times busy;
    for (int round = 0; round < rounds; ++round) {
        const Clock::time_point began = Clock::now();
        const rusage usage =
            Process({THRONG_PROGRAM, "sweep", "rout", "--steps", std::to_string(steps), "--vary",
                     "white.count=41:59:10", "--seeds", "100", "--out", folder})
                .finish();
        whole.push_back(std::chrono::duration<double>(Clock::now() - began).count());
        busy.push_back(processor_seconds(usage) / cores);
        stepping.push_back(0);
        Results(folder).for_each(
            [&](const RunResult& run) { stepping.back() += run.step_seconds / cores; });
        std::filesystem::remove_all(folder);
    }
    print_ratio("seconds in all", whole, Times(rounds, 1), "");
    print_ratio("times the stepping divided by the cores", whole, stepping, target);
    print_ratio("the share of the cores that it got", busy, whole, "");
}

}  // namespace

void measure_sweep() {
    measure(300, "at most 1.1");
    measure(3000, "");
}

}  // namespace throng::bench
