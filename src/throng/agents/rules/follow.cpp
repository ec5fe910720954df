#include "throng/agents/rules/follow.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/follow.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/potential-inl.h"

THRONG_LANES_BEGIN
namespace {

/// The mean fades out where all others together weigh less than this: one agent, 3.7 widths away.
inline constexpr float least_weight = 1e-3F;

THRONG_LANES Vector<2> mean_heading_on_grid(const RuleJob<Follow>& job, Batch batch) {
    const auto& views = job.steering.grid.views;
    const GridReader reader(job.steering, batch);
    const Floats own = reader.own_share(job.rule.width);
    const Floats weight = value_at(views[0], reader.at) - own;
    const Vector<2> sum{{value_at(views[1], reader.at), value_at(views[2], reader.at)}};
    const float noise = 3e-7F * float_of(*views[0].largest);
    return softly_divided(job.steering, sum - reader.own_heading() * own, weight * weight,
                          least_weight, noise);
}

template <int D>
THRONG_LANES void steer_follow(const RuleJob<Follow>& job, Batch batch) {
    if constexpr (D == 2) {
        if (job.steering.grid.in_use) {
            add_to_wish(job, batch, mean_heading_on_grid(job, batch));
            return;
        }
    }
    const auto sums = sum_gaussians<D, D + 1>(
        job.steering, {job.rule.width, job.rule.reach}, batch,
        [&](const Vector<D>&, auto slot) THRONG_INLINE_LAMBDA {
            std::array<Floats, D + 1> terms;
            for (int axis = 0; axis < D; ++axis)
                terms[axis] = floats_of(read(job.steering.neighbor_view.heading[axis], slot));
            terms[D] = 1.0F;
            return terms;
        });
    const Vector<D> sum = by_axis<D>([&](int axis) THRONG_INLINE_LAMBDA { return sums[axis]; });
    const Floats weight = sums[D];
    add_to_wish(job, batch, softly_divided(job.steering, sum, weight * weight, least_weight));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_follow, RuleJob<Follow>)
