#include "throng/agents/step/step.h"

#include <algorithm>
#include <utility>

#include "throng/space/sort_kernels.h"

namespace throng {
namespace {

/// Memory matters more than their gain for a larger crowd.
constexpr Word most_records = 16384;

void copy_words(Device& device, Word* to, const Word* from, Word count) {
    device.copy(to, from, std::size_t{count} * sizeof(Word));
}

void list_members(const Model& model, const SnapshotPlan& plan, State& state,
                  NeighborSnapshot& snapshot) {
    Device& device = *state.device;
    Word total = 0;
    for (const std::size_t member : plan.members) total += state.populations[member].agents.count();
    snapshot.noted.resize(total);
    std::vector<Column>& to = snapshot.noted.columns;

    Word at = 0;
    for (const std::size_t member : plan.members) {
        const SortedPoints& agents = state.populations[member].agents;
        const Word count = agents.count();
        for (int axis = 0; axis < agents.dimensions; ++axis)
            copy_words(device, to[axis].data() + at, agents.columns[axis].data(), count);
        copy_words(device, to[snapshot.id_column()].data() + at,
                   agents.columns[model.columns.id].data(), count);
        device.fill(to[snapshot.species_column()].data() + at, count, static_cast<Word>(member));
        number_column(device, {count, state.first_global_index(member),
                               to[snapshot.global_index_column()].data() + at});
        at += count;
    }
    snapshot.sorter.sort(model.world,
                         snapshot.row_height > 0 ? snapshot.row_height : plan.row_height,
                         snapshot.noted);
}

/// Gives each party's agents their slot in the snapshot, and a note of where they stood and faced.
void tie_parties(const SnapshotPlan& plan, State& state, const NeighborSnapshot& snapshot) {
    Device& device = *state.device;
    state.by_global_index.resize(state.agent_count());
    scatter_column(device, {snapshot.noted.count(),
                            snapshot.noted.columns[snapshot.global_index_column()].data(), nullptr,
                            state.by_global_index.data()});
    for (const SnapshotPlan::Party& party : plan.parties) {
        SortedPoints& agents = state.populations[party.species].agents;
        Word* own_slot = agents.columns[party.column].data();
        if (party.is_member) {
            copy_words(device, own_slot,
                       state.by_global_index.data() + state.first_global_index(party.species),
                       agents.count());
        } else {
            device.fill(own_slot, agents.count(), not_a_member);
        }
        for (std::size_t i = 1; i < plan.party_columns(agents.dimensions); ++i) {
            copy_words(device, agents.columns[party.column + i].data(),
                       agents.columns[i - 1].data(), agents.count());
        }
    }
}

void update_members(const Model& model, const SnapshotPlan& plan, State& state,
                    NeighborSnapshot& snapshot) {
    Device& device = *state.device;
    snapshot.now.resize(snapshot.noted.count());
    Column& slot_now = snapshot.now.columns[snapshot.slot_column()];
    if (plan.is_stale()) device.fill(slot_now.data(), slot_now.size(), NeighborView::gone);
    for (const SnapshotPlan::Party& party : plan.parties) {
        if (!party.is_member) continue;
        SortedPoints& agents = state.populations[party.species].agents;
        const Word* own_slot = agents.columns[party.column].data();
        const auto carry = [&](const Word* from, Column& to) {
            scatter_column(device, {agents.count(), own_slot, from, to.data()});
        };
        for (std::size_t i = plan.is_stale() ? 0 : model.columns.heading; i < model.columns.id; ++i)
            carry(agents.columns[i].data(), snapshot.now.columns[i]);
        if (plan.is_stale()) carry(nullptr, slot_now);
    }
}

void list_records(const State& state, const std::vector<GridSearch>& searches,
                  const SortedPoints& points, const Axes& headings, Column& records) {
    const auto reads_scattered = [&](const GridSearch& search) {
        const Word each = std::max(search.picks, search.nearest > max_listed ? 0 : search.nearest);
        return std::uint64_t{state.populations[search.by].agents.count()} * each >
               std::uint64_t{2} * points.count();
    };
    const bool pays = state.device->is_host() && points.count() <= most_records &&
                      std::any_of(searches.begin(), searches.end(), reads_scattered);
    const std::size_t count = pays ? points.count() : 0;
    records.resize(count << static_cast<Word>(points.dimensions));
    const Axes places = points.read_axes(0);
    Word* const to = records.data();
    for (std::size_t i = 0; i < count && points.dimensions == 2; ++i)
        std::copy_n(std::array{places[0][i], places[1][i], headings[0][i], headings[1][i]}.data(),
                    4, to + 4 * i);
    for (std::size_t axis = 0; axis < 3 && points.dimensions == 3; ++axis) {
        for (std::size_t i = 0; i < count; ++i) {
            to[8 * i + axis] = places[axis][i];
            to[8 * i + 4 + axis] = headings[axis][i];
        }
    }
}

void view_snapshot(const Model& model, const SnapshotPlan& plan, const NeighborSnapshot& snapshot,
                   std::size_t species, const SortedPoints& own, NeighborView& neighbor_view) {
    const auto is_own = [&](const SnapshotPlan::Party& party) { return party.species == species; };
    const std::size_t column =
        std::find_if(plan.parties.begin(), plan.parties.end(), is_own)->column;
    neighbor_view.noted = snapshot.noted.grid();
    neighbor_view.position = neighbor_view.noted.position;
    neighbor_view.heading = snapshot.now.read_axes(model.columns.heading);
    neighbor_view.id = snapshot.noted.columns[snapshot.id_column()].data();
    neighbor_view.species = snapshot.noted.columns[snapshot.species_column()].data();
    neighbor_view.global_index = snapshot.noted.columns[snapshot.global_index_column()].data();
    neighbor_view.own_slot = own.columns[column].data();
    if (!plan.is_stale()) return;
    neighbor_view.accumulators = {};
    neighbor_view.sensed = {};
    neighbor_view.position = snapshot.now.read_axes(0);
    neighbor_view.slot_now = snapshot.now.columns[snapshot.slot_column()].data();
    neighbor_view.noted_from = own.read_axes(column + 1);
    neighbor_view.noted_facing = own.read_axes(column + 1 + model.columns.heading);
}

}  // namespace

bool stale_snapshot_is_due(const Model& model, const State& state, std::size_t index) {
    const SnapshotPlan& plan = model.snapshots[index];
    return plan.is_stale() &&
           (!state.snapshots[index].is_taken || state.step % plan.note_every == 0);
}

void refresh_snapshot(const Model& model, State& state, std::size_t index) {
    const SnapshotPlan& plan = model.snapshots[index];
    NeighborSnapshot& snapshot = state.snapshots[index];
    if (!plan.is_stale() || stale_snapshot_is_due(model, state, index)) {
        list_members(model, plan, state, snapshot);
        tie_parties(plan, state, snapshot);
        snapshot.is_taken = true;
    }
    update_members(model, plan, state, snapshot);
}

void copy_sensed(const Model& model, const State& state, const std::string& name, Column& all) {
    Device& device = *state.device;
    all.resize(state.agent_count());
    Word* to = all.data();
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const std::vector<std::string>& names = model.species[index].column_names;
        const std::size_t column = std::find(names.begin(), names.end(), name) - names.begin();
        const SortedPoints& agents = state.populations[index].agents;
        if (column < names.size()) {
            copy_words(device, to, agents.columns[column].data(), agents.count());
        } else {
            device.fill(to, agents.count(), name == "species" ? static_cast<Word>(index) : 0);
        }
        to += agents.count();
    }
}

void prepare_sensing(const Model& model, State& state) {
    state.reset_accumulators(model);
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        Population& population = state.populations[index];
        list_records(state, model.species[index].searched_by, population.agents,
                     population.agents.read_axes(model.columns.heading), population.records);
    }
    for (std::size_t index = 0; index < model.snapshots.size(); ++index) {
        NeighborSnapshot& snapshot = state.snapshots[index];
        if (!model.snapshots[index].is_stale())
            list_records(state, model.snapshot_searches[index], snapshot.noted,
                         snapshot.now.read_axes(model.columns.heading), snapshot.records);
    }
    while (state.sensed.size() < model.sensed.size()) state.sensed.emplace_back(*state.device);
    for (std::size_t i = 0; i < model.sensed.size(); ++i)
        copy_sensed(model, state, model.sensed[i], state.sensed[i]);
}

void sense(const Model& model, State& state) {
    const bool is_previewed = std::exchange(state.is_previewed, false);
    for (std::size_t index = 0; index < model.snapshots.size(); ++index) {
        if (!is_previewed || stale_snapshot_is_due(model, state, index))
            refresh_snapshot(model, state, index);
    }
    if (!is_previewed || stale_fields_are_due(model, state)) refresh_fields(model, state);
    prepare_sensing(model, state);
}

NeighborView neighbor_view_for(const Model& model, State& state, std::size_t species,
                               const SortedPoints& own, const Rule& rule, const Senses& senses) {
    NeighborView neighbor_view;
    neighbor_view.noted_from = own.read_axes(0);
    neighbor_view.noted_facing = own.read_axes(model.columns.heading);
    neighbor_view.least_cosine = rule.least_cosine;
    const Word first = rule.snapshot ? 0 : state.first_global_index(rule.whom.front());
    neighbor_view.first_global_index = first;
    if (!rule.snapshot) neighbor_view.only_species = static_cast<Word>(rule.whom.front());
    for (std::size_t i = 0; i < model.accumulators.all.size(); ++i)
        neighbor_view.accumulators[i] = state.accumulators[i].data();
    for (std::size_t i = 0; i < rule.sensed.size(); ++i) {
        const auto found = std::find(model.sensed.begin(), model.sensed.end(), rule.sensed[i]);
        neighbor_view.sensed[i] = state.sensed[found - model.sensed.begin()].data();
    }
    if (rule.snapshot) {
        view_snapshot(model, model.snapshots[*rule.snapshot], state.snapshots[*rule.snapshot],
                      species, own, neighbor_view);
    } else {
        const SortedPoints& others = state.populations[rule.whom.front()].agents;
        neighbor_view.noted = others.grid();
        neighbor_view.position = neighbor_view.noted.position;
        neighbor_view.heading = others.read_axes(model.columns.heading);
        neighbor_view.id = others.columns[model.columns.id].data();
        neighbor_view.is_own_species = &others == &own;
    }
    const GridLayout& layout = neighbor_view.noted.layout;
    neighbor_view.reach = Reach::of(model.world, layout, senses.range);
    neighbor_view.huddle = Reach::of(model.world, layout, own.row_height);
    for (int axis = 0; axis < model.world.dimensions; ++axis)
        neighbor_view.counts_a_unit[axis] = static_cast<float>(
            static_cast<double>(std::uint64_t{1} << layout.fold[axis]) / model.world.unit[axis]);
    const SortedPoints& noted = rule.snapshot ? state.snapshots[*rule.snapshot].noted
                                              : state.populations[rule.whom.front()].agents;
    neighbor_view.has_tall_rows = noted.row_height >= senses.range;
    const Column& records = rule.snapshot ? state.snapshots[*rule.snapshot].records
                                          : state.populations[rule.whom.front()].records;
    if (records.size() > 0) neighbor_view.records = records.data();
    neighbor_view.count = noted.count();
    neighbor_view.row_height = static_cast<float>(noted.row_height);
    return neighbor_view;
}

}  // namespace throng
