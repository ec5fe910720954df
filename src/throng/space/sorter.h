#pragma once

#include "throng/space/sorted_points.h"

namespace throng {

/// A stable sort of points by cell. Stability makes the result unique, so it is the same for any
/// threads or device. The sorter keeps its scratch memory, and a repeated sort allocates nothing.
class Sorter {
public:
    explicit Sorter(Device& device);

    /// `dropped`, if given, marks with a non-zero word each point that is to go.
    void sort(const World& world, double row_height, SortedPoints& points,
              const Word* dropped = nullptr);

    /// For each slot after the last sort, the slot that the point had before it.
    const Word* order() const { return order_.data(); }

private:
    Device* device_;
    Column keys_;
    Column order_;
};

/// The points by cell, and within a cell by their distinct words in column `ids`: an order that
/// does not depend on the one that they had. Both lie on the host. Only the first
/// `column_count` columns are copied.
SortedPoints sorted_copy(Device& host, const World& world, double row_height,
                         const SortedPoints& points, std::size_t ids, std::size_t column_count);

/// Takes out the points on the host that `dropped` marks with a non-zero word, and leaves the grid
/// invalid. The rest keep their order only roughly, so that few of them need to move.
void thin_out(SortedPoints& points, const Word* dropped);

}  // namespace throng
