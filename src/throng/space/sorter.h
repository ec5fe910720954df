#pragma once

#include <vector>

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
    struct KeyRange {
        Word low;
        Word high;
    };

    /// Fills `starts` and order_ from keys_, and returns how many keys name a cell.
    Word count_into_cells(Word cell_count, Column& starts);

    template <class Visit>
    void for_each_key_in(KeyRange band, const Visit& visit) const;

    Device* device_;
    Column keys_;
    Column order_;
    std::vector<KeyRange> block_ranges_;
    std::vector<Word> band_totals_;
};

}  // namespace throng
