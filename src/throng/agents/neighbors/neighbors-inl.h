// The one neighbor loop. A rule gives it a small struct with `void add(const Neighbor<D>&)`.
//
// Included once for each SIMD target.
#if defined(THRONG_NEIGHBORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_NEIGHBORS_INL_H
#undef THRONG_NEIGHBORS_INL_H
#else
#define THRONG_NEIGHBORS_INL_H
#endif

#include "throng/agents/neighbors/nearest-inl.h"
#include "throng/agents/neighbors/scan-inl.h"
#include "throng/agents/step/wish-inl.h"

THRONG_LANES_BEGIN

template <int D, class Rule>
THRONG_LANES Sensor<D> sensor_for(const RuleJob<Rule>& job, Batch batch) {
    Sensor<D> sensor(job.steering, job.rule, batch);
    if (job.rule.nearest > 0) narrow_to_nearest(sensor, job.rule.nearest);
    return sensor;
}

/// A sum too short to have a direction gives none.
template <int D>
THRONG_LANES Vector<D> unit_or_zero(const Vector<D>& sum) {
    return only(dot(sum, sum) > 1e-30F, unit(sum));
}

template <class Sum>
struct Summed {
    Sum sum;
    Words count;

    /// What turns the sum into a mean; 0 without neighbors.
    THRONG_LANES Floats share() const {
        return only(below(0U, count), Floats(1.0F) / to_floats(count));
    }
};

/// Serves every choice of neighbors.
template <int D, class Sum>
THRONG_RARELY Summed<Sum> sum_any_neighbors(const Sensor<D>& sensor, Sum sum) {
    Words count = 0U;
    sensor.search(sensor.active, [&](Mask lanes, Word begin, Word end) THRONG_INLINE_LAMBDA {
        for (Word slot = begin; slot < end; ++slot) {
            const Mask counts = sensor.senses(slot, lanes);
            if (!perhaps_any(counts)) continue;
            sum.add(sensor.meet(slot, counts));
            count = tally(count, counts);
        }
    });
    return {sum, count};
}

/// Adds each neighbor to `empty`, in storage order.
template <int D, class Sum>
THRONG_LANES Summed<Sum> sum_neighbors(const Sensor<D>& sensor, const Sum& empty) {
    if (!sensor.is_plain()) return sum_any_neighbors(sensor, empty);

    // The scan takes all at distance 0 for the agent itself. The rare batch in which there were
    // more of them is summed again.
    Sum sum = empty;
    Words count = 0U;
    const Words in_range = scan(sensor, [&](const Neighbor<D>& neighbor) THRONG_INLINE_LAMBDA {
        sum.add(neighbor);
        count = tally(count, neighbor.counts);
    });
    const Words expected = tally(count, !equal(sensor.own_slot, not_a_member));
    if (any(unless(sensor.active, equal(in_range, expected))))
        return sum_any_neighbors(sensor, empty);
    return {sum, count};
}

THRONG_LANES_END

#endif
