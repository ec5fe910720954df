#include "throng/fields/lattice.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "throng/core/exponential.h"

namespace throng {
namespace {

/// At this many widths a Gaussian is 1.5e-8 of its height, which is below a float's rounding.
constexpr double widths_of_reach = 6;

Word whole_cells(double count) {
    constexpr double most = 0x1p28;
    return static_cast<Word>(count < most ? std::max(1.0, std::ceil(count)) : most);
}

/// The least product of twos, threes and fives that is not below `least`.
Word smooth_size(Word least) {
    std::uint64_t best = UINT64_MAX;
    for (std::uint64_t fives = 1; fives < best; fives *= 5) {
        for (std::uint64_t odd = fives; odd < best; odd *= 3) {
            std::uint64_t size = odd;
            while (size < least) size *= 2;
            best = std::min(best, size);
        }
    }
    return static_cast<Word>(best);
}

}  // namespace

Lattice Lattice::of(const World& world, double cell, double widest) {
    const Word laps = world.wraps ? 1 : 2;
    Lattice lattice{.laps = {laps, laps}, .is_periodic = world.wraps};
    for (int axis = 0; axis < 2; ++axis) {
        const double wanted = world.size[axis] / cell;
        Word cells = whole_cells(wanted * (1 - 1e-9));
        // A spacing a little too large is better than the next size up, which may be far off.
        if (world.wraps && smooth_size(cells) != cells)
            cells = smooth_size(whole_cells(wanted / 1.02));
        const double spacing = world.size[axis] / cells;
        // Agents lie on nodes 0 to cells, and are felt up to cells + 1 nodes away.
        const Word gap = std::clamp(whole_cells(widths_of_reach * widest / spacing), 2U, cells + 1);
        lattice.cells[axis] = cells;
        lattice.nodes[axis] = world.wraps ? cells : smooth_size(cells + 1 + gap);
        lattice.spacing[axis] = static_cast<float>(spacing);
    }
    return lattice;
}

Lattice Lattice::folded(const World& world, double cell, const std::array<Word, 2>& laps) {
    World period;
    for (int axis = 0; axis < 2; ++axis) period.size[axis] = world.unit[axis] * 0x1p32 / laps[axis];
    Lattice lattice = of(period, cell, 0);
    lattice.laps = laps;
    return lattice;
}

std::array<float, 2> Lattice::drop_of(double width) const {
    std::array<float, 2> drop{};
    for (int axis = 0; axis < 2; ++axis) {
        const double step =
            nodes[axis] > 1 ? spacing[axis] / width : 0;  // a lone node is its own neighbor
        drop[axis] = static_cast<float>(2 - 2 * exponential(-step * step / 2));
    }
    return drop;
}

}  // namespace throng
