#include "pair_limit.h"

#define THRONG_KERNEL_FILE "pair_limit.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/scan-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void count_pairs(const RuleJob<CensusRule>& job, Batch batch) {
    PairCensus& census = *job.rule.census;
    const Sensor<D> sensor(job.steering, job.rule, batch);
    Words found = 0U;
    scan(sensor, [&](const Neighbor<D>& neighbor) THRONG_INLINE_LAMBDA {
        census.candidates += lane_count;
        found = tally(found, neighbor.counts);
    });
    for (const Word count : spread(found)) census.neighbors += count;
}

template <int D>
THRONG_LANES void invert_lengths(const DividerJob& job, Batch batch) {
    store(job.to + batch.first, words_of(1.0F / sqrt(floats_of(read(job.from, batch)))));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(count_pairs, RuleJob<CensusRule>)
THRONG_KERNEL(invert_lengths, DividerJob)
