#include "throng/agents/rules/chase.h"

#include "throng/agents/scripts/effects.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/chase.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/neighbors-inl.h"

THRONG_LANES_BEGIN
namespace {

/// The nearest prey; on a tie the lower id, and then the earlier species.
template <int D>
struct Quarry {
    THRONG_LANES void add(const Neighbor<D>& other) {
        const Mask is_earlier =
            below(other.id, id) || (equal(other.id, id) && below(other.species, species));
        const Mask wins =
            other.counts && (other.distance_squared < distance_squared ||
                             (equal(other.distance_squared, distance_squared) && is_earlier));
        distance_squared = select(wins, other.distance_squared, distance_squared);
        id = select(wins, other.id, id);
        species = select(wins, other.species, species);
        slot = select(wins, other.slot, slot);
    }

    Floats distance_squared;
    Words id;
    Words species;
    Words slot;
};

template <int D>
THRONG_LANES void steer_chase(const RuleJob<Chase>& job, Batch batch) {
    const Sensor<D> sensor = sensor_for<D>(job, batch);
    const auto quarry = sum_neighbors(sensor, Quarry<D>{INFINITY, 0U, 0U, 0U});
    const Mask hunts = below(0U, quarry.count);
    add_to_wish(job, batch, sensor.meet(quarry.sum.slot, hunts).direction(hunts, 1.0F));

    const NeighborView& neighbor_view = job.steering.neighbor_view;
    const Spread slots = spread(quarry.sum.slot);
    [[maybe_unused]] const Spread squares = spread(words_of(quarry.sum.distance_squared));
    const float bite_squared = job.rule.catch_range * job.rule.catch_range;
    for_each_lane(quarry.sum.distance_squared < bite_squared, [&](Word lane) {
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
