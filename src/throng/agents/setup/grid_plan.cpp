#include "throng/agents/setup/setup.h"

#include <algorithm>
#include <cmath>

#include "throng/core/text.h"

namespace throng {
namespace {

/// Settles the first height of a grid's rows among the rules that search it: see grid_fit.h.
class RowHeight {
public:
    void serve(const Senses& senses) {
        shortest_ = std::min<double>(shortest_, senses.range);
        // Picking is quick only in three rows at most.
        if (senses.picks > 0) floor_ = std::max<double>(floor_, senses.range);
    }
    double settled(double unsearched) const {
        return std::isfinite(shortest_) ? std::max(shortest_, floor_) : unsearched;
    }

private:
    double shortest_ = INFINITY;
    double floor_ = 0;
};

void join(Model& model, SnapshotPlan& plan, std::size_t species) {
    for (const SnapshotPlan::Party& party : plan.parties)
        if (party.species == species) return;
    std::size_t& columns = model.species[species].column_count;
    plan.parties.push_back({species, columns, includes(plan.members, species)});
    columns += plan.party_columns(model.world.dimensions);
}

/// Rules that sense the same species at the same steps share a snapshot.
std::size_t snapshot_for(Model& model, const Rule& rule, Word note_every) {
    for (std::size_t index = 0; index < model.snapshots.size(); ++index) {
        const SnapshotPlan& plan = model.snapshots[index];
        if (plan.members == rule.whom && plan.note_every == note_every) return index;
    }
    SnapshotPlan& plan = model.snapshots.emplace_back(SnapshotPlan{rule.whom, note_every});
    for (const std::size_t member : rule.whom) join(model, plan, member);
    return model.snapshots.size() - 1;
}

/// Those of its rules that search, its body, and its scripts' views.
std::vector<Rule*> searches_of(Species& species) {
    std::vector<Rule*> searches;
    for (Rule& rule : species.rules)
        if (rule.senses) searches.push_back(&rule);
    if (species.other_bodies) searches.push_back(&*species.other_bodies);
    for (auto& view : species.script_views) searches.push_back(&view.second);
    return searches;
}

void list_searches(const Model& model, std::size_t by, const Rule& rule,
                   std::vector<GridSearch>& searches) {
    const Species& species = model.species[by];
    if (species.is_driven) return;
    const Senses senses = rule.senses.value_or(Senses());
    const std::size_t before = searches.size();
    for (const auto& [members, view] : species.script_views) {
        if (&view != &rule) continue;
        for (const Script& script : species.scripts)
            for (const script::Search& search : script.program.searches)
                if (search.species == members && search.range > 0)
                    searches.push_back(
                        {by, std::min<double>(search.range, model.world.longest_side()),
                         search.is_voronoi && search.nearest == 0 ? 12 : search.nearest});
    }
    if (searches.size() == before)
        searches.push_back(
            {by, senses.range, rule.seeks_nearest ? 1 : senses.nearest, senses.picks});
    for (std::size_t i = before; i < searches.size(); ++i)
        searches[i].is_of_others = !includes(rule.whom, by);
}

void plan_sensed(const Settings& settings, Model& model, const Rule& rule) {
    if (rule.sensed.size() > NeighborView::max_sensed)
        settings.refuse(rule.table, "it reads too many values of its neighbors");
    for (const std::string& name : rule.sensed) {
        model.sense(name);
        for (const std::size_t member : rule.whom)
            if (!has_word(model.species[member].column_names, name))
                settings.refuse(rule.table, model.species[member].name + " has no " + name);
    }
}

/// A species that nobody senses is still sorted, so that the agents of a batch search together.
double own_range(Species& species, const Model& model) {
    RowHeight height;
    for (const Rule* rule : searches_of(species)) height.serve(rule->senses.value_or(Senses()));
    // Rows a few nodes tall keep the reads of fields close together.
    return height.settled(model.grid ? 4.0 * model.grid->plan.lattice.spacing[1]
                                     : model.world.longest_side() / 16);
}

}  // namespace

void plan_grids(const Settings& settings, Model& model) {
    // Scripts sum over agents in storage order, which must then be the same after a resume.
    for (Species& species : model.species)
        species.is_loosely_sorted =
            !model.has_scripts && !(species.morale && species.morale->losses.exists());
    for (std::size_t index = 0; index < model.species.size(); ++index)
        model.species[index].column_count = model.own_columns(index);
    std::vector<RowHeight> of_species(model.species.size());
    std::vector<RowHeight> of_snapshots;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        for (Rule* search : searches_of(model.species[index])) {
            Rule& rule = *search;
            const Senses senses = rule.senses.value_or(Senses());
            plan_sensed(settings, model, rule);
            model.species[index].is_loosely_sorted = false;
            for (const std::size_t other : rule.whom)
                model.species[other].is_loosely_sorted = false;
            // A species that has died out has no grid, where a snapshot has an empty one.
            const bool may_be_empty = rule.acts_alone && rule.whom != std::vector{index};
            if (rule.whom.size() == 1 && senses.note_every == 1 && !may_be_empty) {
                of_species[rule.whom.front()].serve(senses);
                list_searches(model, index, rule, model.species[rule.whom.front()].searched_by);
                continue;
            }
            const std::size_t snapshot = snapshot_for(model, rule, senses.note_every);
            rule.snapshot = snapshot;
            join(model, model.snapshots[snapshot], index);
            of_snapshots.resize(model.snapshots.size());
            of_snapshots[snapshot].serve(senses);
            model.snapshot_searches.resize(model.snapshots.size());
            list_searches(model, index, rule, model.snapshot_searches[snapshot]);
        }
    }
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        Species& species = model.species[index];
        species.row_height = of_species[index].settled(own_range(species, model));
    }
    for (std::size_t index = 0; index < model.snapshots.size(); ++index)
        model.snapshots[index].row_height = of_snapshots[index].settled(0);
}

}  // namespace throng
