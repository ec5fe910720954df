#include "throng/agents/step/state.h"

#include <utility>

namespace throng {

Population::Population(Device& device, int dimensions)
    : agents(device, dimensions, AgentColumns(dimensions).count),
      totals(device, StateColumns::max_totals),
      sorter(device),
      records(device) {}

std::array<Word*, 3> axes_of(std::vector<Column>& columns) {
    std::array<Word*, 3> axes{};
    for (std::size_t axis = 0; axis < columns.size(); ++axis) axes[axis] = columns[axis].data();
    return axes;
}

NeighborSnapshot::NeighborSnapshot(Device& device, int dimensions)
    : noted(device, dimensions, dimensions + 3),
      sorter(device),
      now(device, dimensions, slot_column() + 1),
      records(device) {}

State::State(Device& on, const Model& model) : device(&on), by_global_index(on) {
    for (std::size_t i = 0; i < model.species.size(); ++i)
        populations.emplace_back(on, model.world.dimensions);
    while (snapshots.size() < model.snapshots.size())
        snapshots.emplace_back(on, model.world.dimensions);
}

Word State::first_global_index(std::size_t species) const {
    Word first = 0;
    for (std::size_t earlier = 0; earlier < species; ++earlier)
        first += populations[earlier].agents.count();
    return first;
}

void State::replace_agents(const Model& model, std::size_t species, SortedPoints agents) {
    is_previewed = false;
    Population& population = populations[species];
    population.agents = device->is_host() ? std::move(agents) : SortedPoints(*device, agents);
    population.wish.clear();
    population.drift.clear();
    for (int axis = 0; axis < model.world.dimensions; ++axis) {
        population.wish.emplace_back(*device, population.agents.count());
        if (model.species[species].is_carried)
            population.drift.emplace_back(*device, population.agents.count());
    }
    population.scratch.clear();
    for (Word i = 0; i < model.species[species].state.scratch_count; ++i)
        population.scratch.emplace_back(*device, population.agents.count());
    sort(model, species);
}

void State::sort(const Model& model, std::size_t species, const Word* dropped) {
    Population& population = populations[species];
    const Species& own = model.species[species];
    if (own.is_loosely_sorted) population.row_height = 0;
    population.sorter.sort(model.world,
                           population.row_height > 0 ? population.row_height : own.row_height,
                           population.agents, dropped);
}

void State::adopt(const Model& before, const Model& model) {
    is_previewed = false;
    if (before.snapshots != model.snapshots) {
        snapshots.clear();
        while (snapshots.size() < model.snapshots.size())
            snapshots.emplace_back(*device, model.world.dimensions);
    }
    for (Population& population : populations) population.script_columns.clear();
    if (before.grid != model.grid || before.folded_grid != model.folded_grid) {
        grid.computing = {};
        grid = {};
    }
}

void State::make_patches(const Model& model) {
    patches.clear();
    for (const Patch& patch : model.patches)
        patches.push_back(
            {Column(*device, patch.cell_count()), Column(*device, patch.cell_count())});
}

void State::reset_accumulators(const Model& model) {
    const std::vector<Accumulator>& declared = model.accumulators.all;
    while (accumulators.size() < declared.size()) accumulators.emplace_back(*device);
    for (std::size_t i = 0; i < declared.size(); ++i) {
        accumulators[i].resize(agent_count());
        device->fill(accumulators[i].data(), accumulators[i].size(),
                     declared[i].kind == Accumulator::Kind::sum ? 0 : ~Word{0});
    }
}

StateColumns State::columns(const Model& model, std::size_t species) {
    const Species& own = model.species[species];
    Population& population = populations[species];
    StateColumns columns{.totals = population.totals.data()};
    for (Word i = 0; i < own.state.variables.size(); ++i)
        columns.variables[i] = population.agents.columns[model.column_of({i})].data();
    for (std::size_t i = 0; i < population.scratch.size(); ++i)
        columns.scratch[i] = population.scratch[i].data();
    for (std::size_t i = 0; i < model.accumulators.all.size(); ++i)
        columns.accumulators[i] = accumulators[i].data() + first_global_index(species);
    if (own.morale) columns.boldness = columns[own.morale->boldness];
    select_own(model, species, 0, columns);
    return columns;
}

void State::select_own(const Model& model, std::size_t species, std::size_t first,
                       StateColumns& columns) const {
    const std::size_t end = model.species[species].variations.size();
    for (std::size_t i = first; i < end && i - first < columns.own.size(); ++i)
        columns.own[i - first] =
            populations[species].agents.columns[model.variation_column(species, i)].data();
}

std::array<std::uint64_t, StateColumns::max_totals> State::totals(std::size_t species) const {
    std::array<std::uint64_t, StateColumns::max_totals> all{};
    device->copy(all.data(), populations[species].totals.data(), sizeof all);
    return all;
}

}  // namespace throng
