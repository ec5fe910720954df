#include "throng/agents/setup/setup.h"

#include "throng/agents/step/folding.h"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr double cells_per_width = 5;

template <class Visit>
void for_each_potential(Model& model, const Visit& visit) {
    for (Species& species : model.species)
        for (Rule& rule : species.rules)
            if (rule.potential) visit(species, rule, *rule.potential);
}

template <class Item>
std::size_t index_adding(std::vector<Item>& items, const Item& item) {
    const std::size_t index = std::find(items.begin(), items.end(), item) - items.begin();
    if (index == items.size()) items.push_back(item);
    return index;
}

/// Rules that need the same density or the same field share it.
FieldGrid plan_grid(const Settings& settings, Model& model) {
    FieldGrid grid{};
    double narrowest = INFINITY;
    double widest = 0;
    for_each_potential(model, [&](Species&, Rule& rule, const Potential& potential) {
        narrowest = std::min(narrowest, potential.narrowest());
        widest = std::max(widest, potential.widest());
        const auto add = [&](std::optional<int> heading_axis) {
            const std::size_t source = index_adding(grid.sources, {rule.whom, heading_axis});
            rule.fields.push_back(index_adding(grid.plan.fields, {source, potential.gaussians}));
        };
        add(std::nullopt);
        for (int axis = 0; axis < 2 && potential.has_headings; ++axis) add(axis);
    });
    if (grid.sources.empty()) return grid;

    const Value& given = settings.get("fields.cell");
    const double cell = given.is_none() ? narrowest / cells_per_width : given.number();
    grid.cell = cell;
    grid.plan.lattice = Lattice::of(model.world, cell, widest);
    grid.plan.source_count = grid.sources.size();
    grid.update_every = static_cast<Word>(settings.get("fields.update_every").whole());
    grid.in_background = settings.get("fields.background").flag();
    grid.bytes = (grid.in_background ? 2 : 1) * FieldSet::bytes_for(model.world, cell, widest,
                                                                    grid.sources.size(),
                                                                    grid.plan.fields.size());
    return grid;
}

bool grid_is_quicker(const Settings& settings, Model& model, const FieldGrid& grid) {
    const auto count_of = [&](const Species& species) {
        const Value& count = settings.get(species.path("count"));
        return count.is_none() ? 0 : count.number();
    };
    const auto& nodes = grid.plan.lattice.nodes;
    double by_grid = cost_of_node * nodes[0] * nodes[1] *
                     static_cast<double>(grid.sources.size() + grid.plan.fields.size());
    double by_pairs = 0;
    for_each_potential(model, [&](Species& species, Rule& rule, const Potential& potential) {
        // Agents gather, so a search is taken to reach twice as far as it does.
        double share = 1;
        for (int axis = 0; axis < 2; ++axis)
            share *= std::min(1.0, 4 * potential.reach() / model.world.size[axis]);
        for (const std::size_t other : rule.whom)
            by_pairs += cost_of_pair * count_of(species) * count_of(model.species[other]) * share;
        by_grid += cost_of_read * count_of(species);
    });
    return by_grid < by_pairs;
}

bool takes_grid(const Settings& settings, Model& model, const FieldGrid& grid) {
    const std::string& method = settings.get("fields.method").text();
    if (grid.sources.empty() || method != "auto") return !grid.sources.empty() && method == "grid";
    if (model.blocks_sight()) return false;
    return grid.is_stale() ||
           (grid.bytes <= most_bytes_unasked && grid_is_quicker(settings, model, grid));
}

bool climbs_what_is_counted(const Rule& climb, const Rule& count) {
    if (!count.potential || !climb.potential) return false;
    const Potential& climbed = *climb.potential;
    return count.feeds_morale && !climb.feeds_morale && climb.whom == count.whom &&
           !climbed.has_headings && climbed.gaussians.size() == 1 &&
           climbed.widest() == count.potential->widest();
}

/// Soldiers often go for the enemies that they count, and both can then be done in one pass.
void share_pulls(int dimensions, Species& species) {
    for (Rule& count : species.rules) {
        for (Rule& climb : species.rules) {
            if (!climbs_what_is_counted(climb, count)) continue;
            if (!count.shared_pull[0].exists() &&
                species.state.scratch_count + dimensions <= StateColumns::max_scratch) {
                for (int axis = 0; axis < dimensions; ++axis)
                    count.shared_pull[axis] = species.state.add_scratch();
                count.senses = climb.senses;
            }
            climb.shared_pull = count.shared_pull;
        }
    }
}

Ref<StateVariable> declare_spread(DeclaredState& state, const std::string& name) {
    StateVariable note{.name = name,
                       .type = StateVariable::Type::place,
                       .first = [](const Place&, bool, int) { return added_since; },
                       .is_inherited = false};
    const StateVector place = state.add_vector(note, 2);
    note.name += ".heading";
    note.type = StateVariable::Type::number;
    note.range = {-1.001, 1.001};
    state.add_vector(note, 2);
    return place[0];
}

}  // namespace

Section fields_section() {
    return {
        .pattern = "fields",
        .help = "How the sums of `climb`, `follow` and `morale` are computed.",
        .parameters = {
            {.name = "method",
             .kind = Kind::choice,
             .default_value = "auto",
             .choices = {"auto", "pairs", "grid"},
             .help = "Exactly by pairs, or by FFT on a grid, which is 2-D only and sees through "
                     "obstacles. \"auto\" picks the quicker one from the scenario alone."},
            {.name = "cell",
             .unit = "world units",
             .range = positive_distance,
             .when_unset = "a fifth of the smallest width or well",
             .help = "About the spacing of the grid."},
            {.name = "update_every",
             .kind = Kind::count,
             .unit = "steps",
             .range = {1, 2e9},
             .default_value = 1,
             .help = "How often fields on a grid are computed anew. Above 1, \"auto\" takes the "
                     "grid."},
            {.name = "background",
             .kind = Kind::flag,
             .default_value = false,
             .help = "Whether the next fields on a grid are computed while agents use the last, "
                     "which are then one update older. If so, \"auto\" takes the grid."},
        }};
}

void plan_fields(const Settings& settings, Model& model) {
    if (settings.get("fields.method").text() == "grid" && model.world.dimensions == 3)
        settings.refuse("fields.method", "only 2-D worlds can have a grid; use \"pairs\"");
    if (settings.get("fields.method").text() == "grid" && model.ground_hides)
        settings.refuse("fields.method",
                        "a grid sees through the ground; with terrain.block_sight, use \"pairs\"");
    if (model.world.dimensions == 2) {
        FieldGrid grid = plan_grid(settings, model);
        if (takes_grid(settings, model, grid)) {
            model.grid = std::move(grid);
        } else if (!grid.sources.empty() && !model.blocks_sight() &&
                   settings.get("fields.method").text() == "auto") {
            model.folded_grid = std::move(grid);
        }
    }
    if (!model.grid) {
        for_each_potential(model, [](Species&, Rule& rule, const Potential& potential) {
            rule.senses = Senses{{}, potential.reach()};
        });
        for (Species& species : model.species) share_pulls(model.world.dimensions, species);
    } else if (model.grid->is_stale()) {
        for (Species& species : model.species) {
            species.spread = declare_spread(species.state, "spread");
            if (model.grid->in_background)
                species.next_spread = declare_spread(species.state, "next_spread");
        }
    }
}

}  // namespace throng
