#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/agents/engine.h"
#include "throng/agents/step/step.h"

namespace throng {

std::optional<SortedPoints> children_of(const Model& model, const State& state, std::size_t species,
                                        Device& host) {
    const Population& population = state.populations[species];
    std::vector<Word> litters(population.agents.count());
    state.device->copy(
        litters.data(),
        state.accumulators[model.spawn.index].data() + state.first_global_index(species),
        litters.size() * sizeof(Word));
    std::vector<Word> parents;
    double count = 0;
    for (Word slot = 0; slot < litters.size(); ++slot) {
        if (litters[slot] > 0) parents.push_back(slot);
        count += litters[slot];
    }
    if (parents.empty()) return std::nullopt;
    const double fitting =
        static_cast<double>(state.device->memory_bytes()) / bytes_an_agent(model, species);
    if (state.agent_count() + count > std::min(fitting, Model::max_agents) ||
        population.next_id + count > StartRow::max_id + 1.0) {
        throw InputError(
            fmt::format("at step {}: there is no memory or no id for {:.0f} children of {}",
                        state.step + 1, count, model.species[species].name));
    }

    const OnHost agents(host, *state.device, population.agents);
    const Column& ids = agents->columns[model.columns.id];
    std::sort(parents.begin(), parents.end(), [&](Word a, Word b) { return ids[a] < ids[b]; });
    const std::vector<StateVariable>& variables = model.species[species].state.variables;
    SortedPoints children(host, agents->dimensions, agents->columns.size());
    children.resize(static_cast<std::size_t>(count));
    Word child = 0;
    for (const Word parent : parents) {
        for (const Word end = child + litters[parent]; child < end; ++child) {
            for (std::size_t i = 0; i < children.columns.size(); ++i) {
                children.columns[i][child] =
                    i < model.own_columns(species) ? agents->columns[i][parent] : added_since;
            }
            children.columns[model.columns.id][child] = population.next_id + child;
            for (Word i = 0; i < variables.size(); ++i) {
                if (variables[i].is_inherited) continue;
                children.columns[model.column_of({i})][child] =
                    variables[i].first_value(agents->place(parent), false);
            }
        }
    }
    return children;
}

void add_children(const Model& model, State& state, std::size_t species,
                  const SortedPoints& children, Device& host) {
    Population& population = state.populations[species];
    SortedPoints agents(host, population.agents);
    const Word before = agents.count();
    agents.resize(std::size_t{before} + children.count());
    for (std::size_t i = 0; i < agents.columns.size(); ++i)
        std::copy_n(children.columns[i].data(), children.count(), &agents.columns[i][before]);
    population.next_id += children.count();
    state.replace_agents(model, species, std::move(agents));
}

}  // namespace throng
