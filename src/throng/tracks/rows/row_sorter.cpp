#include "throng/tracks/rows/row_sorter.h"

#include <algorithm>
#include <functional>

namespace throng {

RowSorter::RowSorter(std::unique_ptr<Scratch> scratch, std::size_t batch_rows)
    : scratch_(std::move(scratch)), batch_rows_(batch_rows) {}

void RowSorter::add(const TrackRow& row) {
    if (scratch_ && batch_.size() == batch_rows_) spill();
    batch_.push_back(row);
}

void RowSorter::sort_batch() {
    const auto before = [](const TrackRow& a, const TrackRow& b) { return a.moment < b.moment; };
    if (!std::is_sorted(batch_.begin(), batch_.end(), before))
        std::stable_sort(batch_.begin(), batch_.end(), before);
}

void RowSorter::spill() {
    sort_batch();
    scratch_->append(
        {reinterpret_cast<const char*>(batch_.data()), batch_.size() * sizeof(TrackRow)});
    // A table that is in order already makes a single run.
    if (runs_.empty() || batch_.front().moment < last_spilled_) {
        const std::uint64_t begin = runs_.empty() ? 0 : runs_.back().end;
        runs_.push_back({begin, begin});
    }
    runs_.back().end += batch_.size();
    last_spilled_ = batch_.back().moment;
    batch_.clear();
}

void RowSorter::rewind() {
    if (runs_.empty()) {
        sort_batch();
        runs_.emplace_back().rows = std::exchange(batch_, {});
        scratch_.reset();
    } else if (!batch_.empty()) {
        spill();
        batch_.shrink_to_fit();
    }
    heap_.clear();
    for (std::size_t index = 0; index < runs_.size(); ++index) {
        Run& run = runs_[index];
        run.loaded = run.begin;
        run.next = 0;
        if (scratch_) run.rows.clear();
        queue(index);
    }
}

void RowSorter::queue(std::size_t run_index) {
    Run& run = runs_[run_index];
    if (run.next == run.rows.size()) {
        if (run.loaded == run.end) return;
        const std::uint64_t share = std::clamp<std::uint64_t>(batch_rows_ / runs_.size(), 32, 4096);
        run.rows.resize(static_cast<std::size_t>(std::min(share, run.end - run.loaded)));
        scratch_->read(run.loaded * sizeof(TrackRow), run.rows.size() * sizeof(TrackRow),
                       reinterpret_cast<char*>(run.rows.data()));
        run.loaded += run.rows.size();
        run.next = 0;
    }
    heap_.emplace_back(run.rows[run.next].moment, run_index);
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
}

const TrackRow* RowSorter::peek() const {
    if (heap_.empty()) return nullptr;
    const Run& run = runs_[heap_.front().second];
    return &run.rows[run.next];
}

void RowSorter::pop() {
    const std::size_t run = heap_.front().second;
    std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
    heap_.pop_back();
    ++runs_[run].next;
    queue(run);
}

}  // namespace throng
