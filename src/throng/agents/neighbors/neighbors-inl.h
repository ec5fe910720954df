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

/// Which of `lanes` have an i-th in the sensor's list that is still alive.
template <int D>
THRONG_LANES Mask has_listed(const Sensor<D>& sensor, Word i, Mask lanes) {
    lanes = unless(lanes, equal(sensor.listed[i], no_slot));
    const Word* slot_now = sensor.neighbor_view.slot_now;
    if (!slot_now) return lanes;
    return unless(lanes, equal(read(slot_now, only(lanes, sensor.listed[i])), NeighborView::gone));
}

template <int D, class Sum>
THRONG_RARELY Summed<Sum> sum_listed(const Sensor<D>& sensor, const Sum& empty) {
    Sum sum = empty;
    Words count = 0U;
    for (Word i = 0; i < sensor.listed_count; ++i) {
        const Mask counts = has_listed(sensor, i, sensor.active);
        sum.add(sensor.meet(only(counts, sensor.listed[i]), counts));
        count = tally(count, counts);
    }
    return {sum, count};
}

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
    if (sensor.listed_count > 0) return sum_listed(sensor, empty);
    if (!sensor.goes_by_sight()) return sum_any_neighbors(sensor, empty);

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

/// The nearest neighbor; on a tie the lower id, and then the earlier species.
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

    THRONG_LANES Mask exists() const { return distance_squared < INFINITY; }

    Floats distance_squared = INFINITY;
    Words id = 0U;
    Words species = 0U;
    Words slot = 0U;
};

template <int D>
THRONG_RARELY Quarry<D> find_quarry(const Sensor<D>& sensor) {
    Quarry<D> quarry{};
    const auto bound = [&]() THRONG_INLINE_LAMBDA { return sensor.limit; };
    search_outward(sensor, sensor.active, bound,
                   [&](Mask lanes, Word begin, Word end) THRONG_INLINE_LAMBDA {
                       for (Word slot = begin; slot < end; ++slot)
                           if (const Mask counts = sensor.senses(slot, lanes); any(counts))
                               quarry.add(sensor.meet(slot, counts));
                   });
    return quarry;
}

template <int D>
THRONG_LANES Quarry<D> nearest_neighbor(Sensor<D>& sensor) {
    if (!sensor.is_narrowed) {
        narrow_to_nearest(sensor, 1);
        sensor.has_ties = false;  // a quarry settles them in its own way
    }
    return sensor.listed_count > 0 ? sum_listed(sensor, Quarry<D>{}).sum : find_quarry(sensor);
}

THRONG_LANES_END

#endif
