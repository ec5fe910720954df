#include "throng/agents/rules/avoid.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/avoid.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/step/wish-inl.h"
#include "throng/space/clearance-inl.h"

THRONG_LANES_BEGIN
namespace {

/// The nearest surface gives its outward normal × (1 − gap / range).
template <int D>
THRONG_LANES void steer_avoid(const RuleJob<Avoid>& job, Batch batch) {
    const Surfaces& surfaces = job.steering.surfaces;
    if (!surfaces.exist) return;
    const Places<D> position = read_places<D>(job.steering.position, batch);
    const Mask is_near = batch.active() && clearance_at<D>(surfaces, position) < job.rule.range;
    if (!any(is_near)) return;

    const SpreadPlaces<D> places(position);
    std::array<Spread, D> push{};
    for_each_lane(is_near, [&](Word lane) {
        const Gap gap =
            nearest_surface(surfaces, surfaces.world.point(places[lane]), job.rule.range);
        const double strength = 1 - gap.distance / job.rule.range;
        for (int axis = 0; axis < D; ++axis)
            push[axis][lane] = bits_of(static_cast<float>(gap.normal[axis] * strength));
    });
    add_to_wish(job, batch, by_axis<D>([&](int axis) THRONG_INLINE_LAMBDA {
                    return floats_of(load(push[axis].data()));
                }));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_avoid, RuleJob<Avoid>)
