#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>

#include "throng/formats/metric_table.h"
#include "throng/scenario/scenario_run.h"

namespace throng {

/// A simulation, and what has been noted of it so far.
struct Run {
    std::unique_ptr<ScenarioRun> simulation;
    MetricTable metrics;
    std::int64_t record_every = 0;  ///< steps between recorded frames; 0 for none
    double step_seconds = 0;        ///< spent in step() since the run was started or loaded
    std::exception_ptr failure;     ///< what ended the last advance(), if anything did

    /// The step at which the run is to stop.
    std::int64_t last_step() const { return simulation->last_step(); }
    bool finished() const { return !failure && simulation->is_over(); }
};

/// How a front end follows a run. Each may be left empty.
struct RunWatcher {
    /// Asked before every step, with the steps taken. False breaks the run off there.
    std::function<bool(std::int64_t)> go_on;
    /// Gets the first frame, one every `record_every` steps, and the last.
    std::function<void(const Frame&)> record;
    /// Called before every step, once the present one is measured and recorded.
    std::function<void()> between_steps;
    /// Takes each step in place of the simulation's step(), as with rules of the caller's own.
    std::function<void()> step;
    /// Which steps before the end are measured, in place of those that the scenario names.
    std::function<bool(std::int64_t)> measures;
    bool measures_break = true;  ///< a step at which the run is broken off counts as an end
};

/// The one loop that steps and measures. It goes to the scenario's last step or an event's `stop`,
/// measuring at step 0, every `measure_every` steps and at the end. A run that was broken off goes
/// on as if it never had been. A step that fails ends it there, and the caller must throw
/// `run.failure` once it has kept the results. A failure before the first step is thrown at once,
/// since there is nothing to keep.
void advance(Run& run, const RunWatcher& watcher = {});

/// The same for a caller that keeps nothing of a run that fails. Returns whether the run is over.
bool advance_or_throw(Run& run, const RunWatcher& watcher);

}  // namespace throng
