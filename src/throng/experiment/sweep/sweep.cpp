#include "throng/experiment/sweep/sweep.h"

#include <algorithm>
#include <utility>

namespace throng {
namespace {

class MemoryQueue final : public RunQueue {
public:
    MemoryQueue(std::int64_t runs, const SweepWatcher& watcher) : runs_(runs), watcher_(&watcher) {}

    std::int64_t left() const override { return runs_ - next_; }
    std::optional<std::int64_t> next() override {
        return left() > 0 && go_on() ? std::optional(next_++) : std::nullopt;
    }
    void finish(const RunResult& result) override {
        results_.push_back(result);
        watcher_->kept(result, std::ssize(results_));
    }
    bool go_on() const override { return watcher_->go_on(); }

    std::vector<RunResult> take_results() {
        std::sort(results_.begin(), results_.end(),
                  [](const RunResult& a, const RunResult& b) { return a.run < b.run; });
        return std::move(results_);
    }

private:
    std::int64_t runs_;
    std::int64_t next_ = 0;
    const SweepWatcher* watcher_;
    std::vector<RunResult> results_;
};

}  // namespace

std::vector<RunResult> sweep_in_memory(const SweepContext& context,
                                       const ExecutionOptions& execution,
                                       const SweepWatcher& watcher) {
    MemoryQueue queue(context.plan().runs(), watcher);
    watcher.began(0);
    run_on_threads(context, queue, resolved(execution));
    return queue.take_results();
}

}  // namespace throng
