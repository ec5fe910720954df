// The few nearest, by a search that grows until none can be missing.
//
// A candidate is one word, its *key*: the high bits of its squared distance, and an index that
// leads to its slot. Minima and maxima of words thus keep the nearest, in registers and without a
// branch. Where the high bits leave the choice open, the caller must make it in another way.
//
// Included once for each SIMD target.
#if defined(THRONG_LEAST_KEYS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_LEAST_KEYS_INL_H
#undef THRONG_LEAST_KEYS_INL_H
#else
#define THRONG_LEAST_KEYS_INL_H
#endif

#include "throng/agents/neighbors/outward-inl.h"

THRONG_LANES_BEGIN

inline constexpr Word key_index = 0xff;

THRONG_LANES Words distance_of_key(Words key) {
    return key & ~key_index;
}

/// Just above the squared distance of every candidate with that key.
THRONG_LANES Floats bound_of_key(Words key) {
    // For a distance of 0 the least normal number serves, as no offset is so small.
    return max(floats_of((key | key_index) + 1U), 0x1p-126F);
}

/// Puts each pair in order, the lesser first.
template <std::size_t Size, std::size_t Pairs>
THRONG_LANES void exchange(std::array<Words, Size>& words,
                           const std::array<std::array<int, 2>, Pairs>& pairs) {
    THRONG_UNROLLED
    for (std::size_t i = 0; i < Pairs; ++i) {
        const auto [low, high] = pairs[i];
        const Words greater = max(words[low], words[high]);
        words[low] = min(words[low], words[high]);
        words[high] = greater;
    }
}

/// `least` is sorted, and becomes the least of itself and `more`.
template <std::size_t Held>
THRONG_LANES void merge_least(std::array<Words, Held>& least, std::array<Words, 4>& more) {
    exchange<4, 5>(more, {{{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}}});
    THRONG_UNROLLED
    for (std::size_t i = 0; i < (Held == 2 ? 2 : 4); ++i)
        least[Held - 1 - i] = min(least[Held - 1 - i], more[i]);
    // They now rise and then fall, which a bitonic merge sorts.
    if constexpr (Held == 2) {
        exchange<2, 1>(least, {{{0, 1}}});
    } else {
        exchange<8, 4>(least, {{{0, 4}, {1, 5}, {2, 6}, {3, 7}}});
        exchange<8, 4>(least, {{{0, 2}, {1, 3}, {4, 6}, {5, 7}}});
        exchange<8, 4>(least, {{{0, 1}, {2, 3}, {4, 5}, {6, 7}}});
    }
}

/// Cells from `low` to `high` along each axis, counted on past the seam.
struct CellSpan {
    bool holds(int axis, int cell) const { return cell >= low[axis] && cell <= high[axis]; }

    std::array<int, 3> low{};
    std::array<int, 3> high{};
};

/// The least `Held` keys of each lane, whether or not something hides them.
template <int D, Word Held>
class LeastKeys {
public:
    /// The first `sure` keys will be right, and the next one if its distance is the same. Keys
    /// below `floor` are passed over.
    THRONG_LANES LeastKeys(const Sensor<D>& sensor, Mask lanes, Word sure, const Words* floor)
        : sensor_(sensor), floor_(floor) {
        for (Words& key : keys_) key = words_of(sensor.limit) | key_index;
        const NeighborView& view = sensor.neighbor_view;
        const GridLayout& layout = view.noted.layout;
        if (view.count <= few_to_search) {
            lanes_ = lanes;
            queue(0, view.count);
            sift();
            return;
        }
        std::array<std::uint64_t, 3> most{};
        for (int axis = 0; axis < D; ++axis)
            most[axis] = std::uint64_t{view.huddle.counts[axis]} * (axis == 0 ? 8 : 2);
        while (any(lanes)) {
            const Huddle<D> huddle = first_huddle<D>(layout, most, sensor.noted_from, lanes);
            lanes = unless(lanes, huddle.lanes);
            search(huddle, sure);
        }
    }

    THRONG_LANES Words key(Word i) const { return keys_[i]; }
    THRONG_LANES Mask has(Word i) const { return !equal(keys_[i] & key_index, key_index); }
    THRONG_LANES Words slot(Word i) const {
        const Words index = only(has(i), keys_[i] & key_index);
        return gather(slots_.data(),
                      select(below(index, Held), index * lane_count + counting_from(0),
                             index + Held * lane_count));
    }

private:
    static constexpr Word few_to_search = 32;

    THRONG_LANES void search(const Huddle<D>& huddle, Word sure) {
        lanes_ = huddle.lanes;
        const NeighborView& view = sensor_.neighbor_view;
        Floats radius = min(sqrt(sensor_.limit), view.row_height * (D == 2 ? 0.7F : 0.55F));
        CellSpan done;
        for (bool is_first = true;; is_first = false) {
            const CellSpan span = span_of(huddle, radius, is_first ? nullptr : &done);
            queue_cells(span, is_first ? nullptr : &done);
            sift();
            done = span;
            const Floats needed = sqrt(min(bound_of_key(keys_[sure - 1]), sensor_.limit));
            if (!any(huddle.lanes && radius < needed)) return;
            radius = select(has(sure - 1), needed, min(needed, radius * 2.5F));
            if (any(huddle.lanes && radius > view.row_height * most_rows_in_a_box)) break;
        }
        search_afar(huddle.lanes, sure);
    }

    /// Starts these lanes again.
    THRONG_RARELY void search_afar(Mask lanes, Word sure) {
        for (Words& key : keys_) key = select(lanes, words_of(sensor_.limit) | key_index, key);
        search_outward(
            sensor_, lanes,
            [&]()
                THRONG_INLINE_LAMBDA { return min(bound_of_key(keys_[sure - 1]), sensor_.limit); },
            [&](Mask together, Word begin, Word end) THRONG_INLINE_LAMBDA {
                lanes_ = together;
                queue(begin, end);
                sift();
            });
    }

    /// The cells within `radius` of each lane, and those that are `done`. None is in it twice.
    THRONG_LANES CellSpan span_of(const Huddle<D>& huddle, Floats radius,
                                  const CellSpan* done) const {
        const NeighborView& view = sensor_.neighbor_view;
        CellSpan span;
        for (int axis = 0; axis < D; ++axis) {
            const auto cells = static_cast<int>(view.noted.layout.cells[axis]);
            const float per_count = static_cast<float>(cells) * 0x1p-32F;
            const std::uint64_t center = std::uint64_t{huddle.center[axis]} * cells;
            const Floats at = to_floats(huddle.apart[axis]) * per_count +
                              static_cast<float>(static_cast<Word>(center)) * 0x1p-32F;
            // The margins cover the rounding.
            const Floats reach = min(radius * (view.counts_a_unit[axis] * per_count * 1.0001F),
                                     static_cast<float>(cells)) +
                                 (0.001F + static_cast<float>(cells) * 1e-6F);
            const auto own = static_cast<int>(center >> 32U);
            int low = own + least_signed(only(huddle.lanes, round_down(at - reach)));
            int high = own + greatest_signed(only(huddle.lanes, round_down(at + reach)));
            if (done) {
                low = std::min(low, done->low[axis]);
                high = std::max(high, done->high[axis]);
            }
            span.low[axis] = std::max(low, (done ? done->high[axis] : own) - cells + 1);
            span.high[axis] = std::min(high, span.low[axis] + cells - 1);
        }
        return span;
    }

    THRONG_LANES void queue_cells(const CellSpan& span, const CellSpan* done) {
        const GridView& grid = sensor_.neighbor_view.noted;
        const auto wrapped = [&](int axis, int cell) THRONG_INLINE_LAMBDA {
            const auto cells = static_cast<int>(grid.layout.cells[axis]);
            return static_cast<Word>(cell + (cell < 0 ? cells : 0) - (cell >= cells ? cells : 0));
        };
        const Word columns = grid.layout.cells[0];
        const auto queue_run = [&](const Word* starts, int low, int end) THRONG_INLINE_LAMBDA {
            if (low == end) return;
            const Word first = wrapped(0, low);
            const Word stop = first + static_cast<Word>(end - low);
            queue(starts[first], starts[std::min(stop, columns)]);
            if (stop > columns) queue(starts[0], starts[stop - columns]);
        };
        for (int z = span.low[2]; z <= span.high[2]; ++z) {
            for (int y = span.low[1]; y <= span.high[1]; ++y) {
                const Word row = wrapped(2, z) * grid.layout.cells[1] + wrapped(1, y);
                const Word* starts = grid.starts + std::size_t{row} * columns;
                if (done && done->holds(1, y) && done->holds(2, z)) {
                    queue_run(starts, span.low[0], done->low[0]);
                    queue_run(starts, done->high[0] + 1, span.high[0] + 1);
                } else {
                    queue_run(starts, span.low[0], span.high[0] + 1);
                }
            }
        }
    }

    THRONG_LANES Word* queued() { return slots_.data() + Held * lane_count; }

    THRONG_LANES void queue(Word begin, Word end) {
        // Most runs are short, and then need no loop.
        constexpr Word most = 4 * lane_count;
        if (end - begin <= most && end_ + most < key_index) {
            const Words first = counting_from(begin);
            THRONG_UNROLLED
            for (Word i = 0; i < most; i += lane_count) store(queued() + end_ + i, first + i);
            end_ += end - begin;
        } else {
            queue_many(begin, end);
        }
    }

    THRONG_RARELY void queue_many(Word begin, Word end) {
        while (begin < end) {
            if (end_ + lane_count >= key_index) free_indexes();
            const Word count = std::min(lane_count, end - begin);
            store(queued() + end_, counting_from(begin));
            end_ += count;
            begin += count;
        }
    }

    /// Each lane's slots so far move to the first indexes, which are the lane's own.
    THRONG_LANES void free_indexes() {
        sift();
        std::array<Words, Held> kept;
        for (Word i = 0; i < Held; ++i) kept[i] = slot(i);
        for (Word i = 0; i < Held; ++i) {
            store(slots_.data() + i * lane_count, kept[i]);
            keys_[i] = select(has(i), distance_of_key(keys_[i]) | i, keys_[i]);
        }
        sifted_ = end_ = Held;
    }

    THRONG_RARELY void sift() {
        if (sensor_.neighbor_view.least_cosine > -1 || floor_) {
            sift<false>();
        } else {
            sift<true>();
        }
    }

    /// All bits are set for one that does not count.
    template <bool IsPlain>
    THRONG_LANES Words key_of(Word slot, Words index) const {
        const Vector<D> offset =
            offset_between<D>(sensor_.steering.surfaces.world, sensor_.noted_from,
                              read_places<D>(sensor_.neighbor_view.noted.position, slot));
        const Floats squared = dot(offset, offset);
        const Words key = distance_of_key(words_of(squared)) | index;
        Mask is_out = equal(sensor_.own_slot, slot);
        if constexpr (!IsPlain) {
            if (floor_) is_out = is_out || below(key, *floor_);
            if (sensor_.neighbor_view.least_cosine > -1)
                is_out = is_out || !sensor_.is_in_view(offset, squared);
        }
        return key | (0U - tally(0U, is_out));
    }

    template <bool IsPlain>
    THRONG_LANES void sift() {
        std::array<Words, Held> least;
        THRONG_UNROLLED
        for (Word i = 0; i < Held; ++i) least[i] = keys_[i];
        const Word* const slots = queued();
        const Word end = end_;
        std::array<Words, 4> keys;
        Word next = sifted_;
        Words index = next;
        for (; next + keys.size() <= end; next += keys.size(), index = index + 4U) {
            THRONG_UNROLLED
            for (Word i = 0; i < keys.size(); ++i)
                keys[i] = key_of<IsPlain>(slots[next + i], index + i);
            merge_least(least, keys);
        }
        if (next < end) {
            THRONG_UNROLLED
            for (Word i = 0; i < keys.size(); ++i)
                keys[i] = key_of<IsPlain>(slots[std::min(next + i, end - 1)],
                                          next + i < end ? next + i : ~0U);
            merge_least(least, keys);
        }
        THRONG_UNROLLED
        for (Word i = 0; i < Held; ++i) keys_[i] = select(lanes_, least[i], keys_[i]);
        sifted_ = end_;
    }

    const Sensor<D>& sensor_;
    const Words* floor_;
    std::array<Words, Held> keys_;
    Mask lanes_;
    /// By index: `Held` for each lane, and then those that all share.
    std::array<Word, Held * lane_count + key_index + 1> slots_;
    Word sifted_ = Held;
    Word end_ = Held;
};

THRONG_LANES_END

#endif
