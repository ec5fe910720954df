#include "throng/agents/step/folding.h"

#include <algorithm>
#include <cmath>

#include "throng/agents/step/grid_fit.h"

namespace throng {
namespace {

constexpr Word least_crowd = 2000;
constexpr int tiles_a_reach = 5;

/// The squares of the world in which agents stand.
class Tiles {
public:
    Tiles(const World& world, double reach) : world_(world), reach_(reach) {
        for (int axis = 0; axis < 2; ++axis)
            across_[axis] = static_cast<Word>(
                std::clamp(world.unit[axis] * 0x1p32 / reach * tiles_a_reach + 1, 2.0, 0x1p30));
    }

    void add(const SortedPoints& agents) {
        // Agents are sorted by cell, so most are in a tile that was met a moment ago.
        std::array<std::uint64_t, 1024> recent;
        recent.fill(~std::uint64_t{0});
        for (Word slot = 0; slot < agents.count(); ++slot) {
            const std::uint64_t x = std::uint64_t{agents.columns[0][slot]} * across_[0] >> 32U;
            const std::uint64_t y = std::uint64_t{agents.columns[1][slot]} * across_[1] >> 32U;
            const std::uint64_t key = y << 32U | x;
            if (std::exchange(recent[(x + y * 67) % recent.size()], key) != key)
                keys_.push_back(key);
        }
    }

    void finish() {
        std::sort(keys_.begin(), keys_.end());
        keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
    }

    double area() const { return static_cast<double>(keys_.size()) * side(0) * side(1); }

    /// Whether no two tiles come within reach on such a lattice that are not so in the world.
    bool may_fold(const std::array<Word, 2>& laps) const {
        std::array<std::int64_t, 2> cells{};
        std::array<double, 2> period{};
        std::array<std::int64_t, 2> near{};
        for (int axis = 0; axis < 2; ++axis) {
            period[axis] = world_.unit[axis] * 0x1p32 / laps[axis];
            cells[axis] = std::max<std::int64_t>(across_[axis] / laps[axis], 1);
            near[axis] = static_cast<std::int64_t>(
                std::ceil((reach_ + side(axis)) * static_cast<double>(cells[axis]) / period[axis]));
        }
        const auto cell_of = [&](const Place& place, int axis) {
            return static_cast<std::int64_t>(place[axis] * laps[axis]) * cells[axis] >> 32U;
        };
        const auto are_apart = [&](const Place& a, const Place& b) {
            const Point offset = world_.offset(a, b);
            return (laps[0] > 1 && std::abs(offset[0]) > period[0] / 2) ||
                   (laps[1] > 1 && std::abs(offset[1]) > period[1] / 2);
        };
        std::vector<std::optional<Place>> table(static_cast<std::size_t>(cells[0] * cells[1]));
        for (const std::uint64_t key : keys_) {
            const Place center = center_of(key);
            const std::int64_t x = cell_of(center, 0);
            const std::int64_t y = cell_of(center, 1);
            const auto wrapped = [&](std::int64_t cell, int axis) {
                return (cell + near[axis] * cells[axis]) % cells[axis];
            };
            for (std::int64_t row = y - near[1]; row <= y + near[1]; ++row) {
                const std::optional<Place>* line = &table[wrapped(row, 1) * cells[0]];
                for (std::int64_t i = 0, column = wrapped(x - near[0], 0); i <= 2 * near[0]; ++i) {
                    const std::optional<Place>& other = line[column];
                    if (other && are_apart(*other, center)) return false;
                    if (++column == cells[0]) column = 0;
                }
            }
            table[y * cells[0] + x] = center;
        }
        return true;
    }

private:
    double side(int axis) const { return world_.unit[axis] * 0x1p32 / across_[axis]; }

    Place center_of(std::uint64_t key) const {
        const auto along = [&](std::uint64_t tile, int axis) {
            return static_cast<Word>(((2 * tile + 1) << 31U) / across_[axis]);
        };
        return {along(key & 0xffffffffU, 0), along(key >> 32U, 1), 0};
    }

    const World& world_;
    double reach_;
    std::array<Word, 2> across_{};  // all 2³² counts
    std::vector<std::uint64_t> keys_;
};

/// For periods from a little over twice the reach, each about an eighth longer than the last.
std::vector<Word> laps_to_try(const World& world, int axis, double reach) {
    std::vector<Word> all;
    for (auto laps = static_cast<Word>(world.unit[axis] * 0x1p32 / (2.9 * reach)); laps > 1;
         laps -= laps / 9 + 1)
        all.push_back(laps);
    all.push_back(1);
    return all;
}

double cost_by_pairs(const Model& model, const State& state) {
    // Each count, times the density that its agents are in.
    std::array<double, Model::max_species> crowding{};
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const SortedPoints& agents = state.populations[index].agents;
        if (agents.count() > 0 && !model.species[index].is_loosely_sorted)
            crowding[index] = agents.count() * local_density(*state.device, model.world, agents);
    }
    double cost = 0;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        for (const Rule& rule : model.species[index].rules) {
            if (!rule.potential) continue;
            const double side = 2 * rule.potential->reach();
            const double count = state.populations[index].agents.count();
            for (const std::size_t other : rule.whom)
                cost += cost_of_pair *
                        std::min(count * state.populations[other].agents.count(),
                                 side * side * std::sqrt(crowding[index] * crowding[other]));
        }
    }
    return cost;
}

}  // namespace

std::optional<Lattice> folded_lattice(const Model& model, const FieldGrid& grid,
                                      const State& state) {
    if (state.agent_count() < least_crowd) return std::nullopt;
    const World& world = model.world;
    double reach = 0;
    for (const FieldPlan::Field& field : grid.plan.fields)
        for (const Gaussian& gaussian : field.gaussians)
            reach = std::max(reach, Potential{{gaussian}}.reach() * 1.0);

    // Pairs are exact, so they stay unless a grid is clearly quicker.
    const auto transforms = static_cast<double>(grid.sources.size() + grid.plan.fields.size());
    const double most_nodes =
        std::min(cost_by_pairs(model, state) / 2 / cost_of_node, most_bytes_unasked / 32) /
        transforms;
    const double most_area = most_nodes * grid.cell * grid.cell;
    if (most_area < 8 * reach * reach) return std::nullopt;
    Tiles tiles(world, reach);
    for (const Population& population : state.populations) {
        if (state.device->is_host()) {
            tiles.add(population.agents);
        } else {
            Device host(resolved({.threads = 1}));
            tiles.add({host, population.agents});
        }
    }
    tiles.finish();
    std::vector<std::pair<double, std::array<Word, 2>>> choices;
    for (const Word along_x : laps_to_try(world, 0, reach)) {
        for (const Word along_y : laps_to_try(world, 1, reach)) {
            const std::array sides{world.unit[0] * 0x1p32 / along_x,
                                   world.unit[1] * 0x1p32 / along_y};
            const double area = sides[0] * sides[1];
            if (area >= tiles.area() && area <= most_area &&
                std::max(sides[0], sides[1]) < 16000 * grid.cell)
                choices.push_back({area, {along_x, along_y}});
        }
    }
    std::sort(choices.begin(), choices.end());
    for (const auto& choice : choices)
        if (tiles.may_fold(choice.second)) return Lattice::folded(world, grid.cell, choice.second);
    return std::nullopt;
}

}  // namespace throng
