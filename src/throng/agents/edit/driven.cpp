#include "throng/agents/edit/edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/agents/setup/scenery.h"
#include "throng/core/error.h"

namespace throng {
namespace {

/// Obstacles do not count: whoever drives an agent decides where it may stand.
bool is_within_walls(const World& world, const Point& point) {
    return world.spans(point) && (!world.round || gap_to_wall(world, point).distance >= 0);
}

Point flattened(Point vector, const World& world) {
    if (world.dimensions == 2) vector[2] = 0;
    return vector;
}

void check_course(const World& world, const DrivenAgent& agent) {
    const auto refuse = [&](std::string_view problem) {
        throw InputError(fmt::format("the agent {}: {}", agent.id, problem));
    };
    if (!is_within_walls(world, flattened(agent.position, world)))
        refuse(describe_point(agent.position, world.dimensions) + " is outside the world");
    if (!(length(flattened(agent.velocity, world)) < world.shortest_side() * 0.499))
        refuse("its move in a step must be shorter than half the world");
    if (!std::isfinite(length(agent.heading))) refuse("its heading must be finite");
}

/// Of those agents of the edit that are not new, which come first since ids rise.
std::vector<Word> slots_of_known(const DriveAgents& edit, const Draft& draft, Word next_id) {
    std::vector<Word> slots;
    for (std::size_t i = 0; i < edit.agents.size(); ++i) {
        const Word id = edit.agents[i].id;
        if (i > 0 && id <= edit.agents[i - 1].id)
            throw InputError(fmt::format("the id {} is out of order; ids must rise", id));
        if (id > StartRow::max_id)
            throw InputError(fmt::format("ids end at {}, before {}", StartRow::max_id, id));
        if (id >= next_id) continue;
        const std::optional<Word> slot = draft.slot_of(id);
        if (!slot) {
            throw InputError(fmt::format("no living {} has the id {}, and ids are not used twice",
                                         edit.species, id));
        }
        slots.push_back(*slot);
    }
    return slots;
}

std::size_t velocity_column(const Model& model, std::size_t species) {
    return model.column_of(model.species[species].motion.velocity[0]);
}

void move_along(const World& world, SortedPoints& agents, std::size_t velocity) {
    for (Word slot = 0; slot < agents.count(); ++slot) {
        Point point = world.point(agents.place(slot));
        for (int axis = 0; axis < world.dimensions; ++axis)
            point[axis] += float_of(agents.columns[velocity + axis][slot]);
        if (world.wraps || is_within_walls(world, point))
            agents.set_place(slot, world.place(point));
    }
}

/// So that whoever drives them can carry them out.
void note_kills(const Model& model, State& state, std::size_t species) {
    const SortedPoints& agents = state.populations[species].agents;
    const Word* dies = state.columns(model, species)[model.die];
    for (Word slot = 0; slot < agents.count(); ++slot) {
        if (dies[slot] == 0) continue;
        const ShotLog::Party prey{static_cast<Word>(species),
                                  agents.columns[model.columns.id][slot], agents.place(slot)};
        const ShotLog::Entry kill{prey, prey, Shot::Outcome::kill};
        state.shots->add({&kill, 1});
    }
}

}  // namespace

void drive(Engine& engine, Drafts& drafts, const DriveAgents& edit) {
    const Model& model = engine.model;
    const std::size_t species = model.index_of(edit.species);
    if (!model.species[species].is_driven) {
        throw InputError(fmt::format(
            "{} moves by its own rules; only a species with a source can be driven", edit.species));
    }
    for (const DrivenAgent& agent : edit.agents) check_course(model.world, agent);
    if (edit.agents.empty()) return;

    Population& population = engine.state.populations[species];
    const Draft& before = drafts.of(engine, species);
    SortedPoints agents = before.rows(slots_of_known(edit, before, population.next_id));
    const Word known = agents.count();
    const std::size_t count = before.count() + edit.agents.size() - known;
    if (count > before.count()) {
        std::vector<double> counts = drafts.counts(engine);
        counts[species] = static_cast<double>(count);
        check_room(engine.settings, model, engine.execution, counts);
    }
    agents.resize(edit.agents.size());

    const Newcomers newcomers = engine.newcomers(species);
    const std::size_t velocity = velocity_column(model, species);
    const std::optional<Morale>& morale = model.species[species].morale;
    auto totals = engine.state.totals(species);
    for (Word slot = 0; slot < agents.count(); ++slot) {
        const DrivenAgent& agent = edit.agents[slot];
        const Place place = model.world.place(agent.position);
        const Point heading = flattened(agent.heading, model.world);
        if (slot >= known) newcomers.put(agents, slot, agent.id, place, heading, agent.is_bold);
        agents.set_place(slot, place);
        if (heading != Point{}) set_heading(agents, slot, heading);
        for (int axis = 0; axis < agents.dimensions; ++axis)
            agents.columns[velocity + axis][slot] =
                bits_of(static_cast<float>(agent.velocity[axis]));
        agents.columns[model.columns.last_speed][slot] =
            bits_of(static_cast<float>(length(flattened(agent.velocity, model.world))));
        if (!morale) continue;
        Word& mood = agents.columns[model.column_of(morale->boldness)][slot];
        if (float_of(mood) > bold_above && !agent.is_bold) ++totals[morale->breaks.index];
        mood = bits_of(agent.is_bold ? 1 : 0);
    }
    drafts.recount(engine, species, count, [&](Draft& draft) { draft.append(agents); });
    population.next_id = std::max(population.next_id, edit.agents.back().id + 1);
    engine.device().copy(population.totals.data(), totals.data(), sizeof totals);
    if (drafts.of(engine, species).is_sparse()) drafts.settle(engine);
}

void coast(const Model& model, State& state, std::size_t species) {
    Device& device = *state.device;
    Population& population = state.populations[species];
    SortedPoints& agents = population.agents;
    if (agents.count() == 0) return;
    for (Column& wish : population.wish) device.fill(wish.data(), wish.size(), 0);
    if (model.die.exists() && device.is_host()) note_kills(model, state, species);
    for (const Ref<Accumulator> fate : {model.die, model.spawn})
        if (fate.exists()) device.fill(state.columns(model, species)[fate], agents.count(), 0);

    if (device.is_host()) {
        move_along(model.world, agents, velocity_column(model, species));
        return;
    }
    Device host(resolved({.threads = 1}));
    SortedPoints copy(host, agents);
    move_along(model.world, copy, velocity_column(model, species));
    agents = SortedPoints(device, copy);
}

}  // namespace throng
