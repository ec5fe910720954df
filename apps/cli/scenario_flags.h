#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "throng/scenario/scenario_run.h"

namespace throng::cli {

/// The options of every subcommand that takes a scenario.
struct ScenarioFlags {
    std::optional<std::int64_t> steps;
    std::optional<std::int64_t> seed;
    std::vector<std::string> sets;
    std::optional<std::string> replay;
    std::optional<std::int64_t> threads;
    std::optional<std::string> simd;
    std::optional<std::string> device;

    bool change_values() const { return steps || seed || !sets.empty(); }
};

/// The positional argument SCENARIO.
Flag scenario_argument(std::optional<std::string>& scenario, bool required);

/// Adds --steps, --seed and --set.
void add_value_flags(Command& command, ScenarioFlags& flags);

/// Adds those, and --replay, --threads, --simd and --device.
void add_scenario_flags(Command& command, ScenarioFlags& flags);

/// The machine that the flags ask for, resolved, with the memory that this process may use.
ExecutionOptions chosen_execution(const ScenarioFlags& flags);

/// Applies --set, then --steps and --seed, and returns the paths that they named.
std::vector<std::string> apply_flags(Settings& settings, const ScenarioFlags& flags);

/// That scenario at step 0. Warnings go to standard error.
std::unique_ptr<ScenarioRun> start_scenario(const std::string& scenario,
                                            const ScenarioFlags& flags);

/// --checkpoint-every, and its check, which throws InputError.
Flag checkpoint_flag(std::optional<double>& seconds);
void check_checkpoint_interval(const std::optional<double>& seconds, bool has_folder);

}  // namespace throng::cli
