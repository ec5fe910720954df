// Picking k neighbors at random: all equally likely, and none twice.
//
// An agent with many candidates in its cells draws among them and rejects the wrong ones, at a cost
// that does not grow with the density. One with few, or whose trials run out, counts its neighbors
// and draws their ranks. Which way it takes depends on its own cells alone.
//
// Included once for each SIMD target.
#if defined(THRONG_PICKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_PICKS_INL_H
#undef THRONG_PICKS_INL_H
#else
#define THRONG_PICKS_INL_H
#endif

#include "throng/agents/neighbors/neighbors-inl.h"

THRONG_LANES_BEGIN

inline constexpr Word max_held_picks = 32;

/// Slots in the NeighborView, of which each lane uses the first `count`.
struct Picks {
    std::array<Words, max_held_picks> slots;
    Words count;
};

/// For each lane, the slots in the cells within its reach, numbered from 0 to `total`.
template <int D>
struct Candidates {
    /// Rows are at least as tall as the range of a rule that picks.
    static constexpr Word rows_an_axis = 3;

    THRONG_LANES explicit Candidates(const Sensor<D>& sensor) : total(0U) {
        const GridView& grid = sensor.neighbor_view.noted;
        std::array<Words, 3> first{0U, 0U, 0U};
        std::array<Words, 3> count{1U, 1U, 1U};
        for (int axis = 0; axis < D; ++axis) {
            const Word cells = grid.layout.cells[axis];
            const Word reach = sensor.neighbor_view.reach.counts[axis];
            const Words folded = sensor.noted_from[axis] << grid.layout.fold[axis];
            const Words low = folded - reach;
            const Words high = folded + reach;
            first[axis] = multiply_wide(low, cells).high;
            const Words last = multiply_wide(high, cells).high + only(!(low < high), Words(cells));
            count[axis] = min(last - first[axis] + 1U, Words(cells));
        }

        const Word columns = grid.layout.cells[0];
        const Words stop = min(first[0] + count[0], Words(columns));
        const Words wrapped = first[0] + count[0] - stop;
        const bool any_wraps = any(below(0U, wrapped));
        const auto cell = [&](int axis, Word i) THRONG_INLINE_LAMBDA {
            const Word cells = grid.layout.cells[axis];
            const Words index = first[axis] + i;
            return select(below(index, cells), index, index - cells);
        };
        for (Word k = 0; k < (D == 3 ? rows_an_axis : 1); ++k) {
            for (Word j = 0; j < rows_an_axis; ++j) {
                const Mask has_row = below(j, count[1]) && below(k, count[2]);
                const Words row =
                    only(has_row, (cell(2, k) * grid.layout.cells[1] + cell(1, j)) * columns);
                add_run(grid, has_row, row + first[0], row + stop);
                if (any_wraps) add_run(grid, has_row, row, row + wrapped);
            }
        }
    }

    THRONG_LANES Words slot_of(Words number) const {
        Words shift = shifts[0];
        for (int run = 1; run < run_count; ++run)
            shift = select(below(number, firsts[run]), shift, shifts[run]);
        return number + shift;
    }

    THRONG_LANES void add_run(const GridView& grid, Mask lanes, Words first_cell, Words end_cell) {
        const Words begin = gather(grid.starts, first_cell);
        firsts[run_count] = total;
        shifts[run_count++] = begin - total;
        total = total + only(lanes, gather(grid.starts, end_cell) - begin);
    }

    static constexpr std::size_t max_runs = D == 3 ? 18 : 6;
    std::array<Words, max_runs> firsts;  ///< the number of each run's first slot
    std::array<Words, max_runs> shifts;  ///< slot − number
    Words total;
    int run_count = 0;
};

/// Draws among the candidates until a lane has k neighbors, or has spent what a listing would cost.
template <int D>
THRONG_LANES void pick_by_trial(const Sensor<D>& sensor, Word k, Picks& picks) {
    const Candidates<D> candidates(sensor);
    const Words trials = (candidates.total >> 3U) + 6 * k;
    Mask trying = sensor.active && below(5 * k, candidates.total);
    for (Word i = 0; i < k; ++i) picks.slots[i] = no_slot;
    Words count = 0U;
    for (Word block = 0; any(trying); ++block) {
        const auto random =
            draw_lanes(sensor.steering.random_key, Purpose::pick_by_trial, sensor.id, block);
        std::array<Words, 4> slots;
        std::array<Mask, 4> sensed;
        for (int i = 0; i < 4; ++i) {
            slots[i] = only(trying, candidates.slot_of(index_below(random[i], candidates.total)));
            sensed[i] = sensor.senses(slots[i], trying);
        }
        for (int i = 0; i < 4; ++i) {
            Mask is_new = sensed[i] && below(count, k);
            for (Word held = 0; held + 1 < k; ++held)
                is_new = unless(is_new, equal(picks.slots[held], slots[i]));
            for (Word held = k - 1; held > 0; --held)
                picks.slots[held] = select(is_new, picks.slots[held - 1], picks.slots[held]);
            picks.slots[0] = select(is_new, slots[i], picks.slots[0]);
            count = tally(count, is_new);
        }
        trying = trying && below(count, k) && below(4 * (block + 1), trials);
    }
    picks.count = count;
}

/// Calls `visit(slot, sensed, rank)` for each neighbor of `wanted`, and returns their count.
template <int D, class Visit>
THRONG_LANES Words list_neighbors(const Sensor<D>& sensor, Mask wanted, const Visit& visit) {
    Words rank = 0U;
    sensor.search(wanted, [&](Mask lanes, Word begin, Word end) THRONG_INLINE_LAMBDA {
        for (Word slot = begin; slot < end; ++slot) {
            const Mask sensed = sensor.senses(slot, lanes);
            if (!perhaps_any(sensed)) continue;
            visit(slot, sensed, rank);
            rank = tally(rank, sensed);
        }
    });
    return rank;
}

template <int D>
THRONG_LANES Words count_neighbors(const Sensor<D>& sensor, Mask lanes) {
    return list_neighbors(sensor, lanes, [](Word, Mask, Words) THRONG_INLINE_LAMBDA {});
}

/// Replaces the picks of `lanes`, by Floyd's method for a sample of ranks.
template <int D>
THRONG_RARELY void pick_from_list(const Sensor<D>& sensor, Mask lanes, Word k, Picks& picks) {
    const Words neighbors = count_neighbors(sensor, lanes);
    const Mask chooses = below(k, neighbors);
    std::array<Words, max_held_picks> ranks;
    std::array<Words, 4> random{0U, 0U, 0U, 0U};
    for (Word i = 0; i < k; ++i) {
        if (i % 4 == 0 && any(chooses))
            random =
                draw_lanes(sensor.steering.random_key, Purpose::pick_from_list, sensor.id, i / 4);
        const Words highest = neighbors - k + i;
        Words rank = index_below(random[i % 4], highest + 1U);
        for (Word earlier = 0; earlier < i; ++earlier)
            rank = select(equal(rank, ranks[earlier]), highest, rank);
        ranks[i] = select(chooses, rank, Words(i));
    }
    list_neighbors(sensor, lanes && below(0U, neighbors),
                   [&](Word slot, Mask sensed, Words rank) THRONG_INLINE_LAMBDA {
                       for (Word i = 0; i < k; ++i)
                           picks.slots[i] =
                               select(sensed && equal(rank, ranks[i]), Words(slot), picks.slots[i]);
                   });
    picks.count = select(lanes, min(neighbors, Words(k)), picks.count);
}

/// For more picks than can be held: takes each neighbor with the chance wanted ÷ left.
template <int D, class Sum>
THRONG_RARELY Summed<Sum> sum_many_picks(const Sensor<D>& sensor, Word k, Sum sum) {
    const Words neighbors = count_neighbors(sensor, sensor.active);
    const bool any_chooses = any(below(k, neighbors));
    Words count = 0U;
    list_neighbors(
        sensor, sensor.active, [&](Word slot, Mask picked, Words rank) THRONG_INLINE_LAMBDA {
            if (any_chooses) {
                const auto random = draw_lanes(sensor.steering.random_key, Purpose::pick_from_list,
                                               sensor.id, rank);
                picked = picked && below(index_below(random[0], neighbors - rank), k - count);
            }
            sum.add(sensor.meet(slot, picked));
            count = tally(count, picked);
        });
    return {sum, count};
}

/// Adds k neighbors, picked at random, to `sum`; all of them if there are fewer.
template <int D, class Sum>
THRONG_LANES Summed<Sum> sum_picks(const Sensor<D>& sensor, Word k, Sum sum) {
    if (k > max_held_picks) return sum_many_picks(sensor, k, sum);
    Picks picks;
    picks.count = 0U;
    if (!sensor.is_narrowed) pick_by_trial(sensor, k, picks);
    const Mask lacking = sensor.active && below(picks.count, k);
    if (any(lacking)) pick_from_list(sensor, lacking, k, picks);
    for (Word i = 0; i < k; ++i) {
        const Mask counts = below(i, picks.count);
        if (any(counts)) sum.add(sensor.meet(only(counts, picks.slots[i]), counts));
    }
    return {sum, picks.count};
}

THRONG_LANES_END

#endif
