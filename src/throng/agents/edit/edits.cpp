// Each edit works on a copy of the agents, which replaces them only once nothing can be refused.

#include "throng/agents/edit/edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "throng/core/error.h"
#include "throng/simulation/edit_checks.h"

namespace throng {
namespace {

SortedPoints copy_of(const Engine& engine, std::size_t species) {
    return {*engine.host, *engine.sorted_agents(species)};
}

/// Checks that a species has the room and the ids for `added` more agents.
void check_growth(const Engine& engine, const Settings& settings, std::size_t species, double added,
                  std::vector<double> counts) {
    counts[species] += added;
    check_room(settings, engine.model, engine.execution, counts);
    if (engine.state.populations[species].next_id + added > StartRow::max_id + 1.0) {
        throw InputError(fmt::format("{} has used up its ids, which end at {}",
                                     engine.model.species[species].name, StartRow::max_id));
    }
}

std::vector<Word> find_slots(const Draft& draft, const std::string& species,
                             const std::vector<Word>& ids) {
    std::vector<Word> slots;
    slots.reserve(ids.size());
    for (const Word id : ids) {
        const std::optional<Word> slot = draft.slot_of(id);
        if (!slot) throw InputError(fmt::format("no living {} has the id {}", species, id));
        slots.push_back(*slot);
    }
    return slots;
}

std::vector<Word> first_slots(std::size_t count) {
    std::vector<Word> slots(count);
    std::iota(slots.begin(), slots.end(), 0);
    return slots;
}

void admit(Engine& engine, Drafts& drafts, std::size_t species, const SortedPoints& rows) {
    drafts.recount(engine, species, drafts.of(engine, species).count() + rows.count(),
                   [&](Draft& draft) { draft.append(rows); });
    engine.state.populations[species].next_id += rows.count();
}

/// The i-th heading of an edit; zero if it gives none.
Point heading_at(const std::vector<Point>& headings, std::size_t i, std::size_t count,
                 int dimensions) {
    if (headings.empty()) return {};
    if (headings.size() != count)
        throw InputError(fmt::format("{} headings for {} agents; give one each, or none",
                                     headings.size(), count));
    Point heading = headings[i];
    if (dimensions == 2) heading[2] = 0;
    if (!std::all_of(heading.begin(), heading.end(),
                     [](double part) { return std::isfinite(part); }))
        throw InputError("a heading must be finite");
    return heading;
}

void change_count(SortedPoints& agents, const Newcomers& newcomers, Word next_id,
                  std::int64_t count, const State& state) {
    if (count > agents.count()) {
        newcomers.add_at_random(agents, next_id, count - agents.count(), state);
    } else {
        const std::vector<Word> by_id = slots_by_id(agents, next_id);
        std::vector<bool> goes(agents.count());
        for (auto slot = by_id.begin() + count; slot != by_id.end(); ++slot) goes[*slot] = true;
        remove_marked(agents, goes);
    }
}

/// The values of a species' agents for a variation of `model`: those that they have, or new ones.
Column own_values(const Engine& engine, const Model& model, std::size_t species,
                  const SortedPoints& agents, const Variation& variation) {
    const std::vector<Variation>& had = engine.model.species[species].variations;
    const std::size_t same = std::find(had.begin(), had.end(), variation) - had.begin();
    if (same < had.size())
        return {*engine.host, agents.columns[engine.model.variation_column(species, same)]};
    Column column(*engine.host, agents.count());
    for (Word slot = 0; slot < agents.count(); ++slot) {
        const Word id = agents.columns[model.columns.id][slot];
        column[slot] = bits_of(variation.value_for(model.random_key(species, 0), id));
    }
    return column;
}

/// The names of its totals, and of the state that shows everywhere.
std::vector<std::string> measured_state(const Species& species) {
    std::vector<std::string> names = species.state.totals;
    for (const StateVariable& variable : species.state.variables)
        if (variable.shown == StateVariable::Shown::everywhere) names.push_back(variable.name);
    return names;
}

void check_no_new_columns(const Settings& settings, const Species& was, const Species& now) {
    if (now.morale && !was.morale)
        settings.refuse(now.path("morale"), "morale adds metrics, so it needs a restart");
    if (measured_state(was) != measured_state(now))
        settings.refuse("species." + now.name, "this changes its metrics, so it needs a restart");
    for (const Variation& variation : now.variations) {
        if (variation.is_from_file() &&
            std::count(was.variations.begin(), was.variations.end(), variation) == 0)
            settings.refuse(now.path(variation.key()), Variation::needs_restart);
    }
}

/// Gives a species the columns and the order that `model` asks for. It keeps the state that it
/// had, unless the basis of that has changed or one of `edited` fills it.
void refit(Engine& engine, const Model& model, std::size_t species,
           const std::set<std::string>& edited) {
    const Model& before = engine.model;
    const Species& was = before.species[species];
    const Species& now = model.species[species];
    const auto is_same = [&](const StateVariable& a, const StateVariable& b) {
        return a.name == b.name && a.basis == b.basis && !edited.contains(b.filled_by);
    };
    const std::vector<StateVariable>& had = was.state.variables;
    const std::vector<StateVariable>& wanted = now.state.variables;
    if (std::equal(had.begin(), had.end(), wanted.begin(), wanted.end(), is_same) &&
        was.state.scratch_count == now.state.scratch_count &&
        was.column_count == now.column_count && was.row_height == now.row_height &&
        was.is_carried == now.is_carried && was.is_loosely_sorted == now.is_loosely_sorted &&
        was.variations == now.variations)
        return;

    SortedPoints agents = copy_of(engine, species);
    const auto is_bold = [&](Word slot) {
        return was.morale &&
               float_of(agents.columns[before.column_of(was.morale->boldness)][slot]) > bold_above;
    };
    std::vector<Column> own;
    for (const StateVariable& variable : wanted) {
        const Ref<StateVariable> kept = was.state.find(variable.name);
        if (kept.exists() && is_same(had[kept.index], variable)) {
            own.emplace_back(*engine.host, agents.columns[before.column_of(kept)]);
            continue;
        }
        Column& column = own.emplace_back(*engine.host, agents.count());
        for (Word slot = 0; slot < agents.count(); ++slot)
            column[slot] = variable.first_value(agents.place(slot), is_bold(slot));
    }
    for (const Variation& variation : now.variations)
        own.push_back(own_values(engine, model, species, agents, variation));
    std::vector<Column>& columns = agents.columns;
    const auto at = [&](std::size_t index) { return columns.begin() + static_cast<int>(index); };
    columns.erase(at(model.columns.count), at(before.own_columns(species)));
    columns.insert(at(model.columns.count), std::move_iterator(own.begin()),
                   std::move_iterator(own.end()));
    // If the ties to snapshots differ in any way, the next step makes them anew.
    while (columns.size() > now.column_count) columns.pop_back();
    while (columns.size() < now.column_count) columns.emplace_back(*engine.host, agents.count());
    engine.state.replace_agents(model, species, std::move(agents));
}

/// The model after an edit of the settings. Throws InputError if the run cannot go on with it.
Model model_after(const Engine& engine, const EditedSettings& edit) {
    const Settings& settings = edit.settings;
    check_device(settings, engine.execution, *engine.model.catalog);
    Model model(settings.without_events(), engine.files, *engine.model.catalog);
    if (model.patches.size() != engine.model.patches.size())
        settings.refuse("patches", "a new patch needs a restart");
    std::vector<double> counts = counts_of(engine);
    for (std::size_t species = 0; species < model.species.size(); ++species) {
        const Species& now = model.species[species];
        check_no_new_columns(settings, engine.model.species[species], now);
        const std::string count = now.path("count");
        if (!edit.paths.contains(count)) continue;
        if (settings.get(count).is_none()) settings.refuse(count, "missing; give a whole number");
        counts[species] = settings.get(count).number();
        check_growth(engine, settings, species,
                     counts[species] - engine.state.populations[species].agents.count(),
                     counts_of(engine));
    }
    check_room(settings, model, engine.execution, counts);
    return model;
}

bool changes_environment(const Engine& engine, const EditedSettings& edit, const Model& model) {
    const auto is_of_environment = [](const std::string& path) {
        return path.starts_with("obstacles.") || path.starts_with("terrain.");
    };
    return std::any_of(edit.paths.begin(), edit.paths.end(), is_of_environment) ||
           model.goals() != engine.model.goals();
}

void carry_out(Engine& engine, const SetParameters& values) {
    EditedSettings edit = edited(engine.settings, values, engine.state.step);
    Settings& settings = edit.settings;
    Model model = model_after(engine, edit);

    // Only a search for free places can still fail, so all of them come first.
    std::optional<Environment> environment;
    if (changes_environment(engine, edit, model))
        environment.emplace(*engine.host, engine.device(), settings, model, engine.files,
                            engine.execution);
    std::map<std::size_t, SortedPoints> populations;
    for (std::size_t species = 0; species < model.species.size(); ++species) {
        const std::string count = model.species[species].path("count");
        if (model.species[species].is_driven || (!environment && !edit.paths.contains(count)))
            continue;
        SortedPoints& agents = populations.emplace(species, copy_of(engine, species)).first->second;
        const Newcomers newcomers(*engine.host, settings, engine.model,
                                  (environment ? *environment : engine.environment).obstacles(),
                                  species, engine.state.step);
        if (environment) newcomers.clear_out(agents);
        if (edit.paths.contains(count)) {
            change_count(agents, newcomers, engine.state.populations[species].next_id,
                         settings.get(count).whole(), engine.state);
        }
    }
    if (environment) engine.environment = std::move(*environment);
    for (auto& [species, agents] : populations) {
        Population& population = engine.state.populations[species];
        population.next_id += agents.count() - std::min(agents.count(), population.agents.count());
        engine.state.replace_agents(engine.model, species, std::move(agents));
    }
    for (std::size_t species = 0; species < model.species.size(); ++species)
        refit(engine, model, species, edit.paths);
    engine.state.adopt(engine.model, model);
    engine.model = std::move(model);
    engine.settings = std::move(settings);
}

void carry_out(Engine& engine, const SetParameter& edit) {
    carry_out(engine, SetParameters{{edit}});
}

/// Checks all but that there is a free place.
Newcomers newcomers_of(const Engine& engine, const Drafts& drafts, std::size_t species,
                       const ScatterAgents& edit) {
    check_scatter(edit, engine.model.world.size, engine.model.world.dimensions);
    check_growth(engine, engine.settings, species, edit.count, drafts.counts(engine));
    Newcomers newcomers = engine.newcomers(species);
    newcomers.send(edit.region, edit.heading);
    return newcomers;
}

void enter(Engine& engine, Drafts& drafts, const ScatterAgents& edit) {
    const std::size_t species = engine.model.index_of(edit.species);
    const Newcomers newcomers = newcomers_of(engine, drafts, species, edit);
    // Whoever drives it brings its reinforcements, so that both can run the same scenario.
    if (engine.model.species[species].is_driven) return;
    if (engine.model.species[species].radius > 0) drafts.settle(engine);  // to keep clear of all
    SortedPoints rows = drafts.of(engine, species).rows({});
    newcomers.add_at_random(rows, engine.state.populations[species].next_id, edit.count,
                            engine.state);
    admit(engine, drafts, species, rows);
}

void enter(Engine& engine, Drafts& drafts, const AddAgents& edit) {
    const std::size_t species = engine.model.index_of(edit.species);
    if (engine.model.species[species].is_driven)
        throw InputError(edit.species + " gets its agents from its source, so none can be added");
    const std::size_t count = edit.positions.size();
    check_growth(engine, engine.settings, species, static_cast<double>(count),
                 drafts.counts(engine));
    const Newcomers newcomers = engine.newcomers(species);
    const Word next_id = engine.state.populations[species].next_id;
    SortedPoints rows = drafts.of(engine, species).rows({});
    rows.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        newcomers.put(rows, i, static_cast<Word>(next_id + i),
                      newcomers.free_place(edit.positions[i]),
                      heading_at(edit.headings, i, count, rows.dimensions));
    }
    put_values(engine, species, edit.values, first_slots(count), true, rows);
    admit(engine, drafts, species, rows);
}

void enter(Engine& engine, Drafts& drafts, const MoveAgents& edit) {
    const std::size_t species = engine.model.index_of(edit.species);
    const std::size_t count = edit.ids.size();
    if (edit.positions.size() != count)
        throw InputError(
            fmt::format("{} positions for {} agents; give one each", edit.positions.size(), count));
    const Newcomers newcomers = engine.newcomers(species);
    Draft& draft = drafts.of(engine, species);
    const std::vector<Word> slots = find_slots(draft, edit.species, edit.ids);
    SortedPoints rows = draft.rows(slots);
    bool changes_a_place = false;
    for (std::size_t i = 0; i < count; ++i) {
        rows.set_place(i, newcomers.free_place(edit.positions[i]));
        changes_a_place = changes_a_place || rows.place(i) != draft.place(slots[i]);
        const Point heading = heading_at(edit.headings, i, count, rows.dimensions);
        if (heading != Point{}) set_heading(rows, i, heading);
    }
    if (changes_a_place) {
        draft.append(rows);  // so that they come last in their cells, wherever they were
    } else {
        draft.put_rows(slots, rows);
    }
    if (draft.is_sparse()) drafts.settle(engine);
}

void enter(Engine& engine, Drafts& drafts, const RemoveAgents& edit) {
    const std::size_t species = engine.model.index_of(edit.species);
    std::vector<Word> ids = edit.ids;
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    const Draft& before = drafts.of(engine, species);
    std::vector<Death> deaths;
    for (const Word slot : find_slots(before, edit.species, ids))
        deaths.push_back({species, before.id_at(slot), before.place(slot)});
    drafts.recount(engine, species, before.count() - ids.size(), [&](Draft& draft) {
        for (const Word slot : find_slots(draft, edit.species, ids)) draft.remove(slot);
    });
    if (!edit.as_dead) return;
    engine.state.populations[species].dead += ids.size();
    if (engine.model.has_casualties) drafts.add_deaths(std::move(deaths));
}

void enter(Engine& engine, Drafts& drafts, const AssignValues& edit) {
    const std::size_t species = engine.model.index_of(edit.species);
    Draft& draft = drafts.of(engine, species);
    const std::vector<Word> slots = find_slots(draft, edit.species, edit.ids);
    SortedPoints rows = draft.rows(slots);
    put_values(engine, species, edit.values, first_slots(slots.size()), false, rows);
    draft.put_rows(slots, rows);
}

void enter(Engine& engine, Drafts& drafts, const DriveAgents& edit) {
    drive(engine, drafts, edit);
}

void carry_out(Engine& engine, const SetPatch& edit) {
    set_patch(engine, edit);
}

template <class OfTheState>
void enter(Engine& engine, Drafts& drafts, const OfTheState& edit) {
    drafts.settle(engine);
    carry_out(engine, edit);
}

void try_out(const Engine& engine, const SetParameters& values) {
    const EditedSettings edit = edited(engine.settings, values, engine.state.step);
    const Model model = model_after(engine, edit);
    if (!changes_environment(engine, edit, model)) return;
    const Environment environment(*engine.host, engine.device(), edit.settings, model, engine.files,
                                  engine.execution);
}

void try_out(const Engine& engine, const SetParameter& edit) {
    try_out(engine, SetParameters{{edit}});
}

void try_out(const Engine& engine, const ScatterAgents& edit) {
    const std::size_t species = engine.model.index_of(edit.species);
    SortedPoints one(*engine.host, engine.model.world.dimensions,
                     engine.model.species[species].column_count);
    newcomers_of(engine, {}, species, edit)
        .add_at_random(one, 0, 1, State(*engine.host, engine.model));
}

void try_out(const Engine& engine, const SetPatch& edit) {
    check_patch(engine.model, edit);
}

template <class OfOneSpecies>
void try_out(const Engine& engine, const OfOneSpecies& edit) {
    engine.model.index_of(edit.species);
}

}  // namespace

void apply_edit(Engine& engine, Drafts& drafts, const Edit& edit) {
    check_step(edit, engine.state.step);
    // The dead are mourned by those who were there, with the losses that they had.
    if (drafts.has_deaths() && !std::holds_alternative<RemoveAgents>(edit.change))
        drafts.settle(engine);
    std::visit([&](const auto& change) { enter(engine, drafts, change); }, edit.change);
    // A new length or title mends nothing, and is not logged.
    const std::optional<SetParameters> set = values_in(edit.change);
    const auto is_label = [](const SetParameter& one) { return is_label_path(one.path); };
    if (!set || !std::all_of(set->values.begin(), set->values.end(), is_label))
        engine.state.effects->failure.clear();
}

void check_change(const Engine& engine, const Change& change) {
    std::visit([&](const auto& edit) { try_out(engine, edit); }, change);
}

}  // namespace throng
