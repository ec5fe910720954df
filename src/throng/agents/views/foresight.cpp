#include "throng/agents/views/foresight.h"

#include <memory>
#include <utility>

#include "throng/agents/step/step.h"

namespace throng {

Foresight::Swaps::~Swaps() {
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
}

template <class T>
void Foresight::Swaps::swap(T& a, T& b) {
    undo_.emplace_back([&a, &b] { std::swap(a, b); });
    undo_.back()();
}

template <class T>
void Foresight::Swaps::replace(T& kept, T stand_in) {
    undo_.emplace_back(
        [&kept, other = std::make_shared<T>(std::move(stand_in))] { std::swap(kept, *other); });
    undo_.back()();
}

Foresight::Foresight(const Model& model, State& state) {
    for (std::size_t index = 0; index < model.rosters.size(); ++index) {
        if (stale_roster_is_due(model, state, index)) {
            stand_in_for_roster(model, state, index);
        } else if (!state.is_foreseen) {
            refresh_roster(model, state, index);
        }
    }
    if (model.grid && stale_fields_are_due(model, state)) {
        stand_in_for_fields(model, *model.grid, state);
    } else if (!state.is_foreseen) {
        refresh_fields(model, state);
    }
    state.is_foreseen = true;
}

void Foresight::stand_in_for_roster(const Model& model, State& state, std::size_t index) {
    const RosterPlan& plan = model.rosters[index];
    swaps_.replace(state.rosters[index], Roster(*state.device, model.world.dimensions, plan));
    for (const RosterPlan::Party& party : plan.parties) {
        SortedPoints& agents = state.herds[party.species].agents;
        for (std::size_t i = 0; i < plan.party_columns(agents.dimensions); ++i)
            swaps_.replace(agents.columns[party.column + i], Column(*state.device, agents.count()));
    }
    refresh_roster(model, state, index);
}

void Foresight::stand_in_for_fields(const Model& model, const FieldGrid& plan, State& state) {
    GridState& grid = state.grid;
    const bool has_next = grid.next != nullptr;
    if (has_next) {
        grid.computing.wait();
        swaps_.swap(grid.in_use, grid.next);
    } else {
        swaps_.replace(grid.in_use, std::make_unique<FieldShot>(*state.device, model, plan));
        grid.in_use->compute([&](std::size_t species) -> const SortedPoints& {
            return state.herds[species].agents;
        });
    }
    for (std::size_t index = 0; index < state.herds.size(); ++index) {
        std::vector<Column>& columns = state.herds[index].agents.columns;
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
