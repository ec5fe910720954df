#include "throng/io/run.h"

#include <chrono>
#include <new>
#include <utility>

#include "throng/formats/checkpoint.h"
#include "throng/io/files.h"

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
    Playthrough& simulation = *run.simulation;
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
        // The row at a break stays only if an unbroken run would have it too.
        run.metrics.drop_from(step);
        if (ends || simulation.is_measured_now()) run.metrics.add_row(step, simulation.metrics());
        if (records && (ends || is_due(step, run.record_every))) watcher.record(simulation.frame());
        if (ends) return;
        if (watcher.between_steps) watcher.between_steps();
        note_failure(run, [&] { timed_step(run, watcher); });
    }
}

Run load_checkpoint(const std::filesystem::path& path, const Machine& machine) {
    const std::string name = path.string();
    const std::string bytes = read_file(path, machine.memory_bytes);
    Checkpoint checkpoint = parse_checkpoint(bytes, name);
    return {
        .simulation = Playthrough::resume(checkpoint, name, path.parent_path().string(), machine),
        .metrics = std::move(checkpoint.metrics),
        .record_every = checkpoint.record_every};
}

}  // namespace throng
