#include "throng/agents/step/step.h"

#include <algorithm>

#include "throng/agents/bodies/bodies.h"
#include "throng/agents/edit/edits.h"
#include "throng/agents/fire/casualties.h"
#include "throng/agents/scripts/patches.h"
#include "throng/agents/scripts/running.h"
#include "throng/agents/step/grid_fit.h"
#include "throng/core/error.h"
#include "throng/space/sorter.h"

namespace throng {

namespace {

constexpr std::int64_t steps_between_loose_sorts = 8;

void run_rules(const Model& model, const Environment& environment, State& state, bool for_morale) {
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        if (state.populations[index].agents.count() == 0 || model.species[index].is_driven)
            continue;
        if (for_morale && !model.species[index].morale) continue;
        Steering steering = steering_of(model, environment, state, index);
        for (const Rule& rule : model.species[index].rules) {
            if (rule.feeds_morale == for_morale && aim(model, state, state, index, rule, steering))
                rule.steer(*state.device, environment, steering);
        }
    }
}

void move_species(const Model& model, const Environment& environment, State& state,
                  std::size_t index, MoveJob::Part part) {
    const Species& species = model.species[index];
    Population& population = state.populations[index];
    SortedPoints& agents = population.agents;
    if (agents.count() == 0) return;
    if (species.runs_scripts() && part != MoveJob::Part::finish)
        take_up_headings(model, state, index);
    StateColumns columns = state.columns(model, index);
    state.select_own(model, index, species.first_motion_variation, columns);
    move_agents(*state.device,
                {environment.surfaces_on(*state.device), model.random_key(index, state.step),
                 species.motion, cos_sin(species.motion.max_turn / 720.0), agents.count(),
                 agents.columns[model.columns.id].data(), agents.write_axes(0),
                 agents.write_axes(model.columns.heading), axes_of(population.wish),
                 axes_of(population.drift), columns,
                 agents.columns[model.columns.last_speed].data(), species.longest_move,
                 species.runs_scripts() ? &state.effects->too_far[index] : nullptr, part});
}

void read_accumulators(const Model& model, const Environment& environment, State& state) {
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        if (state.populations[index].agents.count() == 0 || model.species[index].is_driven)
            continue;
        for (const Rule& rule : model.species[index].rules) {
            if (!rule.settle) continue;
            Steering steering = steering_of(model, environment, state, index);
            state.select_own(model, index, rule.first_variation, steering.state);
            rule.settle(*state.device, environment, steering);
        }
    }
}

void renew_population(const Model& model, State& state, std::size_t index, const Word* dying) {
    Population& population = state.populations[index];
    if (!population.children.empty()) {
        const Word parents = population.agents.count();
        add_children(model, state, index);
        if (dying) {
            Column& longer = state.by_global_index;
            longer.resize(population.agents.count());
            std::fill(std::copy_n(dying, parents, longer.data()), longer.data() + longer.size(), 0);
            dying = longer.data();
        }
    }
    const Word before = population.agents.count();
    if (before == 0) return;
    const Species& species = model.species[index];
    const bool may_skip_sort = species.is_loosely_sorted && state.device->is_host();
    if (!may_skip_sort || state.step % steps_between_loose_sorts == 0) {
        state.sort(model, index, dying);
    } else if (dying) {
        thin_out(population.agents, dying);
    }
    population.dead += before - population.agents.count();
}

}  // namespace

Steering steering_of(const Model& model, const Environment& environment, State& state,
                     std::size_t species) {
    const SortedPoints& agents = state.populations[species].agents;
    return {environment.surfaces_on(*state.device),
            model.random_key(species, state.step),
            agents.count(),
            agents.read_axes(0),
            agents.read_axes(model.columns.heading),
            agents.columns[model.columns.id].data(),
            {},
            state.columns(model, species),
            agents.columns[model.columns.last_speed].data(),
            {},
            {},
            {},
            0,
            static_cast<Word>(species),
            state.first_global_index(species),
            model.counts_catches ? &state.effects->catches : nullptr,
            state.shots.get(),
            model.driven_species};
}

bool aim(const Model& model, State& sensed, State& steered, std::size_t species, const Rule& rule,
         Steering& steering) {
    Population& population = steered.populations[species];
    steering.neighbor_view.count = 0;
    if (rule.senses) {
        if (!rule.snapshot && sensed.populations[rule.whom.front()].agents.count() == 0)
            return false;
        steering.neighbor_view =
            neighbor_view_for(model, sensed, species, population.agents, rule, *rule.senses);
        steering.neighbor_view.obstacles_hide = model.obstacles_hide && steering.surfaces.exist;
        steering.neighbor_view.ground_hides = model.ground_hides;
    }
    if (rule.patch) {
        const auto [columns, rows] = model.patches[*rule.patch].cells;
        steering.patch = {GridLayout::of_raster(model.world.wraps, columns, rows),
                          sensed.patches[*rule.patch].values.data()};
    }
    steering.sensed_count = 0;
    for (const std::size_t other : rule.whom)
        steering.sensed_count += sensed.populations[other].agents.count();
    steering.grid = fields_for(model, sensed, species, population.agents, rule);
    for (std::size_t axis = 0; axis < 3; ++axis)
        steering.shared_pull[axis] =
            rule.shared_pull[axis].exists() ? steering.state[rule.shared_pull[axis]] : nullptr;
    steering.wish = axes_of(rule.carries ? population.drift : population.wish);
    steered.select_own(model, species, rule.first_variation, steering.state);
    return true;
}

void step(const Model& model, const Environment& environment, State& state) {
    form_wishes(model, environment, state);
    follow_wishes(model, environment, state);
}

void form_wishes(const Model& model, const Environment& environment, State& state) {
    if (const std::string& failure = state.effects->failure; !failure.empty())
        throw InputError("the run goes on only once a change has mended this: " + failure);
    state.shots->clear();
    sense(model, state);
    count_sides(model, environment, state);
    feel(model, state);
    run_scripts(model, environment, state);
    steer(model, environment, state);
}

void follow_wishes(const Model& model, const Environment& environment, State& state) {
    move(model, environment, state, state);
    settle(model, environment, state);
}

void count_sides(const Model& model, const Environment& environment, State& state) {
    run_rules(model, environment, state, true);
}

void feel(const Model& model, State& state) {
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const std::optional<Morale>& morale = model.species[index].morale;
        if (!morale || model.species[index].is_driven) continue;
        const auto kernel =
            morale->surface() == MoraleSurface::planes ? feel_on_planes : feel_on_catastrophe;
        kernel(*state.device,
               {*morale, state.populations[index].agents.count(), state.columns(model, index)});
    }
}

void steer(const Model& model, const Environment& environment, State& state) {
    run_rules(model, environment, state, false);
}

void move(const Model& model, const Environment& environment, State& sensed, State& moved) {
    // Bodies search one another as the step began, so none may move before all have planned.
    if (model.has_bodies) {
        for (std::size_t index = 0; index < model.species.size(); ++index) {
            if (model.species[index].is_driven) {
                for (Column& wish : moved.populations[index].wish)
                    moved.device->fill(wish.data(), wish.size(), 0);
            } else if (model.species[index].other_bodies) {
                move_species(model, environment, moved, index, MoveJob::Part::plan);
            }
        }
        jostle(model, environment, sensed, moved);
    }
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        if (model.species[index].is_driven) {
            coast(model, moved, index);
        } else {
            move_species(
                model, environment, moved, index,
                model.species[index].other_bodies ? MoveJob::Part::finish : MoveJob::Part::whole);
        }
    }
}

void settle(const Model& model, const Environment& environment, State& state) {
    read_accumulators(model, environment, state);
    Effects& effects = *state.effects;
    if (model.has_scripts) {
        land_effects(model, state);
        settle_patches(model, environment, state);
    }
    if (model.has_casualties) take_casualties(model, state);
    if (model.spawn.exists()) spawn_litters(model, state);
    const Word* dying = model.die.exists() ? state.accumulators[model.die.index].data() : nullptr;
    ++state.step;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        Population& population = state.populations[index];
        const Word before = population.agents.count();
        if (effects.births > effects.room_for_births) population.children.clear();
        renew_population(model, state, index, dying);
        population.children.clear();
        if (dying) dying += before;
    }
    if (model.has_casualties) mourn(model, state);
    if (state.step % steps_between_grid_fits == 0) fit_grids(model, state);
    if (!effects.failure.empty()) throw InputError(effects.failure);
}

}  // namespace throng
