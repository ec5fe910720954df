#pragma once

// For work that is cut by rows, and so does not fit THRONG_KERNEL.

#include <hwy/targets.h>

#include <algorithm>
#include <atomic>
#include <iterator>

#include "throng/core/device.h"

namespace throng {

/// The entry of a HWY_DISPATCH_TABLE for the device's SIMD target.
template <class Table>
auto for_target_of(const Device& device, const Table& table) {
    hwy::ChosenTarget chosen;
    chosen.Update(device.simd_target());
    return table[std::size(table) == 1 ? 0 : chosen.GetIndex()];
}

/// Calls `work(item, hand)` for each item below `count`. A hand is below `hands` and has one item
/// at a time, so it can own scratch memory.
template <class Work>
void deal_out(const Workers& workers, Word hands, Word count, const Work& work) {
    std::atomic<Word> next = 0;
    workers.for_each(std::min(hands, count), [&](std::size_t hand) {
        for (Word item = next++; item < count; item = next++) work(item, hand);
    });
}

}  // namespace throng
