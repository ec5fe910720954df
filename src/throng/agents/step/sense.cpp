#include "throng/agents/step/step.h"

#include <algorithm>
#include <utility>

#include "throng/space/sort_kernels.h"

namespace throng {
namespace {

void copy_words(Device& device, Word* to, const Word* from, Word count) {
    device.copy(to, from, std::size_t{count} * sizeof(Word));
}

void list_members(const Model& model, const RosterPlan& plan, State& state, Roster& roster) {
    Device& device = *state.device;
    Word total = 0;
    for (const std::size_t member : plan.members) total += state.herds[member].agents.count();
    roster.noted.resize(total);
    std::vector<Column>& to = roster.noted.columns;

    Word at = 0;
    for (const std::size_t member : plan.members) {
        const SortedPoints& agents = state.herds[member].agents;
        const Word count = agents.count();
        for (int axis = 0; axis < agents.dimensions; ++axis)
            copy_words(device, to[axis].data() + at, agents.columns[axis].data(), count);
        copy_words(device, to[roster.id_column()].data() + at,
                   agents.columns[model.columns.id].data(), count);
        device.fill(to[roster.species_column()].data() + at, count, static_cast<Word>(member));
        number_column(device,
                      {count, state.first_home(member), to[roster.home_column()].data() + at});
        at += count;
    }
    roster.sorter.sort(model.world, plan.row_height, roster.noted);
}

/// Gives each party's agents their slot in the roster, and a note of where they stood and faced.
void tie_parties(const RosterPlan& plan, State& state, const Roster& roster) {
    Device& device = *state.device;
    state.by_home.resize(state.agent_count());
    scatter_column(device, {roster.noted.count(), roster.noted.columns[roster.home_column()].data(),
                            nullptr, state.by_home.data()});
    for (const RosterPlan::Party& party : plan.parties) {
        SortedPoints& agents = state.herds[party.species].agents;
        Word* own_slot = agents.columns[party.column].data();
        if (party.is_member) {
            copy_words(device, own_slot, state.by_home.data() + state.first_home(party.species),
                       agents.count());
        } else {
            device.fill(own_slot, agents.count(), outside_crowd);
        }
        for (std::size_t i = 1; i < plan.party_columns(agents.dimensions); ++i) {
            copy_words(device, agents.columns[party.column + i].data(),
                       agents.columns[i - 1].data(), agents.count());
        }
    }
}

void update_members(const Model& model, const RosterPlan& plan, State& state, Roster& roster) {
    Device& device = *state.device;
    roster.now.resize(roster.noted.count());
    Column& slot_now = roster.now.columns[roster.slot_column()];
    if (plan.is_stale()) device.fill(slot_now.data(), slot_now.size(), Crowd::gone);
    for (const RosterPlan::Party& party : plan.parties) {
        if (!party.is_member) continue;
        SortedPoints& agents = state.herds[party.species].agents;
        const Word* own_slot = agents.columns[party.column].data();
        const auto carry = [&](const Word* from, Column& to) {
            scatter_column(device, {agents.count(), own_slot, from, to.data()});
        };
        for (std::size_t i = plan.is_stale() ? 0 : model.columns.heading; i < model.columns.id; ++i)
            carry(agents.columns[i].data(), roster.now.columns[i]);
        if (plan.is_stale()) carry(nullptr, slot_now);
        for (std::size_t i = 0; i < party.sensed_columns.size(); ++i)
            carry(agents.columns[party.sensed_columns[i]].data(),
                  roster.now.columns[roster.sensed_column(i)]);
    }
}

void view_roster(const Model& model, const RosterPlan& plan, const Roster& roster,
                 std::size_t species, const SortedPoints& own, Crowd& crowd) {
    const auto is_own = [&](const RosterPlan::Party& party) { return party.species == species; };
    const std::size_t column =
        std::find_if(plan.parties.begin(), plan.parties.end(), is_own)->column;
    crowd.noted = roster.noted.grid();
    crowd.position = crowd.noted.position;
    crowd.heading = roster.now.read_axes(model.columns.heading);
    crowd.id = roster.noted.columns[roster.id_column()].data();
    crowd.species = roster.noted.columns[roster.species_column()].data();
    crowd.home = roster.noted.columns[roster.home_column()].data();
    crowd.own_slot = own.columns[column].data();
    for (std::size_t i = 0; i < plan.sensed.size(); ++i)
        crowd.sensed[i] = roster.now.columns[roster.sensed_column(i)].data();
    if (!plan.is_stale()) return;
    crowd.accumulators = {};
    crowd.position = roster.now.read_axes(0);
    crowd.slot_now = roster.now.columns[roster.slot_column()].data();
    crowd.noted_from = own.read_axes(column + 1);
    crowd.noted_facing = own.read_axes(column + 1 + model.columns.heading);
}

}  // namespace

bool stale_roster_is_due(const Model& model, const State& state, std::size_t index) {
    const RosterPlan& plan = model.rosters[index];
    return plan.is_stale() && (!state.rosters[index].is_taken || state.step % plan.note_every == 0);
}

void refresh_roster(const Model& model, State& state, std::size_t index) {
    const RosterPlan& plan = model.rosters[index];
    Roster& roster = state.rosters[index];
    if (!plan.is_stale() || stale_roster_is_due(model, state, index)) {
        list_members(model, plan, state, roster);
        tie_parties(plan, state, roster);
        roster.is_taken = true;
    }
    update_members(model, plan, state, roster);
}

void sense(const Model& model, State& state) {
    const bool is_foreseen = std::exchange(state.is_foreseen, false);
    for (std::size_t index = 0; index < model.rosters.size(); ++index) {
        if (!is_foreseen || stale_roster_is_due(model, state, index))
            refresh_roster(model, state, index);
    }
    if (!is_foreseen || stale_fields_are_due(model, state)) refresh_fields(model, state);
    state.reset_accumulators(model);
}

Crowd crowd_for(const Model& model, State& state, std::size_t species, const SortedPoints& own,
                const Rule& rule, const Senses& senses) {
    Crowd crowd;
    crowd.noted_from = own.read_axes(0);
    crowd.noted_facing = own.read_axes(model.columns.heading);
    crowd.least_cosine = rule.least_cosine;
    for (std::size_t i = 0; i < model.accumulators.all.size(); ++i) {
        crowd.accumulators[i] =
            state.accumulators[i].data() + (rule.roster ? 0 : state.first_home(rule.whom.front()));
    }
    if (rule.roster) {
        view_roster(model, model.rosters[*rule.roster], state.rosters[*rule.roster], species, own,
                    crowd);
    } else {
        const SortedPoints& others = state.herds[rule.whom.front()].agents;
        crowd.noted = others.grid();
        crowd.position = crowd.noted.position;
        crowd.heading = others.read_axes(model.columns.heading);
        crowd.id = others.columns[model.columns.id].data();
        crowd.is_own_species = &others == &own;
    }
    const GridLayout& layout = crowd.noted.layout;
    crowd.reach = Reach::of(model.world, layout, senses.range);
    crowd.huddle = Reach::of(model.world, layout, std::max<double>(senses.range, own.row_height));
    return crowd;
}

}  // namespace throng
