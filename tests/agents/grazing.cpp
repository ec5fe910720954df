#include "agents/grazing.h"

#define THRONG_KERNEL_FILE "agents/grazing.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/neighbors-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
struct Meals {
    THRONG_LANES void add(const Neighbor<D>& other) {
        const NeighborView& neighbor_view = job->steering.neighbor_view;
        const Grazing& rule = job->rule;
        const Mask is_richer =
            other.counts && sensor->sensed(rule.their_energy, other.slot) > energy;
        gains = gains + only(is_richer, Floats(1.0F));
        fastest = max(fastest, only(other.counts, sensor->sensed(rule.their_speed, other.slot)));
        const Spread slots = spread(other.slot);
        for_each_lane(is_richer, [&](Word lane) {
            add_to(neighbor_view.accumulator(rule.losses, slots[lane]), 1);
        });
        for_each_lane(other.counts, [&](Word lane) {
            keep_least(neighbor_view.accumulator(rule.claim, slots[lane]),
                       job->steering.id[first + lane]);
        });
    }

    const RuleJob<Grazing>* job;
    const Sensor<D>* sensor;
    Word first;
    Floats energy;
    Floats gains;
    Floats fastest;
};

template <int D>
THRONG_LANES void steer_grazing(const RuleJob<Grazing>& job, Batch batch) {
    const StateColumns& state = job.steering.state;
    Word* energy = state[job.rule.energy];
    const Sensor<D> sensor = sensor_for<D>(job, batch);
    const Meals<D> none{&job, &sensor, batch.first, floats_of(read(energy, batch)), 0.0F, 0.0F};
    const Meals<D> meals = sum_any_neighbors(sensor, none).sum;
    store(energy + batch.first, words_of(meals.energy + meals.gains));
    store(state[job.rule.fastest] + batch.first, words_of(meals.fastest));
}

template <int D>
THRONG_LANES void settle_grazing(const RuleJob<Grazing>& job, Batch batch) {
    const StateColumns& state = job.steering.state;
    const Grazing& rule = job.rule;
    for (Word slot = batch.first; slot < batch.first + batch.count; ++slot) {
        float energy =
            float_of(state[rule.energy][slot]) - static_cast<float>(state[rule.losses][slot]);
        if (energy <= 0) add_to(state[rule.die][slot], 1);
        if (energy >= rule.birth_at) {
            energy /= 2;
            add_to(state[rule.spawn][slot], 1);
            add_to(state[rule.births], 1);
        }
        state[rule.energy][slot] = bits_of(energy);
        const Word claim = state[rule.claim][slot];
        state[rule.leader][slot] = bits_of(claim == ~Word{0} ? -1 : static_cast<float>(claim));
    }
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_grazing, RuleJob<Grazing>)
THRONG_KERNEL(settle_grazing, RuleJob<Grazing>)
