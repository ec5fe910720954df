#include "engine.h"

#include <fmt/core.h>
#include <unistd.h>

#include "throng/core/device.h"
#include "throng/io/scenario_file.h"

namespace throng::bench {
namespace {

std::uint64_t hash_at_end(const Settings& settings, const ExecutionOptions& execution) {
    const auto simulation = start(settings, execution);
    while (simulation->steps_taken() < steps_of(settings)) simulation->step();
    return simulation->hash();
}

}  // namespace

std::shared_ptr<Simulation> start(const Settings& settings, const ExecutionOptions& execution) {
    std::vector<std::string> notes;
    return start_simulation(settings, execution, notes);
}

Runner engine(const std::string& name, const Settings& settings,
              const ExecutionOptions& execution) {
    double agents = 0;
    for (const std::string& species : settings.names("species"))
        agents += settings.get("species." + species + ".count").number();
    return {name, agents,
            [=] { return [simulation = start(settings, execution)] { simulation->step(); }; }};
}

int steps_of(const Settings& settings) {
    return static_cast<int>(settings.get("steps").whole());
}

std::filesystem::path scratch_path() {
    return std::filesystem::temp_directory_path() / fmt::format("throng-bench-{}", getpid());
}

void race_on_gpu(const std::string& title, const Settings& settings, const std::string& target) {
    fmt::print("\n{}\n", title);
    const ExecutionOptions gpu{.device = "cuda"};
    try {
        open_gpu(resolved(gpu));
    } catch (const InputError& error) {
        fmt::print("  No GPU figures: {}\n", error.what());
        return;
    }
    const auto times =
        race({engine("throng, every core", settings, {}), engine("throng, GPU", settings, gpu)},
             steps_of(settings), 3);
    print_ratio("GPU, times the speed of every core", times[0], times[1], "");
    print_ratio("GPU, billion agent-steps a second", Times(times[1].size(), 1), times[1], target);
    if (hash_at_end(settings, {}) != hash_at_end(settings, gpu))
        throw std::runtime_error("the GPU's hash differs");
}

}  // namespace throng::bench
