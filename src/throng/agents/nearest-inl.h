// `nearest = k`: narrowing a sensor to the k nearest, without listing them.
//
// Included once for each SIMD target.
#if defined(THRONG_NEAREST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_NEAREST_INL_H
#undef THRONG_NEAREST_INL_H
#else
#define THRONG_NEAREST_INL_H
#endif

#include "throng/agents/sensor-inl.h"

THRONG_LANES_BEGIN

/// The rank of the `wanted`-th, in rank order, of those noted at exactly the squared distance
/// `tie`.
template <int D>
THRONG_LANES Rank last_among_tied(const Sensor<D>& sensor, Mask tied, Floats tie, Words wanted) {
    Rank last{0xffffffffU, 0U};  // −1: before every species
    for (Word found = 0; any(tied && below(found, wanted)); ++found) {
        const Mask open = tied && below(found, wanted);
        Rank next{0x7fffffffU, 0U};
        sensor.search(open, [&](Mask lanes, Word begin, Word end) THRONG_INLINE_LAMBDA {
            for (Word slot = begin; slot < end; ++slot) {
                const Sighting sighting = sensor.noted(slot, lanes);
                const Rank rank = sensor.rank_of(slot);
                const Mask is_tied = sighting.seen && equal(sighting.distance_squared, tie);
                next = select(is_tied && last < rank && rank < next, rank, next);
            }
        });
        last = select(open, next, last);
    }
    return last;
}

template <int D>
THRONG_RARELY void narrow_to_nearest(Sensor<D>& sensor, Word k) {
    // The k + 1 least squared distances, rising. The extra one shows a tie at the cut.
    std::array<Floats, Senses::max_nearest + 1> least;
    for (Word i = 0; i <= k; ++i) least[i] = sensor.limit;
    sensor.search(sensor.active, [&](Mask lanes, Word begin, Word end) THRONG_INLINE_LAMBDA {
        for (Word slot = begin; slot < end; ++slot) {
            const Sighting sighting = sensor.noted(slot, lanes);
            if (!perhaps_any(sighting.seen)) continue;
            Floats carried = select(sighting.seen, sighting.distance_squared, sensor.limit);
            for (Word i = 0; i <= k; ++i) {
                const Floats held = least[i];
                least[i] = min(held, carried);
                carried = max(held, carried);
            }
        }
    });

    const Floats cut = least[k - 1];
    const Mask tied = sensor.active && cut < sensor.limit && equal(cut, least[k]);
    if (any(tied)) {
        Words wanted = 0U;
        for (Word i = 0; i < k; ++i) wanted = tally(wanted, equal(least[i], cut));
        sensor.last_tied = last_among_tied(sensor, tied, cut, wanted);
        sensor.tie_distance_squared = select(tied, cut, Floats(-1.0F));
        sensor.has_ties = true;
    }
    // Just above the cut. For a cut of 0 the least normal number serves, as no offset is so small.
    const Floats above_cut = max(floats_of(words_of(cut) + 1U), 0x1p-126F);
    sensor.limit = min(sensor.limit, above_cut);
}

THRONG_LANES_END

#endif
