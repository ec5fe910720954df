// A search for the nearest that may be far away: row by row from the searchers' own, and along each
// row from their column, within a ball that shrinks as others are found.
//
// Included once for each SIMD target.
#if defined(THRONG_OUTWARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_OUTWARD_INL_H
#undef THRONG_OUTWARD_INL_H
#else
#define THRONG_OUTWARD_INL_H
#endif

#include "throng/agents/neighbors/sensor-inl.h"

THRONG_LANES_BEGIN

/// A box that reaches farther than this could hold a whole distant crowd.
inline constexpr float most_rows_in_a_box = 8;

/// The cells along one axis, by their offset from the cell of a place.
struct CellLine {
    CellLine() = default;
    THRONG_LANES CellLine(const World& world, const NeighborView& view, int axis, Word place)
        : cells(static_cast<int>(view.noted.layout.cells[axis])),
          width(0x1p32F / view.counts_a_unit[axis] / static_cast<float>(cells)) {
        const Word fold = view.noted.layout.fold[axis];
        own = static_cast<int>(std::uint64_t{place << fold} * view.noted.layout.cells[axis] >> 32U);
        const bool has_seam = world.wraps || fold > 1;
        low = has_seam ? -(cells / 2) : -own;
        high = low + cells - 1;
    }

    /// What is left of a squared reach at the near side of a cell.
    THRONG_LANES float left_at(int offset, float squared) const {
        const float gap = static_cast<float>(std::max(std::abs(offset) - 1, 0)) * width;
        return squared - gap * gap;
    }

    /// The greatest offset within a squared reach.
    THRONG_LANES int farthest(float squared) const {
        return static_cast<int>(std::min(std::sqrt(squared) / width, static_cast<float>(cells))) +
               1;
    }

    THRONG_LANES int lap(int offset) const {
        return static_cast<int>(own + offset >= cells) - static_cast<int>(own + offset < 0);
    }
    THRONG_LANES Word cell(int offset) const {
        return static_cast<Word>(own + offset - lap(offset) * cells);
    }

    /// Calls `visit(offset)` with 0, 1, −1, 2 and so on, until it returns false.
    template <class Visit>
    THRONG_LANES void go_outward(const Visit& visit) const {
        for (int offset = 0; std::abs(offset) <= std::max(high, -low);
             offset = static_cast<int>(offset <= 0) - offset)
            if (offset >= low && offset <= high && !visit(offset)) return;
    }

    int cells = 1;
    float width = 0;  ///< world units
    int own = 0;
    int low = 0;
    int high = 0;
};

/// Calls `visit(begin, end)` with ever longer runs of a row's slots on both sides of the own cell,
/// while they are within the squared `reach()`.
template <class Reach, class Visit>
THRONG_LANES void search_row(const Word* starts, const CellLine& line, const Reach& reach,
                             const Visit& visit) {
    const std::int64_t first = starts[0];
    const std::int64_t count = starts[line.cells] - starts[0];
    // Slots are counted on past the seam.
    const auto start_of = [&](int offset) THRONG_INLINE_LAMBDA {
        return starts[line.cell(offset)] + line.lap(offset) * count;
    };
    std::int64_t left = start_of(0);
    std::int64_t right = left;
    for (std::int64_t length = 4; count > 0 && reach() >= 0; length *= 2) {
        const int farthest = line.farthest(reach());
        const std::int64_t low =
            std::clamp(start_of(std::max(line.low, -farthest)), left - length, left);
        const std::int64_t high =
            std::clamp(start_of(std::min(line.high, farthest) + 1), right, right + length);
        if (low == left && high == right) return;
        for (int part = 0; part < 6; ++part) {
            const std::int64_t shift = (part % 3 - 1) * count;
            const std::int64_t begin = std::max((part < 3 ? low : right) + shift, first);
            const std::int64_t end = std::min((part < 3 ? left : high) + shift, first + count);
            if (begin < end) visit(static_cast<Word>(begin), static_cast<Word>(end));
        }
        left = low;
        right = high;
    }
}

/// Like Sensor::search(), but in no set order, and only up to each lane's squared `bound()`, which
/// a visit may lower.
template <int D, class Bound, class Visit>
THRONG_LANES void search_outward(const Sensor<D>& sensor, Mask waiting, const Bound& bound,
                                 const Visit& visit) {
    const NeighborView& view = sensor.neighbor_view;
    const World& world = sensor.steering.surfaces.world;
    const SpreadPlaces<D> places(sensor.noted_from);
    while (any(waiting)) {
        const Place center = places[first_lane(waiting)];
        const Vector<D> offset =
            offset_between<D>(world, in_all_lanes<D>(center), sensor.noted_from);
        const Floats apart = sqrt(dot(offset, offset));
        const Mask lanes = waiting && apart <= view.row_height * 4;
        waiting = unless(waiting, lanes);
        const auto squared_reach = [&]() THRONG_INLINE_LAMBDA {
            const Floats reach = sqrt(bound()) + apart;
            // The margin covers the rounding.
            return float_of(greatest_signed(only(lanes, words_of(reach * reach)))) * 1.001F;
        };
        float reach = squared_reach();
        std::array<CellLine, 3> lines;
        for (int axis = 0; axis < D; ++axis) lines[axis] = {world, view, axis, center[axis]};
        lines[2].go_outward([&](int z) THRONG_INLINE_LAMBDA {
            lines[1].go_outward([&](int y) THRONG_INLINE_LAMBDA {
                const auto left = [&]() THRONG_INLINE_LAMBDA {
                    return lines[1].left_at(y, lines[2].left_at(z, reach));
                };
                const Word row = lines[2].cell(z) * lines[1].cells + lines[1].cell(y);
                search_row(view.noted.starts + std::size_t{row} * lines[0].cells, lines[0], left,
                           [&](Word begin, Word end) THRONG_INLINE_LAMBDA {
                               visit(lanes, begin, end);
                               reach = squared_reach();
                           });
                return left() >= 0;
            });
            return lines[2].left_at(z, reach) >= 0;
        });
    }
}

THRONG_LANES_END

#endif
