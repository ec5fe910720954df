#include "throng/agents/step/grid_fit.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "throng/agents/step/step.h"

namespace throng {
namespace {

// Cycles for a batch, as measured with AVX2. They are constants, so that the choice is the same
// everywhere.
constexpr double batch_size = 8;
constexpr double cost_of_row = 40;
constexpr double cost_of_candidate = 8;
constexpr double cost_of_cell = 3;  // in a sort

/// Of those who seek the nearest of another species, a guess.
constexpr double share_far_away = 0.1;

/// Rows are a search's range divided by one of these, so that it needs no part of a further row.
constexpr std::array<double, 20> divisors{0.4, 0.65, 1,  2,  3,  4,   6,   8,   12,  16,
                                          24,  32,   48, 64, 96, 128, 192, 256, 512, 1024};

/// A density that is measured in tall rows is too low for a small crowd, so a fit is repeated.
constexpr int most_fits = 4;

struct Crowd {
    const World& world;
    double count;
    double density;
};

/// How far a search has to look.
double range_among(const GridSearch& search, const Crowd& crowd) {
    double range = std::min(search.range, crowd.world.longest_side());
    if (search.nearest == 0) return range;
    const auto holds = [&](double r) {
        return crowd.density * std::numbers::pi * r * r *
               (crowd.world.dimensions == 3 ? r * 4 / 3 : 1);
    };
    // The farthest of a batch's lanes counts. A root might differ by machine.
    while (holds(range * 0.9) > 1.6 * search.nearest + 3) range *= 0.9;
    return range;
}

double cost_of_batch(const GridSearch& search, double range, const Crowd& crowd, double height) {
    const World& world = crowd.world;
    const double rows_across =
        search.nearest > 0 ? 2 * range / height + 2 : 2 * std::ceil(range / height * 0.999) + 1;
    double rows = 1;
    double section = 1;  // of a row
    for (int axis = 1; axis < world.dimensions; ++axis) {
        rows *= std::min(rows_across, std::ceil(world.size[axis] / height));
        section *= std::min(height, world.size[axis]);
    }
    const double along = std::min(2 * range + height / 4, world.size[0]);
    // A crowd ends somewhere, and a wide search soon reaches that.
    const double among_many = rows * (crowd.density * section * along + batch_size);
    const double candidates = among_many * crowd.count / (among_many + crowd.count);
    double cost = candidates * cost_of_candidate;
    if (search.picks > 0 && search.nearest == 0 && height >= search.range)
        cost = std::min(cost, 500.0 + 150.0 * search.picks);
    return rows * cost_of_row + cost;
}

/// Whether a fold may lay a far crowd over the cells of those who seek its nearest.
bool confuses(const GridSearch& search, const World& world, const GridLayout& layout) {
    if (search.nearest == 0 || !search.is_of_others || !layout.is_folded(world)) return false;
    const Reach reach = Reach::of(world, layout, search.range);
    return *std::max_element(reach.counts.begin(), reach.counts.end()) == Reach::everywhere;
}

double best_height(const State& state, const std::vector<GridSearch>& searches, const Crowd& crowd,
                   double present) {
    thread_local std::vector<double> ranges;
    ranges.clear();
    for (const GridSearch& search : searches) ranges.push_back(range_among(search, crowd));
    const auto cost_with = [&](double height) {
        const auto count = static_cast<std::size_t>(crowd.count);
        const GridLayout layout = GridLayout::of(crowd.world, height, count);
        double cost = cost_of_cell * layout.cell_count();
        for (std::size_t i = 0; i < searches.size(); ++i) {
            // A few searchers are too far apart to share a batch.
            const double searchers = state.populations[searches[i].by].agents.count();
            double each = cost_of_batch(searches[i], ranges[i], crowd, height);
            if (confuses(searches[i], crowd.world, layout))
                each += crowd.count * cost_of_candidate * share_far_away;
            cost += std::max(searchers / batch_size, std::min(searchers, batch_size)) * each;
        }
        return cost;
    };
    // The present rows stay unless others are clearly better.
    std::pair best{cost_with(present) * 0.95, present};
    for (std::size_t i = 0; i < searches.size(); ++i) {
        for (const double divisor : divisors) {
            const double height = searches[i].range / divisor;
            if (height < std::max(ranges[i] / 16, crowd.world.longest_side() / 1e7)) break;
            if (height < 4 * ranges[i] || divisor == 1)
                best = std::min(best, {cost_with(height), height});
        }
    }
    return best.second;
}

/// `sort()` sorts the points by `height`, which this changes.
template <class Sort>
void fit_grid(const Model& model, const State& state, const std::vector<GridSearch>& searches,
              const SortedPoints& points, double& height, const Sort& sort) {
    // So few are not searched by their cells.
    for (int fit = 0; fit < most_fits && !searches.empty() && points.count() > 12; ++fit) {
        const Crowd crowd{model.world, static_cast<double>(points.count()),
                          local_density(*state.device, model.world, points)};
        const double best = best_height(state, searches, crowd, points.row_height);
        if (best == points.row_height) return;
        height = best;
        sort();
    }
}

}  // namespace

double local_density(Device& device, const World& world, const SortedPoints& points) {
    std::vector<Word> copy(device.is_host() ? 0 : points.starts.size());
    if (!copy.empty()) device.copy(copy.data(), points.starts.data(), copy.size() * sizeof(Word));
    const Word* starts = copy.empty() ? points.starts.data() : copy.data();
    const GridLayout& layout = points.layout;
    const Word cells = layout.cell_count();
    const Word square = std::min<Word>(4, layout.cells[0]);  // about as wide as a row is tall
    std::uint64_t pairs = 0;
    for (Word cell = 0; cell < cells; cell += square) {
        const std::uint64_t count = starts[std::min(cell + square, cells)] - starts[cell];
        pairs += count * count - count;
    }
    double volume = square;
    double whole = 1;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        volume *= std::ldexp(world.unit[axis], 32 - static_cast<int>(layout.fold[axis])) /
                  layout.cells[axis];
        whole *= world.size[axis];
    }
    const double count = std::max<Word>(points.count(), 1);
    return std::max(static_cast<double>(pairs) / count / volume, count / whole);
}

void fit_grids(const Model& model, State& state) {
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        Population& population = state.populations[index];
        fit_grid(model, state, model.species[index].searched_by, population.agents,
                 population.row_height, [&] { state.sort(model, index); });
    }
    for (std::size_t index = 0; index < model.snapshots.size(); ++index) {
        if (model.snapshots[index].is_stale()) continue;
        NeighborSnapshot& snapshot = state.snapshots[index];
        refresh_snapshot(model, state, index);
        fit_grid(model, state, model.snapshot_searches[index], snapshot.noted, snapshot.row_height,
                 [&] { refresh_snapshot(model, state, index); });
    }
    // A species that nobody searches takes the rows that it searches, so that its batches are
    // compact.
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Species& species = model.species[index];
        Population& population = state.populations[index];
        double height = INFINITY;
        for (const Rule& rule : species.rules) {
            if (!rule.senses || !species.searched_by.empty()) continue;
            if (!rule.snapshot || !model.snapshots[*rule.snapshot].is_stale())
                height = std::min(
                    height, rule.snapshot ? state.snapshots[*rule.snapshot].noted.row_height
                                          : state.populations[rule.whom.front()].agents.row_height);
        }
        if (std::isinf(height) || height == population.agents.row_height ||
            population.agents.count() == 0)
            continue;
        population.row_height = height;
        state.sort(model, index);
    }
}

}  // namespace throng
