#include "throng/agents/step.h"

#include "throng/agents/sense.h"

namespace throng {

void step(const Model& model, const Surfaces& surfaces, State& state) {
    sense(model, state);
    steer(model, surfaces, state);
    move(model, surfaces, state);
    settle(model, state);
    ++state.step;
}

void steer(const Model& model, const Surfaces& surfaces, State& state) {
    if (model.has_deaths) {
        state.by_home.resize(state.agent_count());
        state.device->fill(state.by_home.data(), state.by_home.size(), 0);
    }
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        Herd& herd = state.herds[index];
        if (herd.agents.count() == 0) continue;
        Steering steering{surfaces,
                          model.dice(index, state.step),
                          herd.agents.count(),
                          herd.agents.read_axes(0),
                          herd.agents.read_axes(model.columns.heading),
                          herd.agents.columns[model.columns.id].data(),
                          herd.wish_axes()};
        for (const Rule& rule : model.species[index].rules) {
            if (rule.senses) {
                if (!rule.roster && state.herds[rule.whom.front()].agents.count() == 0) continue;
                steering.crowd = crowd_for(model, state, index, rule, *rule.senses);
                steering.crowd.sight_is_blocked = model.blocks_sight && surfaces.exist;
            }
            rule.steer(*state.device, steering);
        }
    }
}

void move(const Model& model, const Surfaces& surfaces, State& state) {
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Motion& motion = model.species[index].motion;
        Herd& herd = state.herds[index];
        SortedPoints& agents = herd.agents;
        move_agents(*state.device, {surfaces, model.dice(index, state.step), motion,
                                    cos_sin(motion.max_turn / 720.0), agents.count(),
                                    agents.columns[model.columns.id].data(), agents.write_axes(0),
                                    agents.write_axes(model.columns.heading), herd.wish_axes(),
                                    agents.columns[model.columns.pace].data()});
    }
}

void settle(const Model& model, State& state) {
    const Word* caught = model.has_deaths ? state.by_home.data() : nullptr;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        Herd& herd = state.herds[index];
        const Word before = herd.agents.count();
        if (before == 0) continue;
        herd.sorter.sort(model.world, model.species[index].row_height, herd.agents, caught);
        herd.dead += before - herd.agents.count();
        if (caught) caught += before;
    }
}

}  // namespace throng
