#pragma once

#include <vector>

#include "throng/core/portable.h"
#include "throng/core/workers.h"

namespace throng {

/// A stable sort of small whole numbers. Keys that equal `bins` are dropped.
struct KeySort {
    const Word* keys;
    Word count;
    Word bins;
    bool may_drop;  ///< if not, a GPU need not be waited for to learn how many are kept
    Word* order;    ///< out: the indexes of the kept keys, in sorted order
    Word* starts;   ///< out: where each bin begins in `order`, and then how many are kept
};

/// The processor's way. It is fastest for keys that are nearly sorted, and keeps its scratch
/// memory.
class CountingSort {
public:
    Word run(const Workers& workers, const KeySort& job);

private:
    struct KeyRange {
        Word low;
        Word high;
    };

    void find_block_ranges(const Workers& workers, const KeySort& job);

    template <class Visit>
    void for_each_key_in(const KeySort& job, KeyRange band, const Visit& visit) const;

    std::vector<KeyRange> block_ranges_;
    std::vector<Word> band_totals_;
};

}  // namespace throng
