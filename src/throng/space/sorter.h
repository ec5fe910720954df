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

}  // namespace throng
