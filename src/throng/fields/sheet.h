#pragma once

#include <cstddef>

#include "throng/fields/lattice.h"

namespace throng {

THRONG_ANYWHERE constexpr Word round_up(Word count, Word multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/// How a density or a field lies in memory: the part of the transform that is used, row by row.
struct Sheet {
    /// The widest SIMD target works on this many rows at once.
    static constexpr Word row_group = 2 * Lattice::widest_vector;

    static Sheet of(const Lattice& lattice) {
        const Word extra = lattice.wraps() ? 0 : 3;
        return {lattice.wraps(),
                {lattice.cells[0] + extra, lattice.cells[1] + extra},
                lattice.stride()};
    }

    bool wraps;
    std::array<Word, 2> used;
    std::size_t stride;

    /// The row and the column of node 0. With walls, node −1 comes before it.
    THRONG_ANYWHERE Word origin() const { return wraps ? 0 : 1; }

    /// A wrapped field repeats one row and column before the first, and two after the last. This is
    /// the room for those before.
    std::size_t lead() const { return stride + Lattice::widest_vector; }

    std::size_t words() const { return lead() + stride * (round_up(used[1], row_group) + 2); }
};

}  // namespace throng
