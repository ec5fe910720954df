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

#include <cstring>

#include "throng/agents/neighbors/neighbors-inl.h"

THRONG_LANES_BEGIN

inline constexpr Word max_held_picks = 128;

/// Slots in the NeighborView, of which each lane uses the first `count`.
struct Picks {
    /// Which lanes hold each of four slots. None holds over `most`.
    THRONG_LANES std::array<Mask, 4> find(const std::array<Words, 4>& wanted, Word most) const {
        std::array<Words, 4> least{~0U, ~0U, ~0U, ~0U};
        for (Word i = 0; i < most; ++i) {
            THRONG_UNROLLED
            for (int j = 0; j < 4; ++j) least[j] = min(least[j], slots[i] ^ wanted[j]);
        }
        return {equal(least[0], 0U), equal(least[1], 0U), equal(least[2], 0U), equal(least[3], 0U)};
    }

    /// Of at most k, where each lane has `held`.
    THRONG_LANES void add(Word k, Words held, Words slot, Mask lanes) {
        if (k <= 8) {
            for (Word i = 0; i < k; ++i) slots[i] = select(lanes && equal(held, i), slot, slots[i]);
            return;
        }
        const Spread at = spread(held * lane_count + counting_from(0));
        const Spread added = spread(select(lanes, slot, Words(no_slot)));
        THRONG_UNROLLED
        for (Word lane = 0; lane < lane_count; ++lane)
            std::memcpy(reinterpret_cast<char*>(slots.data()) + at[lane] * sizeof(Word),
                        &added[lane], sizeof(Word));
    }

    std::array<Words, max_held_picks + 1> slots;
    Words count;
};

/// For each lane, the slots in the cells within its reach, numbered from 0 to `total`.
template <int D>
struct Candidates {
    /// The rows must be at least as tall as the range.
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
    const NeighborView& view = sensor.neighbor_view;
    // A listing would test the sight of every candidate.
    const Word few = view.obstacles_hide || view.ground_hides ? 2 * k : 3 * k + 60;
    Word most = 0;
    sensor.search(sensor.active,
                  [&](Mask, Word begin, Word end) THRONG_INLINE_LAMBDA { most += end - begin; });
    if (most <= few) return;

    const Candidates<D> candidates(sensor);
    const Words trials = (candidates.total >> 3U) + 6 * k;
    Mask trying = sensor.active && below(few, candidates.total);
    Words count = 0U;
    Word most_held = 0;
    for (Word block = 0; any(trying); ++block) {
        const auto random =
            draw_lanes(sensor.steering.random_key, Purpose::pick_by_trial, sensor.id, block);
        std::array<Words, 4> slots;
        THRONG_UNROLLED
        for (int i = 0; i < 4; ++i)
            slots[i] = only(trying, candidates.slot_of(index_below(random[i], candidates.total)));
        const std::array<Mask, 4> are_held = picks.find(slots, most_held);
        std::array<Mask, 4> are_new;
        THRONG_UNROLLED
        for (int i = 0; i < 4; ++i) {
            are_new[i] = unless(trying, are_held[i]);
            for (int earlier = 0; earlier < i; ++earlier)
                are_new[i] = unless(are_new[i], equal(slots[i], slots[earlier]));
            if (!sensor.may_be_hidden) are_new[i] = sensor.senses(slots[i], are_new[i]);
        }
        for (int i = 0; i < 4; ++i) {
            Mask is_picked = are_new[i] && below(count, k);
            if (sensor.may_be_hidden && any(is_picked))
                is_picked = sensor.senses(slots[i], is_picked);
            picks.add(k, count, slots[i], is_picked);
            count = tally(count, is_picked);
        }
        most_held = std::min(k, most_held + 4);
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

/// The ranks of k among so many neighbors, by Floyd's method; the first k if there are no more.
template <int D>
THRONG_LANES void draw_ranks(const Sensor<D>& sensor, Words neighbors, Word k,
                             std::array<Words, max_held_picks>& ranks) {
    const Mask chooses = below(k, neighbors);
    std::array<Words, 4> random{0U, 0U, 0U, 0U};
    for (Word i = 0; i < k; ++i) {
        if (i % 4 == 0 && any(chooses))
            random =
                draw_lanes(sensor.steering.random_key, Purpose::pick_from_list, sensor.id, i / 4);
        const Words highest = neighbors - k + i;
        const Words rank = index_below(random[i % 4], highest + 1U);
        Mask is_taken = first_lanes(0);
        for (Word earlier = 0; earlier < i; ++earlier)
            is_taken = is_taken || equal(rank, ranks[earlier]);
        ranks[i] = select(chooses, select(is_taken, highest, rank), Words(i));
    }
}

/// The candidates of a batch, each with every lane's count of neighbors up to and with it.
template <int D>
struct Tallies {
    static constexpr Word capacity = lane_count == 1 ? 96 : 320;

    /// False if there are too many.
    THRONG_LANES bool list(const Sensor<D>& sensor, Mask wanted) {
        const bool is_plain = sensor.is_plain();
        const World& world = sensor.steering.surfaces.world;
        const Axes places = sensor.neighbor_view.position;
        Words count = 0U;
        Word end = 0;
        sensor.search(wanted, [&](Mask lanes, Word slot, Word stop) THRONG_INLINE_LAMBDA {
            const Word at = end;
            end += stop - slot;
            if (end > capacity) return;
            for (Word i = 0; i < stop - slot; i += lane_count)
                store(&slots[at + i], counting_from(slot + i));
            const Floats limit = only(lanes, sensor.limit);
            for (Words* to = &counts[at]; slot < stop && !is_plain; ++slot)
                *to++ = count = tally(count, sensor.senses(slot, lanes));
            for (Words* to = &counts[at]; slot < stop; ++slot) {
                const Vector<D> offset =
                    offset_between<D>(world, sensor.position, read_places<D>(places, slot));
                count =
                    tally(count, unless(dot(offset, offset) < limit, equal(sensor.own_slot, slot)));
                store(reinterpret_cast<Word*>(to++), count);
            }
        });
        length = end;
        total = count;
        return end <= capacity;
    }

    /// Of the neighbor with a rank, for four ranks at once.
    THRONG_LANES std::array<Words, 4> indexes_of(const std::array<Words, 4>& ranks) const {
        std::array<Words, 4> after{0U, 0U, 0U, 0U};
        for (Word i = 0; i < length; ++i) {
            THRONG_UNROLLED
            for (int j = 0; j < 4; ++j) after[j] = tally(after[j], below(ranks[j], counts[i]));
        }
        return {length - after[0], length - after[1], length - after[2], length - after[3]};
    }

    std::array<Words, capacity + 1> counts;
    std::array<Word, capacity + lane_count> slots;
    Words total;
    Word length = 0;
};

/// Replaces the picks of `lanes`.
template <int D>
THRONG_LANES void pick_from_list(const Sensor<D>& sensor, Mask lanes, Word k, Picks& picks) {
    Tallies<D> tallies;
    const bool are_listed = tallies.list(sensor, lanes);
    const Words neighbors = are_listed ? tallies.total : count_neighbors(sensor, lanes);
    picks.count = select(lanes, min(neighbors, Words(k)), picks.count);
    std::array<Words, max_held_picks> ranks;
    draw_ranks(sensor, neighbors, k, ranks);
    if (!are_listed) {
        list_neighbors(sensor, lanes, [&](Word slot, Mask sensed, Words rank) THRONG_INLINE_LAMBDA {
            if (!any(sensed)) return;
            for (Word i = 0; i < k; ++i)
                picks.slots[i] =
                    select(sensed && equal(rank, ranks[i]), Words(slot), picks.slots[i]);
        });
        return;
    }
    for (Word first = 0; first < k && any(below(first, neighbors)); first += 4) {
        const auto rank = [&](Word i)
                              THRONG_INLINE_LAMBDA { return ranks[std::min(first + i, k - 1)]; };
        const std::array<Words, 4> indexes =
            tallies.indexes_of({rank(0), rank(1), rank(2), rank(3)});
        for (Word i = first; i < std::min(first + 4, k); ++i) {
            const Mask has = below(i, neighbors);
            picks.slots[i] = select(
                has, gather(tallies.slots.data(), only(has, indexes[i - first])), picks.slots[i]);
        }
    }
}

template <int D>
THRONG_RARELY void pick(const Sensor<D>& sensor, Word k, Picks& picks) {
    picks.count = 0U;
    for (Word i = 0; i < k; ++i) picks.slots[i] = no_slot;
    if (!sensor.is_narrowed && sensor.neighbor_view.has_tall_rows) pick_by_trial(sensor, k, picks);
    const Mask lacking = sensor.active && below(picks.count, k);
    if (any(lacking)) pick_from_list(sensor, lacking, k, picks);
}

#ifndef __CUDACC__  // see choosing.cpp
extern template void pick(const Sensor<2>&, Word, Picks&);
extern template void pick(const Sensor<3>&, Word, Picks&);
#endif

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
    pick(sensor, k, picks);
    for (Word i = 0; i < k; ++i) {
        const Mask counts = below(i, picks.count);
        if (any(counts)) sum.add(sensor.meet(only(counts, picks.slots[i]), counts));
    }
    return {sum, picks.count};
}

THRONG_LANES_END

#endif
