#include "throng/agents/views/views.h"

namespace throng {
namespace {

std::vector<OwnValues> own_values_of(const Model& model, std::size_t index,
                                     const SortedPoints& agents, const std::vector<Word>& slots) {
    std::vector<OwnValues> all;
    const auto add = [&](const std::string& name, const std::string& unit, std::size_t column) {
        std::vector<float> values(slots.size());
        for (std::size_t i = 0; i < slots.size(); ++i)
            values[i] = float_of(agents.columns[column][slots[i]]);
        all.push_back({name, unit, std::move(values)});
    };
    const Species& species = model.species[index];
    for (const Variation& variation : species.variations)
        add(variation.key(), variation.unit(), model.variation_column(index, all.size()));
    for (const StateVariable& variable : species.state.variables)
        if (variable.shown == StateVariable::Shown::everywhere)
            add(variable.name, variable.unit, model.column_of(species.state.find(variable.name)));
    std::sort(all.begin(), all.end(),
              [](const OwnValues& a, const OwnValues& b) { return a.name < b.name; });
    return all;
}

SpeciesFrame species_frame(const Engine& engine, std::size_t index) {
    const Model& model = engine.model;
    const Species& species = model.species[index];
    const Population& population = engine.state.populations[index];
    const OnHost agents = engine.agents(index);
    const std::vector<Word> slots = slots_by_id(*agents, population.next_id);
    const std::size_t axes = model.world.dimensions;

    SpeciesFrame frame{species.name, species.color, species.body_length, population.dead};
    frame.ids.resize(slots.size());
    frame.positions.resize(slots.size() * axes);
    frame.headings.resize(slots.size() * axes);
    frame.speeds.resize(slots.size());
    frame.figure = species.figure;
    frame.hunts = species.hunts;
    for (const Place& place : population.fallen)
        std::copy_n(model.world.point(place).begin(), axes, std::back_inserter(frame.fallen));
    frame.own_values = own_values_of(model, index, *agents, slots);
    const Word* boldness = species.morale
                               ? agents->columns[model.column_of(species.morale->boldness)].data()
                               : nullptr;
    if (boldness) frame.boldness.resize(slots.size());
    engine.host->workers().for_ranges(slots.size(), 16384, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            frame.ids[i] = agents->columns[model.columns.id][slots[i]];
            frame.speeds[i] = float_of(agents->columns[model.columns.last_speed][slots[i]]);
            if (boldness) frame.boldness[i] = float_of(boldness[slots[i]]);
            const Point point = model.world.point(agents->place(slots[i]));
            for (std::size_t axis = 0; axis < axes; ++axis) {
                frame.positions[i * axes + axis] = point[axis];
                frame.headings[i * axes + axis] =
                    float_of(agents->columns[model.columns.heading + axis][slots[i]]);
            }
        }
    });
    return frame;
}

}  // namespace

Frame frame_of(const Engine& engine) {
    Frame frame{engine.settings.get("title").text(), engine.state.step,
                engine.settings.get("world.meters_per_unit").number(),
                engine.settings.get("world.seconds_per_step").number(),
                engine.environment.obstacles().scenery()};
    for (std::size_t index = 0; index < engine.model.species.size(); ++index)
        frame.species.push_back(species_frame(engine, index));
    const World& world = engine.model.world;
    for (const auto& [shooter, target, outcome] : engine.state.shots->sorted()) {
        const Point from = world.point(shooter.place);
        frame.shots.push_back(
            {{shooter.species, shooter.id, from},
             {target.species, target.id, plus(from, world.offset(shooter.place, target.place))},
             outcome});
    }
    return frame;
}

}  // namespace throng
