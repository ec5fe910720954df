#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "throng/agents/engine.h"
#include "throng/agents/scripts/running.h"
#include "throng/agents/step/step.h"

namespace throng {

std::uint64_t room_for_births(const Model& model, const State& state) {
    double bytes = 1;
    double next_id = 0;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        if (!model.species[index].born.exists() && !model.spawn.exists()) continue;
        bytes = std::max(bytes, bytes_an_agent(model, index));
        next_id = std::max<double>(next_id, state.populations[index].next_id);
    }
    const double free =
        static_cast<double>(state.device->memory_bytes()) - bytes_beside_agents(model);
    const double room = std::min(free / bytes, Model::max_agents) - state.agent_count();
    return static_cast<std::uint64_t>(
        std::max(0.0, std::min(room, StartRow::max_id + 1.0 - next_id)));
}

void spawn_litters(const Model& model, State& state) {
    const Column& litters = state.accumulators[model.spawn.index];
    const auto count =
        std::accumulate(litters.data(), litters.data() + litters.size(), std::uint64_t{0});
    Effects& effects = *state.effects;
    if (!model.has_scripts) effects.births = 0;
    effects.room_for_births = room_for_births(model, state);
    effects.births += count;
    if (effects.births > effects.room_for_births) {
        if (effects.failure.empty())
            effects.failure =
                fmt::format("at step {}: there is no memory or no id for {} children of this step",
                            state.step, count);
        return;
    }
    const Word* litter = litters.data();
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        Population& population = state.populations[index];
        for (Word slot = 0; slot < population.agents.count(); ++slot, ++litter)
            for (Word child = 0; child < *litter; ++child)
                for (std::size_t column = 0; column < model.own_columns(index); ++column)
                    population.children.push_back(population.agents.columns[column][slot]);
    }
}

void add_children(const Model& model, State& state, std::size_t index) {
    const Species& species = model.species[index];
    Population& population = state.populations[index];
    const std::vector<Word>& rows = population.children;
    const std::size_t width = model.own_columns(index);
    std::vector<std::size_t> order(rows.size() / width);
    for (std::size_t child = 0; child < order.size(); ++child) order[child] = child * width;
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return rows[a + model.columns.id] < rows[b + model.columns.id];
    });

    SortedPoints children(*state.device, model.world.dimensions, width);
    children.resize(order.size());
    for (std::size_t column = 0; column < width; ++column)
        for (std::size_t child = 0; child < order.size(); ++child)
            children.columns[column][child] = rows[order[child] + column];
    Word* const ids = children.columns[model.columns.id].data();
    std::iota(ids, ids + order.size(), population.next_id);
    for (Word i = 0; i < species.state.variables.size(); ++i) {
        const StateVariable& variable = species.state.variables[i];
        for (std::size_t child = 0; !variable.is_inherited && child < order.size(); ++child)
            children.columns[model.column_of({i})][child] =
                variable.first_value(children.place(child), false);
    }
    reconcile(model, species, children);

    SortedPoints& agents = population.agents;
    const Word before = agents.count();
    agents.resize(before + order.size());
    for (std::size_t column = 0; column < agents.columns.size(); ++column) {
        Word* const to = &agents.columns[column][before];
        if (column < width) {
            std::copy_n(children.columns[column].data(), order.size(), to);
        } else {
            std::fill_n(to, order.size(), added_since);
        }
    }
    for (std::vector<Column>* columns : {&population.wish, &population.drift, &population.scratch})
        for (Column& column : *columns) column.resize(agents.count());
    population.next_id += children.count();
    if (species.born.exists()) population.totals[species.born.index] += children.count();
}

}  // namespace throng
