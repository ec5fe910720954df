#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/experiment/plan.h"
#include "throng/experiment/run_result.h"
#include "throng/scenario/scenario_run.h"

namespace throng {

class SharedInputs;

/// The content of input files, by path.
using InputFiles = std::map<std::string, std::string>;

/// A plan that has been tried, with its input files. Any number of threads may use it at once.
class SweepContext {
public:
    /// Reads the input files that `files` lacks, and tries each axis's values and the design's
    /// corners on the scenario. Warnings for the user are added to `notes`. Throws InputError.
    SweepContext(Plan plan, const ExecutionOptions& execution, std::vector<std::string>& notes,
                 InputFiles files = {});
    ~SweepContext();

    const Plan& plan() const { return plan_; }
    const Measures& measures() const { return measures_; }
    SharedInputs& inputs() const { return *inputs_; }

    /// How many runs fit into the machine's memory at once; at least 1, at most its threads.
    int runs_at_once() const { return runs_at_once_; }

    /// A run at step 0, for one who wants to watch it. Throws InputError.
    std::unique_ptr<ScenarioRun> start(std::int64_t run, const ExecutionOptions& execution) const;

private:
    Plan plan_;
    std::unique_ptr<SharedInputs> inputs_;
    Measures measures_;
    int runs_at_once_ = 1;
};

/// The runs that a sweep still needs, and the place for their results. One thread at a time may
/// call next() and finish().
class RunQueue {
public:
    virtual ~RunQueue() = default;
    /// How many runs next() has yet to give.
    virtual std::int64_t left() const = 0;
    /// Nothing once all are handed out, or the sweep is to stop.
    virtual std::optional<std::int64_t> next() = 0;
    /// Stores a result, in any order. Throws if it cannot; the sweep must end then.
    virtual void finish(const RunResult& result) = 0;
    /// False once the sweep is to stop, as after Ctrl-C. Any thread may ask at any time.
    virtual bool go_on() const = 0;
};

/// Calls `work` up to `most` times at once, each with its share of a resolved machine's threads.
/// An exception sets `stopped`, and the first is thrown again once all have returned.
void share_threads(std::int64_t most, const ExecutionOptions& execution, std::atomic<bool>& stopped,
                   const std::function<void(const ExecutionOptions&)>& work);

/// Empties the queue with the threads of a resolved machine: one thread a run, and more where
/// there are fewer runs than threads.
void run_on_threads(const SweepContext& context, RunQueue& queue,
                    const ExecutionOptions& execution);

}  // namespace throng
