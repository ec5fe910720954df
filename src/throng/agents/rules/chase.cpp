#include "throng/agents/rules/chase.h"

#include "throng/agents/scripts/effects.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/chase.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/neighbors-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void steer_chase(const RuleJob<Chase>& job, Batch batch) {
    Sensor<D> sensor = sensor_for<D>(job, batch);
    const Quarry<D> quarry = nearest_neighbor(sensor);
    const Mask hunts = quarry.exists();
    add_to_wish(job, batch, sensor.meet(quarry.slot, hunts).direction(hunts, 1.0F));

    const NeighborView& neighbor_view = job.steering.neighbor_view;
    const Spread slots = spread(quarry.slot);
    [[maybe_unused]] const Spread squares = spread(words_of(quarry.distance_squared));
    const float bite_squared = job.rule.catch_range * job.rule.catch_range;
    for_each_lane(quarry.distance_squared < bite_squared, [&](Word lane) {
        add_to(neighbor_view.accumulator(job.rule.die, slots[lane]), 1);
#ifndef __CUDACC__
        const Steering& own = job.steering;
        if (!own.catches) return;
        const Word slot = batch.first + lane;
        own.catches->claim(
            neighbor_view.global_index_of(slots[lane]),
            {float_of(squares[lane]), own.species, own.id[slot], own.first_global_index + slot});
#endif
    });
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_chase, RuleJob<Chase>)
