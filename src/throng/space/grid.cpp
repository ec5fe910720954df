#include "throng/space/grid.h"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr double columns_per_row_height = 4;
constexpr double cells_per_agent = 2;
// A small crowd gets more, since its schools leave most cells empty.
constexpr double cells_per_agent_of_few = 16;
constexpr double most_cells_of_few = 4096;  // clearing this many costs two microseconds

/// Counts along an axis that surely hold `distance`, whatever a kernel's floats round to.
double counts_within(const World& world, int axis, double distance) {
    return std::ceil(distance / world.unit[axis] * (1 + 1e-6)) + 1;
}

/// A walled world fills half the counts, so its first fold shares no cell.
Word free_folds(bool wraps) {
    return wraps ? 0 : 1;
}

}  // namespace

GridLayout GridLayout::of(const World& world, double row_height, std::size_t count) {
    GridLayout layout;
    Point rows{1, 1, 1};
    for (int axis = 0; axis < world.dimensions; ++axis) {
        layout.fold[axis] = free_folds(world.wraps);
        rows[axis] = (world.wraps ? 0x1p32 : 0x1p31) / counts_within(world, axis, row_height);
    }
    const auto agents = static_cast<double>(count);
    const double budget =
        std::max(cells_per_agent * agents,
                 std::clamp(cells_per_agent_of_few * agents, 64.0, most_cells_of_few));
    for (;;) {
        const Point cells{std::max(1.0, std::floor(rows[0] * columns_per_row_height)),
                          std::max(1.0, std::floor(rows[1])), std::max(1.0, std::floor(rows[2]))};
        if (cells[0] * cells[1] * cells[2] <= budget) {
            for (int axis = 0; axis < 3; ++axis)
                layout.cells[axis] = static_cast<Word>(cells[axis]);
            return layout;
        }
        const auto longest = std::max_element(rows.begin(), rows.end()) - rows.begin();
        rows[longest] /= 2;
        ++layout.fold[longest];
    }
}

GridLayout GridLayout::of_raster(bool wraps, Word columns, Word rows) {
    return {{columns, rows, 1}, {free_folds(wraps), free_folds(wraps), 0}};
}

bool GridLayout::is_folded(const World& world) const {
    return *std::max_element(fold.begin(), fold.end()) > free_folds(world.wraps);
}

Reach Reach::of(const World& world, const GridLayout& layout, double distance) {
    Reach reach;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        const double counts = counts_within(world, axis, distance) *
                              static_cast<double>(std::uint64_t{1} << layout.fold[axis]);
        reach.counts[axis] = static_cast<Word>(std::min<double>(counts, everywhere));
    }
    return reach;
}

}  // namespace throng
