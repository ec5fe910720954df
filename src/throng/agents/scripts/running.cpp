#include "throng/agents/scripts/running.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/agents/engine.h"
#include "throng/agents/step/step.h"
#include "throng/core/text.h"

namespace throng {
namespace {

constexpr std::size_t scripts_a_species = 128;  // more than its rules can be

bool turns(const Species& species) {
    return std::count(species.written_columns.begin(), species.written_columns.end(), "turned.x") >
           0;
}

std::size_t place_in(const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) - names.begin();
}

/// Among the species' own columns; past them for one that lasts only a step.
std::size_t stored_column(const Model& model, const Species& species, const std::string& name) {
    if (name.starts_with("turned.")) return model.columns.heading + (name.back() - 'x');
    return place_in(species.column_names, name);
}

bool lasts_a_step(const Species& species, const std::string& name) {
    if (name.starts_with("turned.")) return turns(species);
    return !name.starts_with("wish.") && !has_word(species.column_names, name);
}

void view_search(const Model& model, const Environment& environment, State& sensed, State& acting,
                 std::size_t species, const script::Search& search, SearchView& view) {
    const auto rule = model.species[species].script_views.find(search.species);
    view.finds_any = search.species != 0 && search.range > 0;
    if (!view.finds_any) return;
    view.steering = steering_of(model, environment, acting, species);
    view.finds_any = aim(model, sensed, acting, species, rule->second, view.steering);
    if (!view.finds_any) return;
    const World& world = model.world;
    view.range = static_cast<float>(first_range(world, {.range = search.range}, 0));
    view.first_range = static_cast<float>(first_range(world, search, view.steering.sensed_count));
    NeighborView& neighbors = view.steering.neighbor_view;
    neighbors.least_cosine = static_cast<float>(cos_sin(search.field_of_view / 720.0).cos);
    neighbors.reach = Reach::of(world, neighbors.noted.layout, view.first_range);
}

float height_at(const Scenery& scenery, const Point& point) {
    if (!scenery.terrain) return 0;
    const Raster& heights = scenery.terrain->heights;
    const auto cell = [&](int axis, Word cells) {
        return std::min(static_cast<Word>(point[axis] / scenery.size[axis] * cells), cells - 1);
    };
    const std::size_t row = heights.height - 1 - cell(1, heights.height);
    const float height = heights.values[row * heights.width + cell(0, heights.width)];
    return std::isnan(height) ? 0 : height;
}

void measure_surroundings(const Obstacles& obstacles, Population& population,
                          const Workers& workers) {
    const auto column = [&](const char* name) -> Word* {
        const auto found = population.script_columns.find(name);
        return found == population.script_columns.end() ? nullptr : found->second.data();
    };
    Word* const distance = column("wall.distance");
    Word* const height = column("ground.height");
    const std::array normal{column("wall.normal.x"), column("wall.normal.y"),
                            column("wall.normal.z")};
    if (!distance && !height && !normal[0]) return;
    workers.for_ranges(population.agents.count(), 1024, [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) {
            const Point point = obstacles.surfaces().world.point(population.agents.place(slot));
            if (height) height[slot] = bits_of(height_at(obstacles.scenery(), point));
            if (!distance && !normal[0]) continue;
            const Gap gap = gap_to_surface(obstacles, point);
            if (distance) distance[slot] = bits_of(static_cast<float>(gap.distance));
            for (int axis = 0; axis < 3; ++axis)
                if (normal[axis])
                    normal[axis][slot] = bits_of(static_cast<float>(gap.normal[axis]));
        }
    });
}

/// Those who were bold as the step began and are not now, and whom morale has not killed.
std::uint64_t count_broken(const Model& model, State& state, std::size_t species,
                           const std::vector<bool>& has_fallen) {
    const Word* before =
        state.sensed[place_in(model.sensed, "boldness")].data() + state.first_global_index(species);
    const Word* now = state.columns(model, species).boldness;
    std::uint64_t count = 0;
    for (std::size_t slot = 0; slot < has_fallen.size(); ++slot)
        count += !has_fallen[slot] && float_of(before[slot]) > bold_above &&
                         float_of(now[slot]) <= bold_above
                     ? 1
                     : 0;
    return count;
}

void run_species(const Model& model, const Environment& environment, State& state,
                 std::size_t index) {
    const Species& species = model.species[index];
    Population& population = state.populations[index];
    fill_script_columns(model, environment, state, index);
    // A break is a change from one step to the next, whether morale or a script makes it.
    thread_local std::vector<bool> has_fallen;
    const bool sets_boldness = species.morale && has_word(species.written_columns, "boldness");
    if (sets_boldness) {
        has_fallen.assign(population.agents.count(), false);
        for (Word slot = 0; model.die.exists() && slot < population.agents.count(); ++slot)
            has_fallen[slot] =
                state.accumulators[model.die.index][state.first_global_index(index) + slot] != 0;
    }
    const std::uint64_t broken = sets_boldness ? count_broken(model, state, index, has_fallen) : 0;
    for (std::size_t script = 0; script < species.scripts.size(); ++script)
        run_script(*state.device, job_for(model, environment, state, state, index, script,
                                          species.scripts[script].program));
    if (sets_boldness)
        population.totals[species.morale->breaks.index] +=
            count_broken(model, state, index, has_fallen) - broken;
}

std::string remark_on(const Model& model, const State& state, const Incident& incident,
                      const std::string& cause) {
    const Species& species = model.species[incident.order / scripts_a_species];
    const Script& script = species.scripts[incident.order % scripts_a_species];
    const script::Site& site = script.program.sites[incident.site];
    return script.remark(
        site.location,
        fmt::format("at step {}, for {} {}: {}", state.step, species.name, incident.id,
                    cause.empty() ? describe_fault(site, incident.value) : cause));
}

/// Blames the first line that steers, or else the first that acts.
std::string remark_on_long_move(const Model& model, const State& state, std::size_t index,
                                Word id) {
    const Species& species = model.species[index];
    const std::string cause = fmt::format(
        "its move would be longer than half the world, which is {}; bound its speed, and what it "
        "steers by",
        model.world.shortest_side() / 2);
    for (const std::string what : {"the wish", "self.speed"}) {
        for (std::size_t script = 0; script < species.scripts.size(); ++script) {
            const std::vector<script::Site>& sites = species.scripts[script].program.sites;
            for (Word site = 0; site < sites.size(); ++site)
                if (sites[site].what == what)
                    return remark_on(model, state, {index * scripts_a_species + script, id, site},
                                     cause);
        }
    }
    return species.scripts.front().remark(
        {}, fmt::format("at step {}, for {} {}: {}", state.step, species.name, id, cause));
}

std::string failure_of(const Model& model, const State& state) {
    const Effects& effects = *state.effects;
    if (const std::optional<Incident>& fault = effects.fault.first())
        return remark_on(model, state, *fault, "");
    if (const auto& birth = effects.birth.first();
        birth && effects.births > effects.room_for_births) {
        return remark_on(model, state, *birth,
                         fmt::format("there is no memory or no id for {} more agents beside the {} "
                                     "that live; let fewer spawn, or more die",
                                     effects.births.load(), state.agent_count()));
    }
    for (std::size_t index = 0; index < effects.too_far.size(); ++index)
        if (effects.too_far[index] != script::nobody)
            return remark_on_long_move(model, state, index, effects.too_far[index]);
    return "";
}

}  // namespace

std::string describe_fault(const script::Site& site, float value) {
    if (std::isnan(value))
        return site.what + " would be no number, as after 0 / 0 or the root of a negative number";
    if (std::isinf(value)) return site.what + " would be infinite, as after a division by 0";
    return fmt::format("{} would be {:.6g}, and must be at {} {:.6g}{}", site.what, value,
                       value < site.low ? "least" : "most", value < site.low ? site.low : site.high,
                       site.what.ends_with(".speed") && value > site.high
                           ? ", since a move must be shorter than half the world"
                           : "");
}

ScriptJob& job_for(const Model& model, const Environment& environment, State& sensed, State& acting,
                   std::size_t species, std::size_t script, const script::Program& program) {
    const Species& own = model.species[species];
    Population& population = acting.populations[species];
    population.script_jobs.resize(own.scripts.size());
    ScriptJob& job = population.script_jobs[script];
    job.program = &program;
    job.dimension_count = model.world.dimensions;
    job.agent_count = population.agents.count();
    job.first_global_index = sensed.first_global_index(species);
    job.species = static_cast<Word>(species);
    job.order = species * scripts_a_species + script;
    job.random_key = model.random_key(species, acting.step);
    job.id = population.agents.columns[model.columns.id].data();
    job.effects = sensed.effects.get();
    job.obstacles = &environment.obstacles();
    job.inputs.assign(1, static_cast<float>(acting.step));
    job.all_count = sensed.agent_count();
    job.die = model.die.exists() ? sensed.accumulators[model.die.index].data() : nullptr;
    job.counts_catches = model.counts_catches;
    job.children = &population.children;

    const auto column_named = [&](const std::string& name) {
        if (lasts_a_step(own, name)) return population.script_columns.at(name).data();
        if (name.starts_with("wish.")) return population.wish[name.back() - 'x'].data();
        return population.agents.columns[stored_column(model, own, name)].data();
    };
    job.columns.clear();
    job.in_child.clear();
    for (const std::string& name : program.columns) {
        job.columns.push_back(column_named(name));
        job.in_child.push_back(static_cast<Word>(stored_column(model, own, name)));
    }
    job.inherited.clear();
    for (const std::string& name : own.column_names) {
        const bool is_heading = name.starts_with("heading.") && name.size() == 9;
        job.inherited.push_back(is_heading
                                    ? column_named("turned." + name.substr(8))
                                    : population.agents.columns[job.inherited.size()].data());
    }
    const auto of_all = [&](const std::string& name) -> const Word* {
        const std::size_t index = place_in(model.sensed, name);
        return index < model.sensed.size() ? sensed.sensed[index].data() : nullptr;
    };
    job.sensed.clear();
    for (const std::string& name : program.sensed) job.sensed.push_back(of_all(name));
    job.all_ids = of_all("id");
    job.all_species = of_all("species");
    job.changes.clear();
    for (const std::string& name : program.changed)
        job.changes.push_back(job.effects->changes[place_in(model.changed_state, name)].data());
    job.patches.clear();
    for (const PatchState& patch : sensed.patches) job.patches.push_back(patch.values.data());
    job.searches.resize(program.searches.size());
    for (std::size_t i = 0; i < program.searches.size(); ++i)
        view_search(model, environment, sensed, acting, species, program.searches[i],
                    job.searches[i]);
    return job;
}

void begin_scripts(const Model& model, State& state) {
    Effects& effects = *state.effects;
    effects.changes.resize(model.changed_state.size());
    for (std::vector<ExactSum>& sums : effects.changes) sums.assign(state.agent_count(), {});
    if (model.counts_catches) effects.catches.reset(state.agent_count());
    effects.fault.reset();
    effects.birth.reset();
    effects.births = 0;
    effects.room_for_births = room_for_births(model, state);
    effects.too_far.assign(model.species.size(), script::nobody);
}

void fill_script_columns(const Model& model, const Environment& environment, State& state,
                         std::size_t species) {
    const Species& own = model.species[species];
    Population& population = state.populations[species];
    const Word count = population.agents.count();
    for (const Script& script : own.scripts)
        for (const std::string& name : script.program.columns)
            if (lasts_a_step(own, name)) population.script_columns.try_emplace(name, *state.device);
    for (auto& [name, column] : population.script_columns) {
        column.resize(count);
        if (name.starts_with("turned.") && name.size() == 8) {
            std::copy_n(population.agents.columns[stored_column(model, own, name)].data(), count,
                        column.data());
        } else {
            std::fill_n(column.data(), count, 0);
        }
    }
    measure_surroundings(environment.obstacles(), population, state.device->workers());
}

void run_scripts(const Model& model, const Environment& environment, State& state) {
    if (!model.has_scripts) return;
    begin_scripts(model, state);
    for (std::size_t index = 0; index < model.species.size(); ++index)
        if (model.species[index].runs_scripts() && state.populations[index].agents.count() > 0)
            run_species(model, environment, state, index);
}

void reconcile(const Model& model, const Species& species, SortedPoints& agents) {
    const std::optional<Morale>& morale = species.morale;
    if (morale && morale->nerve_x.exists() && has_word(species.written_columns, "boldness")) {
        Column& nerves = agents.columns[model.column_of(morale->nerve_x)];
        for (Word slot = 0; slot < agents.count(); ++slot) {
            const float boldness =
                float_of(agents.columns[model.column_of(morale->boldness)][slot]);
            if (std::abs(boldness_of({float_of(nerves[slot]), 0}) - boldness) > 1e-6F)
                nerves[slot] = bits_of(boldness - 0.5F);
        }
    }
    if (species.motion.is_free == 0 || !turns(species)) return;
    const std::array<Word*, 3> velocity =
        agents.write_axes(model.column_of(species.motion.velocity[0]));
    for (Word slot = 0; slot < agents.count(); ++slot) {
        Point old{};
        for (int axis = 0; axis < agents.dimensions; ++axis)
            old[axis] = float_of(velocity[axis][slot]);
        for (int axis = 0; axis < agents.dimensions; ++axis) {
            const float part = float_of(agents.columns[model.columns.heading + axis][slot]);
            velocity[axis][slot] = bits_of(part * static_cast<float>(length(old)));
        }
    }
}

void take_up_headings(const Model& model, State& state, std::size_t species) {
    const Species& own = model.species[species];
    Population& population = state.populations[species];
    for (int axis = 0; turns(own) && axis < model.world.dimensions; ++axis) {
        population.agents.columns[model.columns.heading + axis].swap(
            population.script_columns.at(std::string("turned.") + "xyz"[axis]));
    }
    reconcile(model, own, population.agents);
}

void land_effects(const Model& model, State& state) {
    Effects& effects = *state.effects;
    effects.failure = failure_of(model, state);
    std::array<Word*, Model::max_species> caught{};
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const DeclaredState& declared = model.species[index].state;
        SortedPoints& agents = state.populations[index].agents;
        for (std::size_t changed = 0; changed < model.changed_state.size(); ++changed) {
            const Ref<StateVariable> variable = declared.find(model.changed_state[changed]);
            if (!variable.exists()) continue;
            const ExactSum* sums =
                effects.changes[changed].data() + state.first_global_index(index);
            Column& column = agents.columns[model.column_of(variable)];
            for (Word slot = 0; slot < agents.count(); ++slot)
                column[slot] = bits_of(
                    static_cast<float>(std::max(float_of(column[slot]) + sums[slot].total(),
                                                declared.variables[variable.index].range.low)));
        }
        if (const Ref<StateVariable> variable = declared.find("last.caught"); variable.exists()) {
            caught[index] = agents.columns[model.column_of(variable)].data();
            std::fill_n(caught[index], agents.count(), 0);
        }
    }
    if (!model.counts_catches) return;
    effects.catches.for_each_winner([&](const Catches::Claim& claim) {
        if (!caught[claim.species]) return;
        Word& count = caught[claim.species][claim.hunter - state.first_global_index(claim.species)];
        count = bits_of(float_of(count) + 1);
    });
}

}  // namespace throng
