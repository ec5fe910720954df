#include "throng/space/grid.h"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr double columns_per_row_height = 4;
constexpr double cells_per_agent = 2;
constexpr double least_budget = 1200;  // cells; clearing this many costs a microsecond

/// Counts along an axis that surely hold `distance`, whatever a kernel's floats round to.
double counts_within(const World& world, int axis, double distance) {
    return std::ceil(distance / world.unit[axis] * (1 + 1e-6)) + 1;
}

/// A walled world fills half the counts, so its first fold shares no cell.
Word free_folds(const World& world) {
    return world.wraps ? 0 : 1;
}

}  // namespace

GridLayout GridLayout::of(const World& world, double row_height, std::size_t count) {
    GridLayout layout;
    Point rows{1, 1, 1};
    for (int axis = 0; axis < world.dimensions; ++axis) {
        layout.fold[axis] = free_folds(world);
        rows[axis] = std::ldexp(1.0, 32 - static_cast<int>(layout.fold[axis])) /
                     counts_within(world, axis, row_height);
    }
    const double budget = std::max(least_budget, cells_per_agent * static_cast<double>(count));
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

bool GridLayout::is_folded(const World& world) const {
    return *std::max_element(fold.begin(), fold.end()) > free_folds(world);
}

Reach Reach::of(const World& world, const GridLayout& layout, double distance) {
    Reach reach;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        const double counts =
            std::ldexp(counts_within(world, axis, distance), static_cast<int>(layout.fold[axis]));
        reach.counts[axis] = static_cast<Word>(std::min<double>(counts, everywhere));
    }
    return reach;
}

}  // namespace throng
