// Finding the candidates near a batch of agents in a grid.
//
// Included once for each SIMD target.
#if defined(THRONG_SEARCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_SEARCH_INL_H
#undef THRONG_SEARCH_INL_H
#else
#define THRONG_SEARCH_INL_H
#endif

#include <algorithm>
#include <cstdint>

#include "throng/core/lanes/lanes-inl.h"
#include "throng/space/grid.h"

THRONG_LANES_BEGIN

template <int D>
using Places = std::array<Words, D>;

/// `where` is a slot, a slot for each lane, or a Batch.
template <int D, class Columns, class Where>
THRONG_LANES Places<D> read_places(const Columns& columns, Where where) {
    if constexpr (D == 2) {
        return {read(columns[0], where), read(columns[1], where)};
    } else {
        return {read(columns[0], where), read(columns[1], where), read(columns[2], where)};
    }
}

template <int D>
THRONG_LANES Places<D> in_all_lanes(const Place& place) {
    Places<D> places;
    for (int axis = 0; axis < D; ++axis) places[axis] = place[axis];
    return places;
}

/// The shortest offset, in world units.
template <int D>
THRONG_LANES Vector<D> offset_between(const World& world, const Places<D>& from,
                                      const Places<D>& to) {
    return by_axis<D>([&](int axis) THRONG_INLINE_LAMBDA {
        return to_floats(to[axis] - from[axis]) * world.float_unit[axis];
    });
}

template <int D>
THRONG_LANES Words cell_of(const GridLayout& layout, const Places<D>& places) {
    Words cell = 0U;
    for (int axis = D - 1; axis >= 0; --axis) {
        const Word cells = layout.cells[axis];
        cell = cell * cells + multiply_wide(places[axis] << layout.fold[axis], cells).high;
    }
    return cell;
}

/// Places laid out for scalar code.
template <int D>
struct SpreadPlaces {
    THRONG_LANES explicit SpreadPlaces(const Places<D>& places) {
        for (int axis = 0; axis < D; ++axis) axes[axis] = spread(places[axis]);
    }
    THRONG_LANES Place operator[](Word lane) const {
        return {axes[0][lane], axes[1][lane], D == 3 ? axes[D - 1][lane] : 0};
    }

    std::array<Spread, D> axes;
};

/// Cells in a row along one axis. Where they cross the seam, the first `wrapped` of them are the
/// cells from 0 on, so that they always come in storage order.
struct CellRun {
    Word first = 0;
    Word count = 1;
    Word wrapped = 0;

    THRONG_LANES Word operator[](Word i) const { return i < wrapped ? i : first + i - wrapped; }
};

/// The cells from `low` to `high`, in folded counts that may lie beyond either end of the axis.
THRONG_LANES CellRun cells_between(std::int64_t low, std::int64_t high, Word cells) {
    const std::int64_t first = (low * cells) >> 32;
    const std::int64_t count = ((high * cells) >> 32) - first + 1;
    if (count >= std::int64_t{cells}) return {0, cells, 0};
    const auto start = static_cast<Word>(first < 0 ? first + cells : first);
    const Word end = start + static_cast<Word>(count);
    return {start, static_cast<Word>(count), end > cells ? end - cells : 0};
}

/// How far a search looks. Agents share one if they are about that near, or as near as `huddle`.
struct Search {
    const GridView& grid;
    Reach reach;
    Reach huddle;
    bool takes_all = false;  ///< there are so few points that finding their cells would cost more
};

/// The cells that hold every point within reach of some lanes.
using CellBox = std::array<CellRun, 3>;

/// Calls `visit(starts)` for each row of the box, in storage order.
template <class Visit>
THRONG_LANES void for_each_row(const GridView& grid, const CellBox& box, const Visit& visit) {
    const GridLayout& layout = grid.layout;
    for (Word k = 0; k < box[2].count; ++k) {
        for (Word j = 0; j < box[1].count; ++j) {
            const Word row = (box[2][k] * layout.cells[1] + box[1][j]) * layout.cells[0];
            visit(grid.starts + row);
        }
    }
}

/// Calls `visit(begin, end)` with the slots of `along` in a row: two runs if it crosses the seam.
template <class Visit>
THRONG_LANES void for_each_part(const Word* starts, const CellRun& along, const Visit& visit) {
    for (int part = along.wrapped > 0 ? 0 : 1; part < 2; ++part) {
        const Word first = part == 0 ? 0 : along.first;
        const Word cells = part == 0 ? along.wrapped : along.count - along.wrapped;
        visit(starts[first], starts[first + cells]);
    }
}

/// Lanes that stand close together.
template <int D>
struct Huddle {
    Mask lanes;
    std::array<Word, D> center;  ///< the first one's place, folded
    Places<D> apart;             ///< from there, signed
};

/// The first of `waiting`, and the others that are at most `most` from it along each axis.
template <int D>
THRONG_LANES Huddle<D> first_huddle(const GridLayout& layout,
                                    const std::array<std::uint64_t, 3>& most,
                                    const Places<D>& places, Mask waiting) {
    const Word lead = first_lane(waiting);
    Huddle<D> huddle;
    huddle.lanes = waiting;
    for (int axis = 0; axis < D; ++axis) {
        const Words folded = places[axis] << layout.fold[axis];
        huddle.center[axis] = spread(folded)[lead];
        huddle.apart[axis] = folded - huddle.center[axis];
        if (most[axis] >= Reach::everywhere) continue;
        const auto limit = static_cast<Word>(most[axis]);
        huddle.lanes = huddle.lanes && huddle.apart[axis] + limit < Words(2 * limit + 1);
    }
    return huddle;
}

/// Splits `waiting` into sets of lanes that stand close together, and calls `visit(lanes, box)`.
template <int D, class Visit>
THRONG_LANES void for_each_huddle(const Search& search, const Places<D>& places, Mask waiting,
                                  const Visit& visit) {
    const GridLayout& layout = search.grid.layout;
    std::array<std::uint64_t, 3> most{};
    // Neighbors in storage follow each other along x, and may span two rows.
    for (int axis = 0; axis < D; ++axis)
        most[axis] =
            std::uint64_t{std::max(search.huddle.counts[axis], search.reach.counts[axis])} *
            (axis == 0 ? lane_count : 2);
    while (any(waiting)) {
        Mask lanes = waiting;
        CellBox box;
        if (search.takes_all) {
            box[0].count = layout.cell_count();
        } else {
            const Huddle<D> huddle = first_huddle<D>(layout, most, places, waiting);
            lanes = huddle.lanes;
            for (int axis = 0; axis < D; ++axis) {
                const Words own = only(lanes, huddle.apart[axis]);
                const std::int64_t center = huddle.center[axis];
                const std::int64_t reach = search.reach.counts[axis];
                box[axis] =
                    cells_between(center + least_signed(own) - reach,
                                  center + greatest_signed(own) + reach, layout.cells[axis]);
            }
        }
        waiting = unless(waiting, lanes);
        visit(lanes, box);
    }
}

/// Calls `visit(lanes, begin, end)` with runs of slots that hold every point within reach of those
/// lanes. Each lane meets each slot at most once, and in storage order, so a sum over those that
/// pass a distance test has the same bits at any vector width.
template <int D, class Visit>
THRONG_LANES void for_each_run(const Search& search, const Places<D>& places, Mask waiting,
                               const Visit& visit) {
    for_each_huddle<D>(
        search, places, waiting, [&](Mask lanes, const CellBox& box) THRONG_INLINE_LAMBDA {
            for_each_row(search.grid, box, [&](const Word* starts) THRONG_INLINE_LAMBDA {
                for_each_part(starts, box[0], [&](Word begin, Word end) THRONG_INLINE_LAMBDA {
                    visit(lanes, begin, end);
                });
            });
        });
}

THRONG_LANES_END

#endif
