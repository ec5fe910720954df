// `nearest = k`: narrowing a sensor to the k nearest.
//
// Included once for each SIMD target.
#if defined(THRONG_NEAREST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_NEAREST_INL_H
#undef THRONG_NEAREST_INL_H
#else
#define THRONG_NEAREST_INL_H
#endif

#include "throng/agents/neighbors/outward-inl.h"
#ifndef __CUDACC__
#include "throng/agents/neighbors/few_nearest-inl.h"
#endif

THRONG_LANES_BEGIN

/// The rank of the `wanted`-th, in rank order, of those noted at exactly the squared distance
/// `tie`.
template <int D>
THRONG_LANES Rank last_among_tied(const Sensor<D>& sensor, Mask tied, Floats tie, Words wanted) {
    Rank last{0xffffffffU, 0U};  // −1: before every species
    for (Word found = 0; any(tied && below(found, wanted)); ++found) {
        const Mask open = tied && below(found, wanted);
        Rank next{0x7fffffffU, 0U};
        const auto bound = [&]() THRONG_INLINE_LAMBDA { return tie; };
        search_outward(
            sensor, open, bound, [&](Mask lanes, Word begin, Word end) THRONG_INLINE_LAMBDA {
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

/// Keeps the lesser of the two in `held`, and returns the greater.
THRONG_LANES Floats keep_lesser(Floats& held, Floats value) {
    const Floats greater = max(held, value);
    held = min(held, value);
    return greater;
}

/// Squared distances to the nearest, rising. Where there are too few, the sensor's limit follows.
using LeastDistances = std::array<Floats, Senses::max_nearest + 1>;

/// Narrows the sensor's range on the way, but never below the last but one of `count`.
template <int D>
THRONG_LANES void find_least(Sensor<D>& sensor, Word count, LeastDistances& least) {
    const auto keep = [&](Mask lanes, Word begin, Word end) THRONG_INLINE_LAMBDA {
        for (Word slot = begin; slot < end; ++slot) {
            const Sighting sighting = sensor.noted(slot, lanes);
            if (!perhaps_any(sighting.seen)) continue;
            Floats carried = select(sighting.seen, sighting.distance_squared, sensor.limit);
            for (Word i = 0; i < count; ++i) carried = keep_lesser(least[i], carried);
        }
    };
    const auto bound = [&]() THRONG_INLINE_LAMBDA { return least[count - 2]; };
    const Floats whole = sensor.limit;
    for (float rows = 1;; rows *= 2) {
        const float radius = rows * sensor.neighbor_view.row_height;
        sensor.look_within(rows > most_rows_in_a_box ? whole : min(whole, radius * radius));
        for (Word i = 0; i < count; ++i) least[i] = sensor.limit;
        if (rows > most_rows_in_a_box) {
            search_outward(sensor, sensor.active, bound, keep);
        } else {
            sensor.search(sensor.active, keep);
        }
        if (!any(sensor.active && sensor.limit < whole && bound() >= sensor.limit)) return;
    }
}

template <int D>
THRONG_RARELY void narrow_to_nearest(Sensor<D>& sensor, Word k) {
    sensor.is_narrowed = true;
#ifndef __CUDACC__  // a GPU has no room for its tables
    if (k <= max_listed && FewNearest<D>(sensor, k).list()) return;
#endif
    // One more than k shows a tie at the cut.
    LeastDistances least;
    find_least(sensor, k + 1, least);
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
    sensor.look_within(min(sensor.limit, above_cut));
}

#ifndef __CUDACC__  // see choosing.cpp
extern template void narrow_to_nearest(Sensor<2>&, Word);
extern template void narrow_to_nearest(Sensor<3>&, Word);
#endif

THRONG_LANES_END

#endif
