#include "throng/agents/fire/casualties.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/agents/neighbors/one_by_one.h"
#include "throng/core/error.h"
#include "throng/core/exponential.h"

namespace throng {
namespace {

/// As far as the headcounts look.
constexpr double mourning_widths = 5;

bool is_shot_at(const Model& model, std::size_t index) {
    for (const Species& species : model.species)
        for (const Rule& rule : species.rules)
            if (rule.shoots && includes(rule.whom, index)) return true;
    return false;
}

Ref<StateVariable> declare_amount(const Settings& settings, Species& species,
                                  StateVariable variable) {
    variable.range = {.low = 0};
    variable.is_inherited = false;
    variable.is_open = true;
    try {
        return species.state.add(variable);
    } catch (const InputError& error) {
        const std::string own = species.path("state." + variable.name);
        if (!settings.is_set(own)) settings.refuse("species." + species.name, error.what());
        settings.refuse(own,
                        fmt::format("a species in a fight has '{}' already; rename the state, or "
                                    "leave it out to use that one",
                                    variable.name));
    }
}

/// Subnormal numbers are slow.
float faded(Word amount, float fade) {
    const float left = float_of(amount) * fade;
    return left < 1e-30F ? 0 : left;
}

void take_hits(const Model& model, const Species& species, const StateColumns& state, Word count) {
    const Wounds& wounds = species.wounds;
    const Word* shots = state[model.accumulators.find(Wounds::shot_at())];
    Word* suppression = state[wounds.suppression];
    for (Word slot = 0; slot < count; ++slot)
        suppression[slot] =
            bits_of(faded(suppression[slot], wounds.fade) + static_cast<float>(shots[slot]));
    if (species.is_driven) return;  // only its owner can wound it

    const Word* hits = state[model.accumulators.find(Wounds::struck())];
    Word* taken = state[wounds.count];
    Word* dies = state[model.die];
    for (Word slot = 0; slot < count; ++slot) {
        const float all = float_of(taken[slot]) + static_cast<float>(hits[slot]);
        taken[slot] = bits_of(all);
        dies[slot] |= all >= wounds.to_kill ? 1 : 0;
    }
}

void add_losses(const Model& model, const Species& species, const Morale& morale,
                const std::vector<Death>& deaths, SortedPoints& agents) {
    const double width = morale.width;
    const double reach = mourning_widths * width;
    const GridView grid = agents.grid();
    const Reach cells = Reach::of(model.world, grid.layout, reach);
    Column& losses = agents.columns[model.column_of(morale.losses)];
    for (const Death& death : deaths) {
        if (!includes(species.friends, death.species)) continue;
        const float presence = model.species[death.species].presence;
        for_each_candidate(model.world, grid, cells, death.place, [&](Word slot) {
            const Point offset = model.world.offset(death.place, agents.place(slot));
            const double squared = dot(offset, offset);
            if (squared >= reach * reach) return;
            const auto share = static_cast<float>(exponential(-squared / (2 * width * width)));
            losses[slot] = bits_of(float_of(losses[slot]) + presence * share);
        });
    }
}

}  // namespace

void declare_casualties(const Settings& settings, Model& model) {
    using Shown = StateVariable::Shown;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        Species& species = model.species[index];
        Wounds& wounds = species.wounds;
        std::optional<Morale>& morale = species.morale;
        wounds.to_kill = static_cast<float>(settings.get(species.path("hits_to_kill")).number());
        wounds.fade = static_cast<float>(
            exponential(-1 / (morale ? settings.get(species.path("morale.memory")).number()
                                     : Morale::usual_memory)));
        // Shots may also come from another program.
        const bool expects_shots =
            wounds.to_kill > 1 || (morale && morale->per_suppression.largest > 0);
        if (expects_shots || is_shot_at(model, index)) {
            wounds.count = declare_amount(settings, species,
                                          {.name = "wounds",
                                           .unit = "hits",
                                           .shown = Shown::everywhere,
                                           .is_headline = false});
            wounds.suppression = declare_amount(
                settings, species,
                {.name = "suppression", .unit = "shots", .shown = Shown::everywhere});
            if (morale) morale->suppression = wounds.suppression;
            for (const Accumulator& one : {Accumulator::die(), Wounds::shot_at(), Wounds::struck()})
                model.accumulators.add(one);
            model.has_casualties = true;
        }
        if (morale && (wounds.count.exists() || morale->per_loss.largest > 0)) {
            morale->losses =
                declare_amount(settings, species, {.name = "losses", .shown = Shown::in_inspector});
            model.has_casualties = true;
        }
    }
}

void take_casualties(const Model& model, State& state) {
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Species& species = model.species[index];
        const SortedPoints& agents = state.populations[index].agents;
        const Word count = agents.count();
        if (count == 0) continue;
        const StateColumns columns = state.columns(model, index);
        if (species.wounds.count.exists()) take_hits(model, species, columns, count);
        if (Word* losses = species.morale ? columns[species.morale->losses] : nullptr)
            for (Word slot = 0; slot < count; ++slot)
                losses[slot] = bits_of(faded(losses[slot], species.wounds.fade));

        if (!model.die.exists()) continue;
        const Word* dies = columns[model.die];
        for (Word slot = 0; slot < count; ++slot)
            if (dies[slot] != 0)
                state.deaths.push_back(
                    {index, agents.columns[model.columns.id][slot], agents.place(slot)});
    }
}

void mourn(const Model& model, State& state) {
    std::vector<Death>& deaths = state.deaths;
    std::sort(deaths.begin(), deaths.end(), [](const Death& a, const Death& b) {
        return std::pair(a.species, a.id) < std::pair(b.species, b.id);
    });
    for (const Death& death : deaths) {
        if (!model.species[death.species].wounds.count.exists()) continue;
        std::vector<Place>& fallen = state.populations[death.species].fallen;
        if (fallen.size() == Population::max_fallen)
            fallen.erase(fallen.begin(), fallen.begin() + Population::max_fallen / 2);
        fallen.push_back(death.place);
    }
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Species& species = model.species[index];
        SortedPoints& agents = state.populations[index].agents;
        if (species.morale && species.morale->losses.exists() && agents.count() > 0 &&
            !deaths.empty())
            add_losses(model, species, *species.morale, deaths, agents);
    }
    deaths.clear();
}

}  // namespace throng
