#pragma once

#include "throng/agents/step/steering.h"

namespace throng {

/// Counts the turns of the neighbor loop, and what they find. For one thread only.
struct PairCensus {
    double candidates = 0;  ///< turns × lanes, idle ones included
    double neighbors = 0;
};
struct CensusRule : Senses {
    PairCensus* census;
};
void count_pairs(Device& device, const RuleJob<CensusRule>& job);

/// The part of a pair's work that no tuning removes: one square root and one division.
struct DividerJob {
    Word value_count;
    const Word* from;
    Word* to;

    Word count() const { return value_count; }
    static int dimensions() { return 2; }
};
void invert_lengths(Device& device, const DividerJob& job);

}  // namespace throng
