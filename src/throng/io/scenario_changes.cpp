#include "throng/io/scenario_changes.h"

#include <fmt/core.h>

#include <utility>

#include "throng/core/error.h"
#include "throng/io/memory.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/text/overrides.h"

namespace throng {

std::vector<std::string> apply_changes(Settings& settings, const ScenarioChanges& changes,
                                       std::vector<std::string>& notes) {
    std::vector<std::string> paths;
    for (const std::string& assignment : changes.sets) {
        const std::vector<std::string> set = apply_override(settings, assignment, "--set", notes);
        paths.insert(paths.end(), set.begin(), set.end());
    }
    for (const std::string& path : paths) {
        if (parent_path(path) == "vars" && !is_variable_used(settings, last_key(path)))
            notes.push_back(fmt::format("--set: {} has no effect: no formula uses it", path));
    }
    for (const auto& [path, value] : {std::pair("steps", changes.steps), {"seed", changes.seed}}) {
        if (!value) continue;
        settings.set(path, *value, fmt::format("--{}", path));
        paths.emplace_back(path);
    }
    return paths;
}

std::unique_ptr<ScenarioRun> start_changed(Settings settings, const ScenarioChanges& changes,
                                           const ExecutionOptions& execution,
                                           std::vector<std::string>& notes) {
    const std::vector<std::string> paths = apply_changes(settings, changes, notes);
    std::unique_ptr<ScenarioRun> simulation = start_simulation(settings, execution, notes);
    for (const std::string& path : paths) {
        const Value& used = simulation->start_settings().get(path);
        if (used == settings.get(path)) continue;
        notes.push_back(
            fmt::format("--set: {} has no effect: an input file makes it {}", path, to_toml(used)));
    }
    return simulation;
}

ExecutionOptions execution_with(std::int64_t threads, const std::string& simd,
                                const std::string& device) {
    if (threads < 0 || threads > max_threads) {
        throw InputError(fmt::format("--threads: expected 1 to {}, or 0 for every core, not {}",
                                     max_threads, threads));
    }
    return resolved({.threads = threads == 0 ? usable_cores() : static_cast<int>(threads),
                     .simd = simd,
                     .device = device,
                     .memory_bytes = usable_memory()});
}

}  // namespace throng
