#pragma once

#include <array>

#include "throng/space/world.h"

namespace throng {

/// height × exp(−r² / 2 width²), with r by the nearest image alone.
struct Gaussian {
    double height;
    double width;

    bool operator==(const Gaussian&) const = default;
};

/// The nodes of a 2-D world on which fields are computed. Node i lies at i × spacing.
struct Lattice {
    /// A place between two nodes is rounded down to this many bits, so that the product of two
    /// weights is exact both as an integer and as a float.
    static constexpr Word fraction_bits = 12;

    /// Rows are padded to whole vectors of the widest SIMD target.
    static constexpr Word widest_vector = 16;

    /// Spacing about `cell`, and at most 2% more. A walled world is padded so that no Gaussian of
    /// up to `widest` acts across an edge, and has nodes on and just past both walls. Sizes stop at
    /// a limit that no FieldSet accepts.
    static Lattice of(const World& world, double cell, double widest);

    /// A periodic one that places wind around so many times, so that distant regions share nodes.
    static Lattice folded(const World& world, double cell, const std::array<Word, 2>& laps);

    std::array<Word, 2> cells;     ///< intervals across the world
    std::array<Word, 2> nodes;     ///< the size of the transform: made of 2, 3 and 5
    std::array<float, 2> spacing;  ///< world units
    /// Times these, a place is a 32-bit fraction of the lattice: 1 in a wrapped world, 2 with
    /// walls.
    std::array<Word, 2> laps;
    bool is_periodic;

    bool operator==(const Lattice&) const = default;

    /// For own_value: twice what a Gaussian of height 1 falls from one node to the next, along each
    /// axis.
    std::array<float, 2> drop_of(double width) const;

    THRONG_ANYWHERE bool wraps() const { return is_periodic; }

    /// The words from one row of a field to the next. An odd number of vectors keeps neighboring
    /// rows out of each other's cache sets.
    THRONG_ANYWHERE Word stride() const {
        return (((cells[0] + 1) / widest_vector + 2) | 1U) * widest_vector;
    }
};

/// A field as kernels read it. It has nodes −1 to cells + 1 along each axis, so no read wraps.
struct FieldView {
    const Word* values;              ///< floats, from node (−1, −1)
    const Word* largest;             ///< one float: the largest |value|
    Word stride;                     ///< Lattice::stride()
    std::array<float, 2> per_slope;  ///< 1 / (2 × spacing)
};

}  // namespace throng
