#include "throng/agents/morale/morale.h"

#define THRONG_KERNEL_FILE "throng/agents/morale/headcount.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/potential-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
struct Heads {
    THRONG_LANES void add(const Neighbor<D>& other) {
        sum = sum + only(other.counts, gaussian(other.distance_squared));
    }

    PairGaussian gaussian;
    Floats sum;
};

template <int D>
THRONG_LANES void count_heads(const RuleJob<Headcount>& job, Batch batch) {
    const Steering& steering = job.steering;
    const Headcount& rule = job.rule;
    Floats sum;
    if (D == 2 && steering.grid.in_use) {
        const GridReader reader(steering, batch);
        // Rounding may leave a little less than nothing.
        sum = value_at(steering.grid.views[0], reader.at) - reader.own_share(rule.width);
        sum = only(sum > 0.0F, sum);
    } else {
        sum =
            sum_pairs<D>(steering, rule.reach, batch, Heads<D>{PairGaussian(rule.width), 0.0F}).sum;
    }
    Word* const total = steering.state[rule.sum];
    store(total + batch.first, words_of(floats_of(read(total, batch)) + sum * rule.presence));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(count_heads, RuleJob<Headcount>)
