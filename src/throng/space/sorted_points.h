#pragma once

#include <cstddef>
#include <vector>

#include "throng/core/buffer.h"
#include "throng/space/grid.h"

namespace throng {

/// Columns of equal length, of which the first two or three hold places, and a grid over them.
/// An index into the columns is a *slot*. The grid is valid from a Sorter::sort until the next
/// change of a place or of the count.
struct SortedPoints {
    SortedPoints(Device& device, int dimension_count, std::size_t column_count);
    /// A copy, on any device.
    SortedPoints(Device& device, const SortedPoints& other);

    Word count() const { return static_cast<Word>(columns.front().size()); }
    void resize(std::size_t count);

    GridView grid() const;

    /// One column for each axis, from column `first` on.
    std::array<const Word*, 3> read_axes(std::size_t first) const;
    std::array<Word*, 3> write_axes(std::size_t first);

    // Only for points on the host.
    Place place(std::size_t slot) const {
        return {columns[0][slot], columns[1][slot], dimensions == 3 ? columns[2][slot] : 0};
    }
    void set_place(std::size_t slot, const Place& place) {
        for (int axis = 0; axis < dimensions; ++axis) columns[axis][slot] = place[axis];
    }

    int dimensions;
    std::vector<Column> columns;
    double row_height = 0;  ///< as asked for in the last sort, in world units
    GridLayout layout;
    Column starts;
};

}  // namespace throng
