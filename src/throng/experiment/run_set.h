#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "throng/core/execution.h"
#include "throng/experiment/run_result.h"

namespace throng {

/// The content of input files, by path.
using InputFiles = std::map<std::string, std::string>;

/// Numbered runs, of a sweep or of a fit's round. Any number of threads may use it at once.
class RunSet {
public:
    /// Performs runs one after another. A run that fails has its reason in the result. `go_on` is
    /// asked before every step; if it says no, there is no result.
    using Worker = std::function<std::optional<RunResult>(std::int64_t run,
                                                          const std::function<bool()>& go_on)>;

    virtual ~RunSet() = default;

    /// For one thread. It must not outlive this.
    virtual Worker worker(const ExecutionOptions& execution) const = 0;

    /// How many runs fit into the machine's memory at once; at least 1.
    virtual int runs_at_once() const = 0;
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
void run_on_threads(const RunSet& runs, RunQueue& queue, const ExecutionOptions& execution);

}  // namespace throng
