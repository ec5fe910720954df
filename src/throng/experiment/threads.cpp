#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "throng/experiment/run_set.h"

namespace throng {

void share_threads(std::int64_t most, const ExecutionOptions& execution, std::atomic<bool>& stopped,
                   const std::function<void(const ExecutionOptions&)>& work) {
    const auto count = static_cast<int>(std::min<std::int64_t>(most, execution.threads));
    if (count == 0) return;
    std::atomic<bool> has_failed = false;
    std::exception_ptr failure;
    const auto fail = [&] {
        if (!has_failed.exchange(true)) failure = std::current_exception();
        stopped = true;
    };
    const auto work_as = [&](int worker) {
        try {
            ExecutionOptions share = execution;
            share.threads = (execution.threads + worker) / count;
            work(share);
        } catch (...) {
            fail();
        }
    };

    std::vector<std::thread> others;
    try {
        for (int worker = 1; worker < count; ++worker) others.emplace_back(work_as, worker);
    } catch (...) {
        fail();
    }
    work_as(0);
    for (std::thread& other : others) other.join();
    if (failure) std::rethrow_exception(failure);
}

void run_on_threads(const RunSet& runs, RunQueue& queue, const ExecutionOptions& execution) {
    std::mutex mutex;
    std::atomic<bool> has_failed = false;
    const std::function<bool()> go_on = [&] { return !has_failed && queue.go_on(); };
    const auto swap_for_next = [&](const std::optional<RunResult>& result) {
        const std::scoped_lock lock(mutex);
        if (result && !has_failed) queue.finish(*result);
        return go_on() ? queue.next() : std::nullopt;
    };
    const std::int64_t most = std::min<std::int64_t>(queue.left(), runs.runs_at_once());
    share_threads(most, execution, has_failed, [&](const ExecutionOptions& share) {
        const RunSet::Worker perform = runs.worker(share);
        for (std::optional<std::int64_t> run = swap_for_next({}); run;)
            run = swap_for_next(perform(*run, go_on));
    });
}

}  // namespace throng
