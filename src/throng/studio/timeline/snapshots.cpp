#include "throng/studio/timeline/snapshots.h"

#include <cstdlib>
#include <iterator>
#include <limits>
#include <utility>

namespace throng::studio {

void Snapshots::add(Snapshot snapshot) {
    const std::int64_t newest = snapshot.step;
    snapshot.bytes.shrink_to_fit();
    by_step_[newest] = std::move(snapshot);
    while (by_step_.size() > 1 && (by_step_.size() > max_count || bytes() > budget_)) {
        auto least_missed = by_step_.find(newest);
        double least_loss = std::numeric_limits<double>::infinity();
        for (auto one = std::next(by_step_.begin()); one != by_step_.end(); ++one) {
            if (one->first == newest) continue;
            const auto next = std::next(one);
            const std::int64_t gap =
                (next == by_step_.end() ? one : next)->first - std::prev(one)->first;
            const double loss =
                static_cast<double>(gap) / static_cast<double>(std::abs(one->first - newest));
            if (loss >= least_loss) continue;
            least_loss = loss;
            least_missed = one;
        }
        by_step_.erase(least_missed);
    }
}

void Snapshots::drop_after(std::int64_t step) {
    by_step_.erase(by_step_.upper_bound(step), by_step_.end());
}

const Snapshot& Snapshots::before(std::int64_t step) const {
    return std::prev(by_step_.upper_bound(step))->second;
}

std::size_t Snapshots::bytes() const {
    std::size_t total = 0;
    for (const auto& [step, snapshot] : by_step_) total += snapshot.bytes.size();
    return total;
}

}  // namespace throng::studio
