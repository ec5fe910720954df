#include "throng/agents/views/sense_preview.h"

#include <memory>
#include <utility>

#include "throng/agents/step/step.h"

namespace throng {

SensePreview::Swaps::~Swaps() {
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
}

template <class T>
void SensePreview::Swaps::swap(T& a, T& b) {
    undo_.emplace_back([&a, &b] { std::swap(a, b); });
    undo_.back()();
}

template <class T>
void SensePreview::Swaps::replace(T& kept, T stand_in) {
    undo_.emplace_back(
        [&kept, other = std::make_shared<T>(std::move(stand_in))] { std::swap(kept, *other); });
    undo_.back()();
}

SensePreview::SensePreview(const Model& model, State& state) {
    for (std::size_t index = 0; index < model.snapshots.size(); ++index) {
        if (stale_snapshot_is_due(model, state, index)) {
            stand_in_for_snapshot(model, state, index);
        } else if (!state.is_previewed) {
            refresh_snapshot(model, state, index);
        }
    }
    if (model.grid && stale_fields_are_due(model, state)) {
        stand_in_for_fields(model, *model.grid, state);
    } else if (!state.is_previewed) {
        refresh_fields(model, state);
    }
    state.is_previewed = true;
}

void SensePreview::stand_in_for_snapshot(const Model& model, State& state, std::size_t index) {
    const SnapshotPlan& plan = model.snapshots[index];
    swaps_.replace(state.snapshots[index], NeighborSnapshot(*state.device, model.world.dimensions));
    for (const SnapshotPlan::Party& party : plan.parties) {
        SortedPoints& agents = state.populations[party.species].agents;
        for (std::size_t i = 0; i < plan.party_columns(agents.dimensions); ++i)
            swaps_.replace(agents.columns[party.column + i], Column(*state.device, agents.count()));
    }
    refresh_snapshot(model, state, index);
}

void SensePreview::stand_in_for_fields(const Model& model, const FieldGrid& plan, State& state) {
    GridState& grid = state.grid;
    const bool has_next = grid.next != nullptr;
    if (has_next) {
        grid.computing.wait();
        swaps_.swap(grid.in_use, grid.next);
    } else {
        swaps_.replace(grid.in_use, std::make_unique<FieldShot>(*state.device, model, plan));
        grid.in_use->compute([&](std::size_t species) -> const SortedPoints& {
            return state.populations[species].agents;
        });
    }
    for (std::size_t index = 0; index < state.populations.size(); ++index) {
        std::vector<Column>& columns = state.populations[index].agents.columns;
        const std::size_t first = model.column_of(model.species[index].spread);
        for (std::size_t i = 0; i < FieldShot::columns; ++i) {
            if (has_next) {
                swaps_.swap(columns[first + i],
                            columns[model.column_of(model.species[index].next_spread) + i]);
            } else {
                swaps_.replace(columns[first + i], Column(*state.device, columns[i]));
            }
        }
    }
}

}  // namespace throng
