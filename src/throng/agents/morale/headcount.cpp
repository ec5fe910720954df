#include "throng/agents/morale/morale.h"

#define THRONG_KERNEL_FILE "throng/agents/morale/headcount.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/potential-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void count_heads(const RuleJob<Headcount>& job, Batch batch) {
    const Steering& steering = job.steering;
    const Headcount& rule = job.rule;
    Floats sum = 0.0F;
    if (D == 2 && steering.grid.in_use) {
        const GridReader reader(steering, batch);
        // Rounding may leave a little less than nothing.
        sum = value_at(steering.grid.views[0], reader.at) - reader.own_share(rule.width);
        sum = only(sum > 0.0F, sum);
    } else if (steering.shared_pull[0]) {
        const auto sums = sum_gaussians<D, D + 1>(
            steering, {rule.width, rule.pull_reach}, batch,
            [&](const Vector<D>& offset, auto) THRONG_INLINE_LAMBDA {
                std::array<Floats, D + 1> terms;
                for (int axis = 0; axis < D; ++axis) terms[axis] = offset[axis];
                terms[D] = only(dot(offset, offset) < rule.reach * rule.reach, Floats(1.0F));
                return terms;
            });
        for (int axis = 0; axis < D; ++axis)
            store(steering.shared_pull[axis] + batch.first, words_of(sums[axis]));
        sum = sums[D];
    } else {
        sum = sum_gaussians<D, 1>(steering, {rule.width, rule.reach}, batch,
                                  [](const Vector<D>&, auto)
                                      THRONG_INLINE_LAMBDA { return std::array{Floats(1.0F)}; })[0];
    }
    Word* const total = steering.state[rule.sum];
    store(total + batch.first, words_of(floats_of(read(total, batch)) + sum * rule.presence));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(count_heads, RuleJob<Headcount>)
