#pragma once

// Intervals for values that follow each other in time. Frames are no independent trials, so the
// uncertainty is taken from how much blocks of time differ. While neighboring blocks resemble each
// other they are joined, down to four. An interval is of 95%, and needs two blocks with values.

#include <cstddef>
#include <span>

#include "throng/stats/statistics.h"

namespace throng {

struct BlockedSample {
    std::span<const double> values;           ///< finite, in the order of time
    std::span<const std::size_t> block_ends;  ///< indices into `values`; the last is its size
};

Estimate mean_by_blocks(const BlockedSample& sample);

/// The mean of `b` less that of `a`, with Welch's interval.
Estimate difference_by_blocks(const BlockedSample& a, const BlockedSample& b);

/// wasserstein(), give or take the distance that chance puts between two such samples of one
/// source. So the interval reaches 0 unless the distributions clearly differ.
Estimate wasserstein_by_blocks(const BlockedSample& a, const BlockedSample& b);

}  // namespace throng
