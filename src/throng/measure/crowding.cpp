#include "throng/measure/crowding.h"

#include <algorithm>
#include <cmath>

#include "throng/space/sorter.h"

namespace throng {
namespace {

/// Below this, a search costs less than a sort.
constexpr double most_cell_mates = 48;
constexpr double wanted_cell_mates = 2;
/// Rows of fewer counts would mostly hold the margin that a search adds for rounding.
constexpr double least_counts_a_row = 16;

}  // namespace

double cell_mates(const SortedPoints& agents) {
    const Word* starts = agents.starts.data();
    std::uint64_t pairs = 0;
    for (Word cell = 0; cell < agents.layout.cell_count(); ++cell) {
        const std::uint64_t count = starts[cell + 1] - starts[cell];
        pairs += count * count;
    }
    return static_cast<double>(pairs) / std::max<Word>(agents.count(), 1) - 1;
}

std::optional<SortedPoints> spread_out(Device& host, const World& world, const SortedPoints& agents,
                                       double least_height) {
    for (int axis = 0; axis < world.dimensions; ++axis)
        least_height = std::max(least_height, least_counts_a_row * world.unit[axis]);
    std::optional<SortedPoints> finer;
    // A clump may fill only a corner of its cell, so one round need not be enough.
    for (const SortedPoints* now = &agents;
         now->count() > most_cell_mates && now->row_height > 2 * least_height; now = &*finer) {
        const double mates = cell_mates(*now);
        if (mates <= most_cell_mates) break;
        const double height = std::min(now->row_height, world.longest_side()) *
                              std::pow(wanted_cell_mates / mates, 1.0 / world.dimensions);
        if (!finer) finer = places_of(host, agents);
        Sorter(host).sort(world, std::max(height, least_height), *finer);
    }
    return finer;
}

SortedPoints places_of(Device& host, const SortedPoints& agents) {
    SortedPoints places(host, agents.dimensions, 0);
    for (int axis = 0; axis < agents.dimensions; ++axis)
        places.columns.emplace_back(host, agents.columns[axis]);
    return places;
}

}  // namespace throng
