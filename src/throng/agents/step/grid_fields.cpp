#include "throng/agents/step/grid_fields.h"

#include <algorithm>

#include "throng/agents/step/folding.h"

namespace throng {
namespace {

void copy_columns(Device& device, SortedPoints& to, std::size_t to_first, const SortedPoints& from,
                  std::size_t from_first) {
    for (std::size_t i = 0; i < FieldShot::columns; ++i) {
        device.copy(to.columns[to_first + i].data(), from.columns[from_first + i].data(),
                    std::size_t{from.count()} * sizeof(Word));
    }
}

/// Keeps all agents as they are now in `shot`, and has each note that in its own state.
void keep_agents(const Model& model, State& state, FieldShot& shot,
                 Ref<StateVariable> Species::* note) {
    for (std::size_t index = 0; index < state.populations.size(); ++index) {
        SortedPoints& agents = state.populations[index].agents;
        shot.kept[index].resize(agents.count());
        copy_columns(*state.device, shot.kept[index], 0, agents, 0);
        copy_columns(*state.device, agents, model.column_of(model.species[index].*note), agents, 0);
    }
}

void swap_in_next(const Model& model, State& state) {
    GridState& grid = state.grid;
    grid.computing.get();
    std::swap(grid.in_use, grid.next);
    for (std::size_t index = 0; index < state.populations.size(); ++index) {
        std::vector<Column>& columns = state.populations[index].agents.columns;
        const std::size_t in_use = model.column_of(model.species[index].spread);
        const std::size_t next = model.column_of(model.species[index].next_spread);
        for (std::size_t i = 0; i < FieldShot::columns; ++i)
            columns[in_use + i].swap(columns[next + i]);
    }
}

void refresh_folded_fields(const Model& model, const FieldGrid& wanted, State& state) {
    std::unique_ptr<FieldShot>& shot = state.grid.in_use;
    const std::optional<Lattice> lattice = folded_lattice(model, wanted, state);
    if (shot && shot->fields.plan().lattice != lattice) shot.reset();
    if (!lattice) return;
    if (!shot) {
        FieldGrid plan = wanted;
        plan.plan.lattice = *lattice;
        shot = std::make_unique<FieldShot>(*state.device, model, plan);
    }
    shot->compute([&](std::size_t species) -> const SortedPoints& {
        return state.populations[species].agents;
    });
}

}  // namespace

Deposit deposit_of(const SortedPoints& agents, std::optional<int> heading_axis) {
    const std::size_t heading = AgentColumns(2).heading;
    return {{agents.columns[0].data(), agents.columns[1].data()},
            heading_axis ? agents.columns[heading + *heading_axis].data() : nullptr,
            agents.count()};
}

FieldShot::FieldShot(Device& device, const Model& model, const FieldGrid& grid)
    : fields(device, model.world, grid.plan), sources_(grid.sources) {
    for (std::size_t i = 0; i < model.species.size(); ++i) kept.emplace_back(device, 2, columns);
}

void FieldShot::compute_from_kept() {
    compute([&](std::size_t species) -> const SortedPoints& { return kept[species]; });
}

void GridState::compute_next(const Device& device) {
    const bool has_thread = device.is_host() && device.workers().threads() > 1;
    computing = std::async(has_thread ? std::launch::async : std::launch::deferred,
                           [shot = next.get()] { shot->compute_from_kept(); });
}

bool stale_fields_are_due(const Model& model, const State& state) {
    return model.grid && model.grid->is_stale() &&
           (!state.grid.in_use || state.step % model.grid->update_every == 0);
}

void refresh_fields(const Model& model, State& state) {
    if (model.folded_grid) refresh_folded_fields(model, *model.folded_grid, state);
    if (!model.grid) return;
    const FieldGrid& plan = *model.grid;
    GridState& grid = state.grid;
    if (plan.is_stale() && !stale_fields_are_due(model, state)) return;
    const bool is_first = !grid.in_use;
    if (is_first) grid.in_use = std::make_unique<FieldShot>(*state.device, model, plan);

    if (is_first || !plan.in_background) {
        if (plan.is_stale()) keep_agents(model, state, *grid.in_use, &Species::spread);
        grid.in_use->compute([&](std::size_t species) -> const SortedPoints& {
            return state.populations[species].agents;
        });
    } else {
        swap_in_next(model, state);
    }
    if (!plan.in_background) return;
    if (is_first) grid.next = std::make_unique<FieldShot>(*state.device, model, plan);
    keep_agents(model, state, *grid.next, &Species::next_spread);
    grid.compute_next(*state.device);
}

GridFields fields_for(const Model& model, const State& state, std::size_t species,
                      const SortedPoints& own, const Rule& rule) {
    if (!state.grid.in_use || !rule.potential) return {};
    const Lattice& lattice = state.grid.in_use->fields.plan().lattice;
    GridFields fields{true, includes(rule.whom, species), lattice,
                      lattice.drop_of(rule.potential->gaussians.front().width)};
    for (std::size_t i = 0; i < rule.fields.size(); ++i)
        fields.views[i] = state.grid.in_use->fields.view(rule.fields[i]);
    if (const Ref<StateVariable> spread = model.species[species].spread; spread.exists()) {
        fields.spread_from = own.read_axes(model.column_of(spread));
        fields.spread_facing = own.read_axes(model.column_of(spread) + model.columns.heading);
    }
    return fields;
}

}  // namespace throng
