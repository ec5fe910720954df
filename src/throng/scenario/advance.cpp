#include "throng/scenario/advance.h"

#include <chrono>
#include <new>
#include <utility>

namespace throng {
namespace {

void timed_step(Run& run, const RunWatcher& watcher) {
    const auto began = std::chrono::steady_clock::now();
    if (watcher.step) {
        watcher.step();
    } else {
        run.simulation->step();
    }
    run.step_seconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

/// Without memory a step may break off midway. All else that fails leaves a whole state.
template <class Work>
void note_failure(Run& run, const Work& work) {
    try {
        work();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception&) {
        run.failure = std::current_exception();
    }
}

}  // namespace

void advance(Run& run, const RunWatcher& watcher) {
    ScenarioRun& simulation = *run.simulation;
    const std::int64_t first = simulation.steps_taken();
    run.failure = nullptr;
    simulation.catch_up();
    const bool records = watcher.record && run.record_every > 0;
    for (;;) {
        const std::int64_t step = simulation.steps_taken();
        bool ends = true;
        if (!run.failure && !run.finished())
            note_failure(run, [&] { ends = watcher.go_on && !watcher.go_on(step); });
        if (run.failure && step == first)
            std::rethrow_exception(std::exchange(run.failure, nullptr));
        if (ends && !watcher.measures_break && !run.finished()) return;
        // The row at a break stays only if an unbroken run would have it too.
        run.metrics.drop_from(step);
        if (ends || (watcher.measures ? watcher.measures(step) : simulation.is_measured_now()))
            run.metrics.add_row(simulation);
        if (records && (ends || is_due(step, run.record_every))) watcher.record(simulation.frame());
        if (ends) return;
        if (watcher.between_steps) watcher.between_steps();
        note_failure(run, [&] { timed_step(run, watcher); });
    }
}

bool advance_or_throw(Run& run, const RunWatcher& watcher) {
    advance(run, watcher);
    if (run.failure) std::rethrow_exception(std::exchange(run.failure, nullptr));
    return run.finished();
}

}  // namespace throng
