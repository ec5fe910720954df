// The pairs of a batch of agents with their neighbors, as rows of a program's registers. A row is
// one other agent, and in storage order, so a sum over rows has the same bits at any vector width.
//
// Included once for each SIMD target.
#if defined(THRONG_PAIRS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_PAIRS_INL_H
#undef THRONG_PAIRS_INL_H
#else
#define THRONG_PAIRS_INL_H
#endif

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "throng/agents/neighbors/nearest-inl.h"
#include "throng/agents/scripts/machine.h"
#include "throng/script/arithmetic-inl.h"

THRONG_LANES_BEGIN

inline constexpr Word register_rows = script::register_words / lane_count;

/// The registers that script::pair_register() gives for one level, and each row's other agent.
struct PairRows {
    Word* registers;
    bool may_coincide;                       ///< whether any pair may be at the distance 0
    std::array<Word, register_rows> others;  ///< slots in the view, and then global indexes
};

/// Returns what it has written as the squared distance.
template <int D>
THRONG_LANES Floats put_pair(Word* registers, std::size_t row, Mask seen, const Vector<D>& offset,
                             Floats squared) {
    Word* const at = registers + row * lane_count;
    squared = select(seen, squared, Floats(1.0F));
    store(at, bits_of_lanes(seen));
    store(at + script::register_spacing, words_of(squared));
    THRONG_UNROLLED
    for (int axis = 0; axis < D; ++axis)
        store(at + std::size_t{script::register_spacing} * (2 + axis), words_of(offset[axis]));
    return squared;
}

/// Calls `take(rows)` whenever the registers are nearly full, and at the end. `IsPlain` tells
/// whether distance alone decides.
template <bool IsPlain, int D, class Take>
THRONG_LANES void list_neighbors(const Sensor<D>& sensor, PairRows& pairs, const Take& take) {
    Word rows = 0;
    Floats least = 1.0F;
    const auto hand_over = [&]() THRONG_INLINE_LAMBDA {
        pairs.may_coincide = any(equal(least, 0.0F));
        take(std::exchange(rows, 0));
    };
    sensor.search(sensor.active, [&](Mask lanes, Word begin, Word end) THRONG_INLINE_LAMBDA {
        const Floats limit = only(lanes, sensor.limit);
        const Places<D> from = sensor.position;
        const Axes places = sensor.neighbor_view.position;
        const World world = sensor.steering.surfaces.world;
        Word* const registers = pairs.registers;
        Words to_own_slot = sensor.own_slot - begin;
        for (std::size_t slot = begin;;) {
            const std::size_t stop = std::min<std::size_t>(end, slot + register_rows - rows);
            std::size_t row = rows;
            for (; slot < stop; ++slot, to_own_slot = to_own_slot - 1U) {
                const Vector<D> offset =
                    offset_between<D>(world, from, read_places<D>(places, static_cast<Word>(slot)));
                const Floats squared = dot(offset, offset);
                Mask seen = unless(squared < limit, equal(to_own_slot, 0U));
                if (!IsPlain && any(seen)) seen = sensor.noted(static_cast<Word>(slot), seen).seen;
                least = min(least, put_pair(registers, row, seen, offset, squared));
                pairs.others[row] = static_cast<Word>(slot);
                row += any(seen) ? 1 : 0;
            }
            rows = static_cast<Word>(row);
            if (stop == end) return;
            if (rows >= register_rows - register_rows / 4) hand_over();
        }
    });
    if (rows > 0) hand_over();
}

/// A search at a range of its own, which can grow.
template <int D>
class GrowingSearch {
public:
    THRONG_LANES GrowingSearch(const SearchView& view, Batch batch)
        : steering_(view.steering), batch_(batch), range_(view.first_range), most_(view.range) {}

    THRONG_LANES float range() const { return range_; }
    THRONG_LANES bool is_whole() const { return range_ >= most_; }

    THRONG_LANES void grow() {
        range_ = std::min(2 * range_, most_);
        NeighborView& view = steering_.neighbor_view;
        view.reach = Reach::of(steering_.surfaces.world, view.noted.layout, range_);
    }

    /// Of the `nearest` only, unless that is 0.
    THRONG_LANES Sensor<D> sensor(Mask lanes, Word nearest) {
        for (;; grow()) {
            Sensor<D> sensor(steering_, {.range = range_}, batch_);
            sensor.active = sensor.active && lanes;
            if (nearest > 0) narrow_to_nearest(sensor, nearest);
            if (nearest == 0 || is_whole() ||
                !any(sensor.active && sensor.limit >= range_ * range_))
                return sensor;
        }
    }

private:
    Steering steering_;
    Batch batch_;
    float range_;
    float most_;
};

THRONG_LANES_END

#endif
