#pragma once

// What the command line's flags and Python's keywords do to a scenario, with the same messages.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/scenario/scenario_run.h"

namespace throng {

struct ScenarioChanges {
    std::optional<std::int64_t> steps;
    std::optional<std::int64_t> seed;
    std::vector<std::string> sets;  ///< each PATH=VALUE
};

/// Applies `sets`, then `steps` and `seed`, and returns the paths that they named. Here and below,
/// warnings for the user are added to `notes`, and what is wrong is an InputError.
std::vector<std::string> apply_changes(Settings& settings, const ScenarioChanges& changes,
                                       std::vector<std::string>& notes);

/// The changed scenario at step 0.
std::unique_ptr<ScenarioRun> start_changed(Settings settings, const ScenarioChanges& changes,
                                           const ExecutionOptions& execution,
                                           std::vector<std::string>& notes);

/// A resolved machine, with the memory that this process may use.
ExecutionOptions execution_with(std::int64_t threads, const std::string& simd,
                                const std::string& device);

}  // namespace throng
