#include "throng/agents/rules/goal.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/goal.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/step/wish-inl.h"
#include "throng/fields/route/route-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void steer_goal(const RuleJob<Goal>& job, Batch batch) {
    const Goal& rule = job.rule;
    const Steering& steering = job.steering;
    Word* waypoint = steering.state[rule.waypoint];
    Mask on_this_leg = batch.active();
    if (waypoint) on_this_leg = on_this_leg && equal(read(waypoint, batch), rule.leg);
    if (!any(on_this_leg)) return;

    const Places<D> position = read_places<D>(steering.position, batch);
    Places<D> target;
    for (int axis = 0; axis < D; ++axis) {
        const Word* post = steering.state[rule.post[axis]];
        target[axis] = post ? read(post, batch) : Words(rule.at[axis]);
    }
    const Vector<D> offset = offset_between<D>(steering.surfaces.world, position, target);
    // An agent whose moves are longer than a waypoint is wide could hop across it forever.
    const Floats half_move =
        floats_of(read(steering.last_speed, batch)) * (rule.is_last ? 0 : 0.51F);
    const Floats radius = max(half_move, rule.radius);
    const Mask has_arrived = on_this_leg && dot(offset, offset) <= radius * radius;
    if (!rule.is_last) store(waypoint + batch.first, tally(read(waypoint, batch), has_arrived));

    const Mask travels = unless(on_this_leg, has_arrived);
    Vector<D> way = unit(offset);
    if constexpr (D == 2) {
        if (rule.has_route) way = way_down(rule.route, position, travels);
    }
    add_to_wish(job, batch, only(travels, way));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_goal, RuleJob<Goal>)
