#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <vector>

#include "throng/experiment/ramp/ramp_schedule.h"
#include "throng/experiment/sweep_context.h"

namespace throng {

/// How a front end follows the seeds. Any thread may call its functions, but only one at a time.
struct RampHost {
    /// Those that need not run again. The first seed does all the same, for its frames.
    std::set<std::int64_t> finished_seeds;
    /// Gets each other seed as it ends.
    std::function<void(const RampRun&)> finish;
    /// Asked before nearly every step, with the steps of all seeds so far.
    /// False abandons the seeds that are not finished.
    std::function<bool(std::int64_t)> go_on;
};

/// Performs a ramp's seeds on the threads of a resolved machine. The context has the schedule's
/// plan. Returns the first seed's frames, if it was finished, at a few levels from lowest to
/// highest.
std::vector<RampFrame> run_seeds(const RampSchedule& schedule, const SweepContext& context,
                                 const ExecutionOptions& execution, const RampHost& host);

}  // namespace throng
