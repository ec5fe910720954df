// A search in which each lane reads only its own stretch of a row.
//
// A batch is spread along x, so its last lane needs later slots than its first. Sixteen lanes that
// all read every slot would meet half as many again as any one of them needs.
//
// Included once for each SIMD target.
#if defined(THRONG_WINDOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_WINDOW_INL_H
#undef THRONG_WINDOW_INL_H
#else
#define THRONG_WINDOW_INL_H
#endif

#include "throng/space/search-inl.h"

THRONG_LANES_BEGIN

// Narrower vectors gain less than the shuffles cost them.
#if !defined(__CUDACC__) && HWY_TARGET == HWY_AVX3

/// from[index] for indexes below `lane_count`: a load and a shuffle, where a gather is slow.
THRONG_LANES Words read_near(const Word* from, Words index) {
    return Words(hn::TableLookupLanes(load(from).raw, hn::IndicesFromVec(WordTag(), index.raw)));
}

/// A slot for each lane, all within a vector's width of each other.
struct Staggered {
    THRONG_LANES Staggered operator+(Word more) const { return {least + more, ahead}; }
    THRONG_LANES operator Words() const { return ahead + static_cast<Word>(least); }

    std::size_t least;
    Words ahead;
};

THRONG_LANES Words read(const Word* column, const Staggered& slots) {
    return read_near(column + slots.least, slots.ahead);
}

/// Each lane's own cells among some that follow each other in a row. Where an index would not fit
/// a shuffle, the lane takes in more than it needs.
struct Windows {
    static constexpr Word last_lane = lane_count - 1;

    Windows() = default;

    /// Lane i needs the cells from first + low[i] up to first + high[i], which are signed.
    THRONG_LANES Windows(Word first, Word count, Words low, Words high, Mask wanted)
        : lanes(wanted && below(low, count) && below(0U, high)),
          first_cell(first),
          end_cell(first + count),
          ends_from(end_cell - std::min(count, last_lane)) {
        const Word skipped = ends_from - first;
        begins = only(lanes && below(0U, low), min(low, Words(std::min(count, last_lane))));
        ends = only(lanes && below(skipped, high), min(high, Words(count)) - skipped);
    }

    /// `starts` are those of one row.
    template <class Visit>
    THRONG_LANES void visit_row(const Word* starts, const Visit& visit) const {
        const Word begin = starts[first_cell];
        const Words ahead = min(read_near(starts + first_cell, begins) - begin, Words(last_lane));
        const Words needs = read_near(starts + ends_from, ends) - begin - ahead;
        const auto length = static_cast<Word>(greatest_signed(only(lanes, needs)));
        // No lane may pass the last of these cells, or it could meet a slot twice.
        const Word spare = starts[end_cell] - begin - length;
        visit(Staggered{begin, min(ahead, Words(spare))}, length);
    }

    Words begins;  ///< cells after first_cell
    Words ends;    ///< cells after ends_from
    Mask lanes;
    Word first_cell;
    Word end_cell;
    Word ends_from;
};

/// The windows before the seam, if `along` crosses it, and the others.
THRONG_LANES std::array<Windows, 2> windows_in(const Search& search, const CellRun& along, Words x,
                                               Mask lanes) {
    const Word cells = search.grid.layout.cells[0];
    const auto place_in_run = [&](Words folded) THRONG_INLINE_LAMBDA {
        const Words cell = multiply_wide(folded, cells).high - along.first;
        return select(below(cell, 0U), cell + cells, cell);
    };
    // A run of all cells begins at the seam, and so may lie inside out for a lane.
    const bool is_whole = along.count >= cells;
    const Words folded = x << search.grid.layout.fold[0];
    const Word reach = search.reach.counts[0];
    const Words low = is_whole ? Words(0U) : place_in_run(folded - reach);
    const Words high = is_whole ? Words(along.count) : place_in_run(folded + reach) + 1U;

    const Word unwrapped = along.count - along.wrapped;
    std::array<Windows, 2> windows;
    if (along.wrapped > 0)
        windows[0] = {0, along.wrapped, low - unwrapped, high - unwrapped, lanes};
    windows[1] = {along.first, unwrapped, low, high, lanes};
    return windows;
}

/// Like for_each_run(), with `visit(lanes, first, length)`. `first` is a slot, or one for each
/// lane, and the others are `first + i`.
template <int D, class Visit>
THRONG_LANES void for_each_window(const Search& search, const Places<D>& places, Mask waiting,
                                  const Visit& visit) {
    for_each_huddle<D>(
        search, places, waiting, [&](Mask lanes, const CellBox& box) THRONG_INLINE_LAMBDA {
            const std::array<Windows, 2> windows = windows_in(search, box[0], places[0], lanes);
            for_each_row(search.grid, box, [&](const Word* starts) THRONG_INLINE_LAMBDA {
                for (int part = box[0].wrapped > 0 ? 0 : 1; part < 2; ++part) {
                    windows[part].visit_row(
                        starts, [&](const Staggered& first, Word length)
                                    THRONG_INLINE_LAMBDA { visit(lanes, first, length); });
                }
            });
        });
}

#else

template <int D, class Visit>
THRONG_LANES void for_each_window(const Search& search, const Places<D>& places, Mask waiting,
                                  const Visit& visit) {
    for_each_run<D>(search, places, waiting,
                    [&](Mask lanes, Word begin, Word end)
                        THRONG_INLINE_LAMBDA { visit(lanes, begin, end - begin); });
}

#endif

THRONG_LANES_END

#endif
