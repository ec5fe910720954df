#include "throng/measure/nearest.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "throng/measure/crowding.h"
#include "throng/measure/nearest_kernel.h"
#include "throng/measure/order.h"
#include "throng/space/sorter.h"

namespace throng {
namespace {

/// A radius within which most agents have a neighbor, and few have many.
double first_radius(const World& world, const SortedPoints& agents) {
    // A cell is a quarter of a row's height wide, so the first radius spans some three cells.
    double expected = 3 * cell_mates(agents);
    double radius = std::min(agents.row_height / 2, world.longest_side());
    for (int halvings = 0; halvings < 3 && expected > 16; ++halvings) {
        radius /= 2;
        expected /= 1U << static_cast<Word>(world.dimensions);
    }
    return radius;
}

/// Searches for the agents whose distance is still infinite, and says whether any is left.
bool search(Device& host, const World& world, const SortedPoints& agents, Column& distances) {
    // A folded grid serves short searches only: a long one would read every cell many times over.
    const double farthest = agents.layout.is_folded(world) ? 2 * agents.row_height : INFINITY;
    const double first = first_radius(world, agents);
    for (int doublings = 0; std::ldexp(first, doublings) <= farthest; ++doublings) {
        const double radius = std::ldexp(first, doublings);
        const Reach reach = Reach::of(world, agents.layout, radius);
        const Reach huddle = Reach::of(world, agents.layout, std::max(radius, agents.row_height));
        find_nearest(host, {world, agents.grid(), agents.count(), static_cast<float>(radius), reach,
                            huddle, distances.data()});
        const Word* begin = distances.data();
        if (std::find(begin, begin + distances.size(), bits_of(INFINITY)) ==
            begin + distances.size())
            return false;
    }
    return true;
}

/// No grid parts those who stand on one point, so they get their distance of 0 without a search.
void find_piles(const SortedPoints& agents, Column& distances) {
    constexpr Word pile = 16;
    std::vector<std::pair<Place, Word>> mates;
    for (Word cell = 0; cell < agents.layout.cell_count(); ++cell) {
        if (agents.starts[cell + 1] - agents.starts[cell] < pile) continue;
        mates.clear();
        for (Word slot = agents.starts[cell]; slot < agents.starts[cell + 1]; ++slot)
            mates.emplace_back(agents.place(slot), slot);
        std::sort(mates.begin(), mates.end());
        for (std::size_t i = 1; i < mates.size(); ++i) {
            if (mates[i].first != mates[i - 1].first) continue;
            distances[mates[i].second] = distances[mates[i - 1].second] = bits_of(0);
        }
    }
}

/// In any order.
Column nearest_distances(Device& host, const World& world, const SortedPoints& given) {
    const std::optional<SortedPoints> finer = spread_out(host, world, given, 0);
    const SortedPoints& agents = finer ? *finer : given;
    Column distances(host, agents.count());
    host.fill(distances.data(), distances.size(), bits_of(INFINITY));
    if (finer) find_piles(agents, distances);
    if (!search(host, world, agents, distances)) return distances;

    SortedPoints coarser = places_of(host, agents);
    coarser.columns.push_back(std::move(distances));
    coarser.row_height = agents.row_height;
    Sorter sorter(host);
    for (bool any_left = true; any_left;) {
        sorter.sort(world, 8 * coarser.row_height, coarser);
        any_left = search(host, world, coarser, coarser.columns.back());
    }
    return std::move(coarser.columns.back());
}

/// Of floats that are not negative, which have the same order as their bits. Overwrites them.
double median_of(Column& floats) {
    Word* begin = floats.data();
    Word* end = begin + floats.size();
    std::size_t lower = (floats.size() - 1) / 2;
    std::size_t upper = floats.size() / 2;

    // Counting the leading bits leaves few to select among, with no branch to mispredict.
    constexpr Word shift = 19;
    constexpr Word bins = 1U << (31 - shift);
    if (floats.size() > bins / 4) {
        std::array<Word, bins + 1> starts{};
        std::for_each(begin, end, [&](Word bits) { ++starts[(bits >> shift) + 1]; });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        const auto bin_of = [&](std::size_t rank) {
            return static_cast<Word>(std::upper_bound(starts.begin(), starts.end(), rank) -
                                     starts.begin() - 1);
        };
        const Word first = bin_of(lower);
        const Word further = bin_of(upper) - first;
        end = std::remove_if(begin, end,
                             [&](Word bits) { return (bits >> shift) - first > further; });
        lower -= starts[first];
        upper -= starts[first];
    }
    std::nth_element(begin, begin + upper, end);
    const Word below = lower == upper ? begin[upper] : *std::max_element(begin, begin + upper);
    return (static_cast<double>(float_of(below)) + float_of(begin[upper])) / 2;
}

}  // namespace

Spacing measure_spacing(Device& host, const World& world, const SortedPoints& agents) {
    if (agents.count() < 2) return {};
    Column distances = nearest_distances(host, world, agents);
    return {mean_of(host.workers(), distances), median_of(distances)};
}

}  // namespace throng
