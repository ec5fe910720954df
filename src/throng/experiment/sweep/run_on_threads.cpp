#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "throng/experiment/sweep/sweep_worker.h"

namespace throng {

void run_on_threads(const SweepContext& context, RunQueue& queue,
                    const ExecutionOptions& execution) {
    const auto at_once = static_cast<int>(
        std::min<std::int64_t>({queue.left(), context.runs_at_once(), execution.threads}));
    if (at_once == 0) return;

    std::mutex mutex;
    std::exception_ptr failure;
    std::atomic<bool> has_failed = false;
    const std::function<bool()> go_on = [&] { return !has_failed && queue.go_on(); };
    const auto fail = [&] {
        const std::scoped_lock lock(mutex);
        if (!has_failed.exchange(true)) failure = std::current_exception();
    };
    const auto swap_for_next = [&](const std::optional<RunResult>& result) {
        const std::scoped_lock lock(mutex);
        if (result && !has_failed) queue.finish(*result);
        return go_on() ? queue.next() : std::nullopt;
    };
    const auto work = [&](int worker) {
        try {
            ExecutionOptions own = execution;
            own.threads = (execution.threads + worker) / at_once;
            SweepWorker sweep_worker(context, own);
            for (std::optional<std::int64_t> run = swap_for_next({}); run;)
                run = swap_for_next(sweep_worker.perform(*run, go_on));
        } catch (...) {
            fail();
        }
    };

    std::vector<std::thread> others;
    try {
        for (int worker = 1; worker < at_once; ++worker) others.emplace_back(work, worker);
    } catch (...) {
        fail();
    }
    work(0);
    for (std::thread& other : others) other.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace throng
