#pragma once

#include <array>
#include <cstddef>

#include "throng/space/world.h"

namespace throng {

/// How places map to cells. Cells are numbered along x first, and are narrower along x than the
/// rows are tall, which cuts the candidates that a search reads.
///
/// A world too large for the cells that its agents can afford is *folded*: the top bits of a place
/// are dropped, so distant regions share cells. A search then meets a few far candidates, which
/// fail its distance test. Memory follows the agents, and a school in a vast world stays as fast.
struct GridLayout {
    std::array<Word, 3> cells{1, 1, 1};
    std::array<Word, 3> fold{};  ///< the bits dropped

    /// The layout for `count` agents with rows at least `row_height` tall, in world units.
    static GridLayout of(const World& world, double row_height, std::size_t count);

    /// That of a raster which is stretched over a 2-D world.
    static GridLayout of_raster(bool wraps, Word columns, Word rows);

    bool operator==(const GridLayout&) const = default;

    THRONG_ANYWHERE Word cell_count() const { return cells[0] * cells[1] * cells[2]; }

    /// Whether distant regions share cells.
    bool is_folded(const World& world) const;
};

/// A distance in folded counts along each axis, rounded up; `everywhere` reaches every cell.
struct Reach {
    static constexpr Word everywhere = 0x80000000;

    std::array<Word, 3> counts{};

    static Reach of(const World& world, const GridLayout& layout, double distance);
};

/// A raster as kernels read it: floats in rows from the bottom, over the cells of `layout`.
struct RasterView {
    GridLayout layout;
    const Word* values = nullptr;
};

/// Points sorted by cell, as kernels read them.
struct GridView {
    GridLayout layout;
    const Word* starts = nullptr;  ///< each cell's first slot, and then the count of points
    std::array<const Word*, 3> position{};
};

}  // namespace throng
