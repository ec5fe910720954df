#include "throng/experiment/cluster/rank_leader.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <utility>

#include "throng/experiment/cluster/rank_messages.h"
#include "throng/scenario/built_in.h"

namespace throng {
namespace {

/// Short runs are fetched this far ahead, so that no thread waits for rank 0. Long ones are not
/// fetched ahead at all, so that none lies here while another rank is idle.
constexpr double reserve_seconds = 0.1;
constexpr double max_reserve_per_thread = 64;

/// Stands between this rank's threads and the one that talks to rank 0.
class RemoteQueue final : public RunQueue {
public:
    RemoteQueue(std::int64_t share, int threads) : share_(share), threads_(threads) {}

    std::int64_t left() const override { return share_; }
    bool go_on() const override { return !halted_; }

    std::optional<std::int64_t> next() override {
        std::unique_lock lock(mutex_);
        is_awaited_ = true;
        arrived_.wait(lock, [&] { return !reserve_.empty() || is_exhausted_ || halted_; });
        is_awaited_ = false;
        if (reserve_.empty() || halted_) return std::nullopt;
        const std::int64_t run = reserve_.front();
        reserve_.pop_front();
        return run;
    }

    void finish(const RunResult& result) override {
        auto message = compose(Subject::result, pack(result));
        const std::scoped_lock lock(mutex_);
        outbox_.push_back(std::move(message));
        // One long run outweighs many short ones.
        run_seconds_ = std::max(result.step_seconds, 0.75 * run_seconds_);
    }

    /// The results so far, and a wish if the reserve runs low.
    std::vector<std::shared_ptr<const std::string>> take_messages() {
        const std::scoped_lock lock(mutex_);
        const double each = std::min(reserve_seconds / run_seconds_, max_reserve_per_thread);
        const std::int64_t full =
            static_cast<std::int64_t>(each) * threads_ + (is_awaited_ ? 1 : 0);
        if (!has_wished_ && !is_exhausted_ && 2 * std::ssize(reserve_) < full) {
            outbox_.push_back(compose(Subject::wish, full - std::ssize(reserve_)));
            has_wished_ = true;
        }
        return std::exchange(outbox_, {});
    }

    void add_runs(const std::vector<std::int64_t>& runs) {
        const std::scoped_lock lock(mutex_);
        has_wished_ = false;
        is_exhausted_ = runs.empty();
        reserve_.insert(reserve_.end(), runs.begin(), runs.end());
        arrived_.notify_all();
    }

    void halt() {
        const std::scoped_lock lock(mutex_);
        halted_ = true;
        arrived_.notify_all();
    }

private:
    std::int64_t share_;
    int threads_;
    std::atomic<bool> halted_ = false;

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<std::int64_t> reserve_;
    std::vector<std::shared_ptr<const std::string>> outbox_;
    double run_seconds_ = 1.25 * reserve_seconds;  // so the first run is not taken to be short
    bool is_awaited_ = false;
    bool has_wished_ = false;
    bool is_exhausted_ = false;
};

class Follower {
public:
    Follower(Ranks& ranks, std::uint64_t memory_bytes)
        : ranks_(&ranks), node_bytes_(memory_bytes) {}
    ~Follower() { halt(); }
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;

    void obey(const std::string& message) {
        const Subject subject = subject_of(message);
        if (subject == Subject::job) prepare(content_of(message));
        if (subject == Subject::begin) begin(content_of(message).get<std::int64_t>());
        if (subject == Subject::runs)
            queue_->add_runs(content_of(message).get<std::vector<std::int64_t>>());
        if (subject == Subject::halt) halt();
    }

    void report() {
        if (!work_.valid()) return;
        const bool is_done = work_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        for (auto& message : queue_->take_messages()) ranks_->send(0, std::move(message));
        if (!is_done) return;
        work_.get();
        ranks_->send(0, compose(Subject::idle));
    }

private:
    void prepare(const Content& job) {
        if (const auto theirs = job.at("version").get<std::string>(); theirs != version()) {
            throw InputError(fmt::format(
                "this is throng {} and rank 0 is {}; give all the same one", version(), theirs));
        }
        execution_ = execution_of_rank({.threads = job.at("threads").get<int>(),
                                        .simd = job.at("simd").get<std::string>(),
                                        .memory_bytes = node_bytes_},
                                       ranks_->node());
        runs_ = unpack_runs(job.at("runs"), execution_);
        ranks_->send(0, compose(Subject::ready, execution_.threads));
    }

    void begin(std::int64_t share) {
        queue_ = std::make_unique<RemoteQueue>(share, runs_->runs_at_once());
        work_ =
            std::async(std::launch::async, [this] { run_on_threads(*runs_, *queue_, execution_); });
    }

    void halt() {
        if (queue_) queue_->halt();
    }

    Ranks* ranks_;
    std::uint64_t node_bytes_;
    ExecutionOptions execution_;
    std::unique_ptr<RunSet> runs_;
    std::unique_ptr<RemoteQueue> queue_;
    std::future<void> work_;  // last, since its end waits for the threads
};

}  // namespace

int follow_rank_0(Ranks& ranks, std::uint64_t memory_bytes) {
    Follower follower(ranks, memory_bytes);
    for (;;) {
        const std::optional<Ranks::Message> message = ranks.receive();
        if (message && subject_of(message->bytes) == Subject::dismiss) {
            ranks.send(0, compose(Subject::goodbye));
            return content_of(message->bytes).get<int>();
        }
        try {
            if (message) follower.obey(message->bytes);
            follower.report();
        } catch (const std::exception& error) {
            ranks.send(0, compose(Subject::failure, error.what()));
        }
    }
}

}  // namespace throng
