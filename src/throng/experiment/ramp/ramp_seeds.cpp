#include "throng/experiment/ramp/ramp_seeds.h"

#include <atomic>
#include <mutex>
#include <utility>

namespace throng {
namespace {

constexpr std::size_t pictured_levels = 4;

bool is_pictured(std::size_t level, std::size_t levels) {
    for (std::size_t i = 0; i < pictured_levels; ++i)
        if (level == i * (levels - 1) / (pictured_levels - 1)) return true;
    return false;
}

/// Hands seeds to threads, and their runs to the host.
class SeedPool {
public:
    SeedPool(const RampSchedule& schedule, const SweepContext& context, const RampHost& host)
        : schedule_(&schedule), context_(&context), host_(&host) {}

    std::vector<RampFrame> run(const ExecutionOptions& execution) {
        share_threads(context_->runs_at_once(), execution, stopped_, [&](const auto& share) {
            while (const std::optional<std::int64_t> replicate = next()) {
                const std::optional<RampRun> run = perform(*replicate, share);
                const std::scoped_lock lock(mutex_);
                if (run && !host_->finished_seeds.contains(run->seed)) host_->finish(*run);
            }
        });
        return std::move(frames_);
    }

private:
    /// A thread that finds the host busy does not wait for it.
    bool go_on() {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (lock && !host_->go_on(steps_)) stopped_ = true;
        return !stopped_;
    }

    std::optional<std::int64_t> next() {
        if (!go_on()) return std::nullopt;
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
            return go_on();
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

    std::mutex mutex_;  // for the host, and for the seeds to hand out
    std::int64_t handed_out_ = 0;
};

}  // namespace

std::vector<RampFrame> run_seeds(const RampSchedule& schedule, const SweepContext& context,
                                 const ExecutionOptions& execution, const RampHost& host) {
    return SeedPool(schedule, context, host).run(execution);
}

}  // namespace throng
