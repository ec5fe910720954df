#include "throng/experiment/ramp/ramp_seeds.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace throng {
namespace {

constexpr std::size_t pictured_levels = 4;
constexpr std::chrono::milliseconds asking_interval{50};

bool is_pictured(std::size_t level, std::size_t levels) {
    for (std::size_t i = 0; i < pictured_levels; ++i)
        if (level == i * (levels - 1) / (pictured_levels - 1)) return true;
    return false;
}

/// Hands seeds to threads, and their runs back.
class SeedPool {
public:
    SeedPool(const RampSchedule& schedule, const SweepContext& context, const RampHost& host,
             int threads)
        : schedule_(&schedule), context_(&context), host_(&host), working_(threads) {}

    void work(const ExecutionOptions& execution) {
        try {
            while (const std::optional<std::int64_t> replicate = next()) {
                std::optional<RampRun> run = perform(*replicate, execution);
                const std::scoped_lock lock(mutex_);
                if (run && !host_->finished_seeds.contains(run->seed))
                    finished_.push_back(std::move(*run));
                changed_.notify_all();
            }
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            failure_ = std::current_exception();
            stopped_ = true;
        }
        const std::scoped_lock lock(mutex_);
        --working_;
        changed_.notify_all();
    }

    /// Passes runs to the host until the threads are done.
    void collect() {
        std::unique_lock lock(mutex_);
        while (working_ > 0 || !finished_.empty()) {
            if (!finished_.empty()) {
                const std::vector<RampRun> runs = std::exchange(finished_, {});
                lock.unlock();
                for (const RampRun& run : runs) host_->finish(run);
                lock.lock();
            } else {
                changed_.wait_for(lock, asking_interval);
            }
            if (!stopped_ && !host_->go_on(steps_)) stopped_ = true;
        }
        if (failure_) std::rethrow_exception(failure_);
    }

    void stop() { stopped_ = true; }

    std::vector<RampFrame> take_frames() { return std::move(frames_); }

private:
    std::optional<std::int64_t> next() {
        const std::scoped_lock lock(mutex_);
        while (!stopped_ && handed_out_ < schedule_->experiment().seeds) {
            const std::int64_t replicate = handed_out_++;
            if (replicate == 0 ||
                !host_->finished_seeds.contains(context_->plan().seed_of(replicate)))
                return replicate;
            steps_ += schedule_->steps();
        }
        return std::nullopt;
    }

    std::optional<RampRun> perform(std::int64_t replicate, const ExecutionOptions& execution) {
        const std::int64_t seed = context_->plan().seed_of(replicate);
        std::unique_ptr<ScenarioRun> played;
        try {
            played = context_->start(replicate, execution);
        } catch (const InputError& error) {
            return RampRun{.seed = seed, .error = error.what()};
        }

        std::vector<RampFrame> frames;
        RampWatcher watcher;
        watcher.go_on = [&] {
            steps_.fetch_add(1, std::memory_order_relaxed);
            return !stopped_;
        };
        watcher.hold_ends = [&](const RampRow& row, const Simulation& simulation) {
            if (replicate == 0 && is_pictured(row.level, schedule_->values().size()))
                frames.push_back({seed, row.direction, row.level, simulation.frame()});
        };
        std::optional<RampRun> run = schedule_->perform(std::move(played), watcher);
        if (run) steps_ += schedule_->steps() - run->steps;
        if (run && replicate == 0) frames_ = std::move(frames);
        return run;
    }

    const RampSchedule* schedule_;
    const SweepContext* context_;
    const RampHost* host_;
    std::atomic<std::int64_t> steps_ = 0;
    std::atomic<bool> stopped_ = false;
    std::vector<RampFrame> frames_;  // only the first seed's thread writes them

    std::mutex mutex_;
    std::condition_variable changed_;
    int working_;
    std::int64_t handed_out_ = 0;
    std::vector<RampRun> finished_;
    std::exception_ptr failure_;
};

}  // namespace

std::vector<RampFrame> run_seeds(const RampSchedule& schedule, const SweepContext& context,
                                 const ExecutionOptions& execution, const RampHost& host) {
    const int count = static_cast<int>(std::min<std::int64_t>(
        {context.runs_at_once(), execution.threads, schedule.experiment().seeds}));
    SeedPool pool(schedule, context, host, count);
    std::vector<std::jthread> threads;
    threads.reserve(count);
    try {
        for (int i = 0; i < count; ++i) {
            ExecutionOptions share = execution;
            share.threads = (execution.threads + i) / count;
            threads.emplace_back([&pool, share] { pool.work(share); });
        }
        pool.collect();
    } catch (...) {
        pool.stop();
        throw;
    }
    return pool.take_frames();
}

}  // namespace throng
