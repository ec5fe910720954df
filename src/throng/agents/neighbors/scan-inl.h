// The hot loops, for a sensor that goes by sight. They have no branch on a distance.
//
// Each calls `add(neighbor)` in storage order, leaves out all at distance 0, and returns how many
// it met, those included.
//
// Included once for each SIMD target.
#if defined(THRONG_SCAN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_SCAN_INL_H
#undef THRONG_SCAN_INL_H
#else
#define THRONG_SCAN_INL_H
#endif

#include "throng/agents/neighbors/sensor-inl.h"

THRONG_LANES_BEGIN

/// Meets every candidate. The sensor must be plain.
template <int D, class Add>
THRONG_LANES Words scan_all(const Sensor<D>& sensor, const Add& add) {
    Words in_range = 0U;
    const auto add_window = [&](Mask lanes, auto first, Word length) THRONG_INLINE_LAMBDA {
        const Floats limit = only(lanes, sensor.limit);
        Vector<D> offset = sensor.offset_to(first);
        for (Word i = 0; i < length; ++i) {
            if constexpr (lane_count == 1) offset = sensor.offset_to(first + i);
            Neighbor<D> neighbor = sensor.glance_at(first + i, lanes, offset);
            // Working one slot ahead keeps the divider busy. The last read may fall in the padding.
            if constexpr (lane_count > 1) offset = sensor.offset_to(first + (i + 1));
            const Mask is_near = neighbor.distance_squared < limit;
            if (!perhaps_any(is_near)) continue;
            neighbor.counts = is_near && neighbor.distance_squared > 0.0F;
            add(neighbor);
            in_range = tally(in_range, is_near);
        }
    };
    sensor.search_windows(sensor.active, add_window);
    return in_range;
}

/// Candidates that are in range of some lane, with their distances.
template <int D>
struct Shortlist {
    static constexpr Word capacity = 128;  // small enough for the first cache

    /// Returns how many each lane does not see.
    THRONG_RARELY Words drop_unseen(const Sensor<D>& sensor, Word length) {
        Words dropped = 0U;
        for (Word i = 0; i < length; ++i) {
            const Mask is_near = squares[i] > 0.0F;
            const auto along = [&](int axis) THRONG_INLINE_LAMBDA { return offsets[axis][i]; };
            Mask seen = is_near;
            if (sensor.neighbor_view.least_cosine > -1)
                seen = seen && sensor.is_in_view(by_axis<D>(along), squares[i]);
            if (sensor.may_be_hidden)
                seen = sensor.unhidden(read_places<D>(sensor.neighbor_view.position, slots[i]),
                                       squares[i], seen);
            squares[i] = only(seen, squares[i]);
            dropped = tally(dropped, unless(is_near, seen));
        }
        return dropped;
    }

    template <class Add>
    THRONG_LANES void meet(const Sensor<D>& sensor, Word length, Words& met, const Add& add) {
        if (!sensor.sees_all_in_range()) met = met - drop_unseen(sensor, length);
        for (Word i = 0; i < length; ++i) {
            const Floats squared = squares[i];
            const auto along = [&](int axis) THRONG_INLINE_LAMBDA { return offsets[axis][i]; };
            Neighbor<D> neighbor = sensor.glance_at(slots[i], squared > 0.0F, by_axis<D>(along));
            neighbor.distance_squared = squared;
            neighbor.toward_length = sqrt(squared);
            add(neighbor);
        }
    }

    THRONG_LANES void put(Word i, Word slot, const Vector<D>& offset, Floats squared) {
        slots[i] = slot;
        squares[i] = squared;
        // Through the bits, since GCC copies a whole Floats in halves.
        offsets[0][i] = floats_of(words_of(offset[0]));
        offsets[1][i] = floats_of(words_of(offset[1]));
        if constexpr (D == 3) offsets[2][i] = floats_of(words_of(offset[2]));
    }

    std::array<Floats, capacity> squares;  ///< 0 in the lanes that are out of range
    std::array<std::array<Floats, capacity>, D> offsets;
    std::array<Word, capacity> slots;
};

/// First drops the candidates that no lane can reach. That spares their roots, and each of the two
/// loops fits into 16 registers.
template <int D, class Add>
THRONG_LANES Words scan_sifted(const Sensor<D>& sensor, const Add& add) {
    Shortlist<D> list;
    Word length = 0;
    Words in_range = 0U;
    sensor.search(sensor.active, [&](Mask lanes, Word slot, Word end) THRONG_INLINE_LAMBDA {
        const Floats limit = only(lanes, sensor.limit);
        for (;;) {
            const Word stop = std::min(end, slot + Shortlist<D>::capacity - length);
            for (; slot < stop; ++slot) {
                const Vector<D> offset = sensor.offset_to(slot);
                const Floats squared = dot(offset, offset);
                const Mask is_near = squared < limit;
                list.put(length, slot, offset, only(is_near, squared));
                length += any(is_near) ? 1 : 0;
                in_range = tally(in_range, is_near);
            }
            if (stop == end) return;
            list.meet(sensor, length, in_range, add);
            length = 0;
        }
    });
    list.meet(sensor, length, in_range, add);
    return in_range;
}

/// One lane can skip a candidate, and sixteen read windows in which few are out of all their
/// ranges.
template <int D, class Add>
THRONG_LANES Words scan(const Sensor<D>& sensor, const Add& add) {
    if constexpr (lane_count == 1 || lane_count >= 16) {
        if (sensor.sees_all_in_range()) return scan_all(sensor, add);
    }
    return scan_sifted(sensor, add);
}

THRONG_LANES_END

#endif
