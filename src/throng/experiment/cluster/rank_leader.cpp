#include "throng/experiment/cluster/rank_leader.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <numeric>
#include <stdexcept>

#include "throng/experiment/cluster/rank_messages.h"
#include "throng/experiment/cluster/ranks.h"
#include "throng/io/memory.h"
#include "throng/scenario/built_in.h"

namespace throng {
namespace {

void send_to_all(Ranks& ranks, const std::shared_ptr<const std::string>& message) {
    for (int rank = 1; rank < ranks.count(); ++rank) ranks.send(rank, message);
}

void throw_if_bad_news(const Ranks::Message& message) {
    if (subject_of(message.bytes) != Subject::failure) return;
    throw std::runtime_error(
        fmt::format("rank {}: {}", message.from, content_of(message.bytes).get<std::string>()));
}

/// The sweep's queue, for rank 0's own threads and for the thread that serves the other ranks.
class SharedQueue final : public RunQueue {
public:
    SharedQueue(RunQueue& queue, std::int64_t own_share, int ranks)
        : queue_(&queue), own_share_(own_share), finished_(ranks) {}

    std::int64_t left() const override { return own_share_; }
    bool go_on() const override { return !stopped_ && queue_->go_on(); }
    void finish(const RunResult& result) override { finish_for(0, result); }

    std::optional<std::int64_t> next() override {
        const std::scoped_lock lock(mutex_);
        return stopped_ ? std::nullopt : queue_->next();
    }

    void finish_for(int rank, const RunResult& result) {
        const std::scoped_lock lock(mutex_);
        queue_->finish(result);
        ++finished_[rank];
    }

    /// Near the end a rank gets fewer than it wishes for, so that all end together.
    std::vector<std::int64_t> next_for_rank(std::int64_t wished) {
        const std::scoped_lock lock(mutex_);
        const std::int64_t fair = std::max<std::int64_t>(queue_->left() / std::ssize(finished_), 1);
        std::vector<std::int64_t> runs;
        while (!stopped_ && std::ssize(runs) < std::min(wished, fair)) {
            const std::optional<std::int64_t> run = queue_->next();
            if (!run) break;
            runs.push_back(*run);
        }
        return runs;
    }

    void stop() { stopped_ = true; }
    const std::vector<std::int64_t>& finished() const { return finished_; }

private:
    RunQueue* queue_;
    std::int64_t own_share_;
    std::vector<std::int64_t> finished_;  // by rank
    std::atomic<bool> stopped_ = false;
    std::mutex mutex_;
};

/// Answers the other ranks until all are idle.
void serve(Ranks& ranks, SharedQueue& queue) {
    bool halted = false;
    for (int busy = ranks.count() - 1; busy > 0;) {
        if (!halted && !queue.go_on()) {
            send_to_all(ranks, compose(Subject::halt));
            halted = true;
        }
        const std::optional<Ranks::Message> message = ranks.receive();
        if (!message) continue;
        throw_if_bad_news(*message);
        const Content content = content_of(message->bytes);
        const Subject subject = subject_of(message->bytes);
        if (subject == Subject::idle) --busy;
        if (subject == Subject::result) queue.finish_for(message->from, unpack_result(content));
        if (subject != Subject::wish) continue;
        const std::vector<std::int64_t> runs = queue.next_for_rank(content.get<std::int64_t>());
        ranks.send(message->from, compose(Subject::runs, runs));
    }
}

}  // namespace

ExecutionOptions execution_of_rank(ExecutionOptions asked, const Ranks::Node& node) {
    if (asked.threads == 0) {
        // Ranks on one node may share a container's quota.
        const std::uint64_t quota =
            std::max<std::uint64_t>(control_group_cores("/") / node.cores.size(), 1);
        const std::uint64_t dealt = deal_cores(node.cores)[node.own];
        asked.threads = static_cast<int>(std::min({dealt, std::uint64_t{max_threads}, quota}));
    }
    asked.memory_bytes /= node.cores.size();
    return resolved(asked);
}

RankLeader::RankLeader(Ranks& ranks, const RunSet& runs, const ExecutionOptions& asked)
    : ranks_(&ranks),
      runs_(&runs),
      execution_(execution_of_rank(asked, ranks.node())),
      threads_(ranks.count(), execution_.threads) {
    send_to_all(ranks, compose(Subject::job, {{"version", version()},
                                              {"threads", asked.threads},
                                              {"simd", asked.simd},
                                              {"runs", pack(runs)}}));
    for (int waiting = ranks.count() - 1; waiting > 0;) {
        const std::optional<Ranks::Message> message = ranks.receive();
        if (!message) continue;
        throw_if_bad_news(*message);
        threads_[message->from] = content_of(message->bytes).get<int>();
        --waiting;
    }
}

int RankLeader::threads() const {
    return std::accumulate(threads_.begin(), threads_.end(), 0);
}

std::vector<std::int64_t> RankLeader::run(RunQueue& queue) {
    // A share only tells a rank whether to give a run several threads. It limits nothing.
    const std::int64_t runs = std::min<std::int64_t>(queue.left(), threads());
    const auto share_of = [&](int rank) {
        return (runs * threads_[rank] + threads() - 1) / threads();
    };
    for (int rank = 1; rank < ranks_->count(); ++rank)
        ranks_->send(rank, compose(Subject::begin, share_of(rank)));

    SharedQueue shared(queue, share_of(0), ranks_->count());
    const auto stopping_all_on_failure = [&](const auto& work) {
        try {
            work();
        } catch (...) {
            shared.stop();
            throw;
        }
    };
    std::future<void> own = std::async(std::launch::async, stopping_all_on_failure,
                                       [&] { run_on_threads(*runs_, shared, execution_); });
    stopping_all_on_failure([&] { serve(*ranks_, shared); });
    own.get();
    return shared.finished();
}

void dismiss_ranks(Ranks& ranks, int status) {
    send_to_all(ranks, compose(Subject::dismiss, status));
    // MPI may end only once every message has been received.
    for (int present = ranks.count() - 1; present > 0;) {
        const std::optional<Ranks::Message> message = ranks.receive();
        if (message && subject_of(message->bytes) == Subject::goodbye) --present;
    }
}

std::vector<int> deal_cores(const std::vector<std::vector<int>>& allowed) {
    std::map<int, std::vector<std::size_t>> ranks_by_core;
    for (std::size_t rank = 0; rank < allowed.size(); ++rank)
        for (const int core : allowed[rank]) ranks_by_core[core].push_back(rank);

    std::vector<int> dealt(allowed.size(), 0);
    // On a tie the later rank wins, since rank 0 also keeps the results.
    const auto has_fewer = [&](std::size_t a, std::size_t b) { return dealt[a] < dealt[b]; };
    for (const auto& [core, ranks] : ranks_by_core)
        ++dealt[*std::min_element(ranks.rbegin(), ranks.rend(), has_fewer)];
    for (int& cores : dealt) cores = std::max(cores, 1);
    return dealt;
}

}  // namespace throng
