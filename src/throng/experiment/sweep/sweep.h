#pragma once

// Whole sweeps, for any front end: read_request(), make_experiment(), a Plan, a SweepContext, and
// then sweep_in_memory(), or sweep_into_folder() of the layer `report`.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "throng/experiment/sweep_context.h"

namespace throng {

/// How a front end follows a sweep.
struct SweepWatcher {
    /// Asked before every step, by any thread, so it must be cheap, and must not throw. False
    /// stops the sweep.
    std::function<bool()> go_on = [] { return true; };
    /// Called before the first run, with the number of runs that are there from before.
    std::function<void(std::int64_t found)> began = [](std::int64_t) {};
    /// Gets each run once it is kept, with the number kept so far. Any thread may call it, but only
    /// one at a time.
    std::function<void(const RunResult& result, std::int64_t done)> kept = [](const RunResult&,
                                                                              std::int64_t) {};
};

/// The runs in run order, the failed included. If the watcher stops the sweep, some are missing.
/// Memory grows with their number.
std::vector<RunResult> sweep_in_memory(const SweepContext& context,
                                       const ExecutionOptions& execution,
                                       const SweepWatcher& watcher = {});

}  // namespace throng
