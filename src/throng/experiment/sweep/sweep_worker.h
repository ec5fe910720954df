#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "throng/experiment/sweep_context.h"
#include "throng/scenario/advance.h"

namespace throng {

/// Performs runs one after another, for one thread. To build a model costs as much as dozens of
/// small steps, so the next replicate of a point takes over the last one's where it can.
class SweepWorker {
public:
    SweepWorker(const SweepContext& context, ExecutionOptions execution);

    /// See RunSet::Worker.
    std::optional<RunResult> perform(std::int64_t run, const std::function<bool()>& go_on);

private:
    void start(std::int64_t run);
    /// Measures as `throng run` does, but not before step `first`. False if it was stopped.
    bool play(std::int64_t first, const std::function<bool()>& go_on);

    const SweepContext* context_;
    ExecutionOptions execution_;
    std::int64_t point_ = -1;
    Run run_;
};

}  // namespace throng
