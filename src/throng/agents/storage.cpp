#include "throng/agents/storage.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/hash.h"
#include "throng/core/text.h"

namespace throng {
namespace {

constexpr Word state_version = 3;

void put_columns(ByteWriter& writer, const SortedPoints& points, std::size_t first,
                 std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i)
        writer.put_array(points.columns[i].data(), points.count());
}

void get_columns(ByteReader& reader, SortedPoints& points, std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i)
        reader.get_array(points.columns[i].data(), points.count());
}

void check_floats(const Column& column, const Range& range, std::optional<Word> also = {}) {
    for (std::size_t slot = 0; slot < column.size(); ++slot) {
        const float value = float_of(column[slot]);
        require_intact((std::isfinite(value) && value >= range.low && value <= range.high) ||
                           column[slot] == also,
                       "a number is out of range");
    }
}

void check_state(const Model& model, std::size_t species, const SortedPoints& agents) {
    std::size_t index = model.columns.count;
    for (const StateVariable& variable : model.species[species].state.variables) {
        const Column& column = agents.columns[index++];
        if (variable.type == StateVariable::Type::number)
            check_floats(column, variable.range, variable.first_value({}, false));
    }
    for (const Variation& variation : model.species[species].variations) {
        const Column& column = agents.columns[index++];
        for (Word slot = 0; slot < agents.count(); ++slot)
            require_intact(variation.allows(float_of(column[slot])), "a number is out of range");
    }
}

void check_agents(const Engine& engine, const SortedPoints& agents, Word next_id) {
    const AgentColumns& columns = engine.model.columns;
    const Column& ids = agents.columns[columns.id];
    require_intact(next_id <= StartRow::max_id + 1, "an id is too high");
    for (Word slot = 0; slot < agents.count(); ++slot) {
        require_intact(ids[slot] < next_id, "an id is too high");
        Point heading{};
        for (int axis = 0; axis < agents.dimensions; ++axis) {
            heading[axis] = float_of(agents.columns[columns.heading + axis][slot]);
            require_intact(engine.model.world.wraps || agents.columns[axis][slot] <= INT32_MAX,
                           "an agent is outside the world");
        }
        require_intact(std::abs(length(heading) - 1) < 1e-3, "a heading is no unit vector");
        const float last_speed = float_of(agents.columns[columns.last_speed][slot]);
        require_intact(last_speed >= 0 && std::isfinite(last_speed), "a speed is no length");
    }
    const std::vector<Word> slots = slots_by_id(agents, next_id);
    bool distinct = slots.size() == agents.count();
    for (std::size_t i = 1; i < slots.size(); ++i)
        distinct = distinct && ids[slots[i - 1]] != ids[slots[i]];
    require_intact(distinct, "two agents share an id");
}

void load_snapshot(Engine& engine, const SnapshotPlan& plan, NeighborSnapshot& snapshot,
                   std::vector<SortedPoints>& populations, ByteReader& reader) {
    const World& world = engine.model.world;
    SortedPoints noted(*engine.host, world.dimensions, snapshot.noted.columns.size());
    noted.resize(reader.get_count(snapshot.global_index_column() * sizeof(Word)));
    get_columns(reader, noted, 0, snapshot.global_index_column());
    for (Word slot = 0; slot < noted.count(); ++slot) {
        require_intact(noted.columns[snapshot.species_column()][slot] < populations.size() &&
                           noted.columns[snapshot.id_column()][slot] <= StartRow::max_id,
                       "a neighborhood lists an unknown agent");
    }

    // Another release may have had other cells, so the saved slots are mapped to today's.
    Sorter sorter(*engine.host);
    sorter.sort(world, plan.row_height, noted);
    std::vector<Word> new_slots(noted.count());
    for (Word slot = 0; slot < noted.count(); ++slot) new_slots[sorter.order()[slot]] = slot;
    for (const SnapshotPlan::Party& party : plan.parties) {
        SortedPoints& agents = populations[party.species];
        get_columns(reader, agents, party.column, plan.party_columns(world.dimensions));
        for (Word slot = 0; slot < agents.count(); ++slot) {
            Word& own_slot = agents.columns[party.column][slot];
            if (own_slot == not_a_member || own_slot == added_since) continue;
            require_intact(own_slot < noted.count(), "an agent is missing from a neighborhood");
            own_slot = new_slots[own_slot];
        }
    }
    snapshot.noted = SortedPoints(engine.device(), noted);
    snapshot.is_taken = true;
}

/// The order in which agents were spread has no effect, and must not show in the bytes either.
void put_sorted(ByteWriter& writer, const SortedPoints& kept) {
    std::vector<std::array<Word, FieldShot::columns>> rows(kept.count());
    for (std::size_t i = 0; i < FieldShot::columns; ++i)
        for (Word slot = 0; slot < kept.count(); ++slot) rows[slot][i] = kept.columns[i][slot];
    std::sort(rows.begin(), rows.end());
    std::vector<Word> column(rows.size());
    for (std::size_t i = 0; i < FieldShot::columns; ++i) {
        for (Word slot = 0; slot < kept.count(); ++slot) column[slot] = rows[slot][i];
        writer.put_array(column.data(), column.size());
    }
}

void save_fields(const Engine& engine, ByteWriter& writer) {
    const GridState& grid = engine.state.grid;
    writer.put<std::uint8_t>(grid.in_use ? 1 : 0);
    for (const FieldShot* shot : {grid.in_use.get(), grid.next.get()}) {
        if (!shot) continue;
        for (const SortedPoints& kept : shot->kept) {
            writer.put<std::uint64_t>(kept.count());
            put_sorted(writer, *OnHost(*engine.host, engine.device(), kept));
        }
    }
}

void load_fields(Engine& engine, const FieldGrid& plan, ByteReader& reader) {
    if (reader.get<std::uint8_t>() == 0) return;
    const auto load_shot = [&] {
        auto shot = std::make_unique<FieldShot>(engine.device(), engine.model, plan);
        for (SortedPoints& kept : shot->kept) {
            SortedPoints agents(*engine.host, 2, FieldShot::columns);
            agents.resize(reader.get_count(FieldShot::columns * sizeof(Word)));
            get_columns(reader, agents, 0, FieldShot::columns);
            for (const int heading : {2, 3}) check_floats(agents.columns[heading], {-1.001, 1.001});
            kept = SortedPoints(engine.device(), agents);
        }
        return shot;
    };
    GridState& grid = engine.state.grid;
    grid.in_use = load_shot();
    grid.in_use->compute_from_kept();
    if (!plan.in_background) return;
    grid.next = load_shot();
    grid.compute_next(engine.device());
}

void put_names(ByteWriter& writer, const std::vector<std::string>& names) {
    writer.put<std::uint64_t>(names.size());
    for (const std::string& name : names) writer.put_text(name);
}

/// For each saved name, its place among the `wanted`. All of those must be there.
std::vector<std::size_t> places_of(const std::vector<std::string>& saved,
                                   const std::vector<std::string>& wanted) {
    require_intact(std::is_permutation(saved.begin(), saved.end(), wanted.begin(), wanted.end()),
                   "the agents' state does not fit the scenario");
    std::vector<std::size_t> places;
    places.reserve(saved.size());
    for (const std::string& name : saved)
        places.push_back(std::find(wanted.begin(), wanted.end(), name) - wanted.begin());
    return places;
}

std::vector<std::size_t> get_names(ByteReader& reader, const std::vector<std::string>& wanted) {
    require_intact(reader.get<std::uint64_t>() == wanted.size(),
                   "the agents' state does not fit the scenario");
    std::vector<std::string> saved(wanted.size());
    for (std::string& name : saved) name = reader.get_text();
    return places_of(saved, wanted);
}

/// Version 1 names nothing. It has the declared columns in this order, between the others.
std::vector<std::size_t> columns_of_version_1(const Model& model, std::size_t species) {
    const DeclaredState& state = model.species[species].state;
    const std::vector<std::string> wanted = model.species[species].column_names;
    std::vector<std::string> saved = wanted;
    std::size_t next = model.columns.count;
    for (const char* name : {"velocity.x", "velocity.y", "velocity.z", "boldness", "nerve.x",
                             "nerve.y", "waypoint", "post.x", "post.y", "post.z", "spread.x",
                             "spread.y", "spread.heading.x", "spread.heading.y", "next_spread.x",
                             "next_spread.y", "next_spread.heading.x", "next_spread.heading.y"})
        if (state.find(name).exists()) saved[next++] = name;
    return places_of(saved, wanted);
}

void load_row_heights(const Model& model, State& state, ByteReader& reader) {
    const auto get = [&](bool may_be_fitted) {
        const auto height = reader.get<double>();
        require_intact(height == 0 || (may_be_fitted &&
                                       height >= model.world.longest_side() / 1e8 && height < 1e12),
                       "a grid's rows have no height");
        return height;
    };
    for (Population& population : state.populations) population.row_height = get(true);
    for (std::size_t index = 0; index < model.snapshots.size(); ++index)
        state.snapshots[index].row_height = get(!model.snapshots[index].is_stale());
}

void put_place(ByteWriter& writer, const Place& place) {
    writer.put_array(place.data(), place.size());
}

Place get_place(ByteReader& reader) {
    Place place{};
    reader.get_array(place.data(), place.size());
    return place;
}

void save_shots(const State& state, ByteWriter& writer) {
    for (const Population& population : state.populations) {
        writer.put<std::uint64_t>(population.fallen.size());
        for (const Place& place : population.fallen) put_place(writer, place);
    }
    const std::vector<ShotLog::Entry> shots = state.shots->sorted();
    writer.put<std::uint64_t>(shots.size());
    for (const ShotLog::Entry& shot : shots) {
        for (const ShotLog::Party& party : {shot.shooter, shot.target}) {
            writer.put(party.species);
            writer.put(party.id);
            put_place(writer, party.place);
        }
        writer.put(static_cast<std::uint8_t>(shot.outcome));
    }
}

void load_shots(State& state, ByteReader& reader) {
    for (Population& population : state.populations) {
        population.fallen.resize(reader.get_count(sizeof(Place)));
        require_intact(population.fallen.size() <= Population::max_fallen, "too many have fallen");
        for (Place& place : population.fallen) place = get_place(reader);
    }
    std::vector<ShotLog::Entry> shots(reader.get_count(2 * sizeof(ShotLog::Party) + 1));
    for (ShotLog::Entry& shot : shots) {
        for (ShotLog::Party* party : {&shot.shooter, &shot.target}) {
            *party = {reader.get<Word>(), reader.get<Word>(), get_place(reader)};
            require_intact(party->species < state.populations.size(), "a shot names no species");
        }
        shot.outcome = static_cast<Shot::Outcome>(reader.get<std::uint8_t>());
        require_intact(shot.outcome <= Shot::Outcome::kill, "a shot has no outcome");
    }
    state.shots->add(shots);
}

}  // namespace

void save_engine(const Engine& engine, ByteWriter& writer) {
    const Model& model = engine.model;
    writer.put(state_version);
    writer.put(engine.state.step);
    save_environment_files(engine.settings, engine.files, writer);

    for (std::size_t species = 0; species < model.species.size(); ++species) {
        const Population& population = engine.state.populations[species];
        writer.put(population.next_id);
        writer.put(population.dead);
        const std::vector<std::string>& totals = model.species[species].state.totals;
        put_names(writer, totals);
        writer.put_array(engine.state.totals(species).data(), totals.size());
        put_names(writer, model.species[species].column_names);
        writer.put<std::uint64_t>(population.agents.count());
        put_columns(writer, *engine.sorted_agents(species), 0, model.own_columns(species));
    }
    for (std::size_t index = 0; index < model.snapshots.size(); ++index) {
        const SnapshotPlan& plan = model.snapshots[index];
        const NeighborSnapshot& snapshot = engine.state.snapshots[index];
        if (!plan.is_stale()) continue;
        writer.put<std::uint8_t>(snapshot.is_taken ? 1 : 0);
        if (!snapshot.is_taken) continue;
        writer.put<std::uint64_t>(snapshot.noted.count());
        put_columns(writer, *OnHost(*engine.host, engine.device(), snapshot.noted), 0,
                    snapshot.global_index_column());
        for (const SnapshotPlan::Party& party : plan.parties) {
            put_columns(writer, *engine.agents(party.species), party.column,
                        plan.party_columns(model.world.dimensions));
        }
    }
    if (model.grid && model.grid->is_stale()) save_fields(engine, writer);
    for (const PatchState& patch : engine.state.patches)
        writer.put_array(patch.values.data(), patch.values.size());
    for (const Population& population : engine.state.populations) writer.put(population.row_height);
    for (const NeighborSnapshot& snapshot : engine.state.snapshots) writer.put(snapshot.row_height);
    save_shots(engine.state, writer);
    if (const std::string& failure = engine.state.effects->failure; !failure.empty())
        writer.put_text(failure);
}

Engine load_engine(const Settings& settings, ByteReader& reader, const ExecutionOptions& execution,
                   const RuleCatalog& rules) {
    const auto version = reader.get<Word>();
    if (version == 0 || version > state_version) {
        throw InputError(
            fmt::format("the saved state has version {}, and this throng reads up to version {}; "
                        "open it with a newer throng",
                        version, state_version));
    }
    const auto step = reader.get<std::int64_t>();
    require_intact(step >= 0 && step <= UINT32_MAX, "the step is out of range");
    Engine engine(settings, load_environment_files(settings, reader), execution, rules);
    const Model& model = engine.model;
    engine.state.step = step;

    std::vector<SortedPoints> populations;
    std::vector<double> counts;
    for (const Species& species : model.species) {
        const std::size_t index = populations.size();
        Population& population = engine.state.populations[index];
        population.next_id = reader.get<Word>();
        population.dead = reader.get<std::uint64_t>();
        const std::vector<std::string>& names = species.state.totals;
        std::vector<std::uint64_t> totals(StateColumns::max_totals);
        for (const std::size_t total :
             version > 1 ? get_names(reader, names) : places_of(names, names))
            totals[total] = reader.get<std::uint64_t>();
        population.totals = {engine.device(), totals};
        const std::vector<std::size_t> columns = version > 1
                                                     ? get_names(reader, species.column_names)
                                                     : columns_of_version_1(model, index);
        const std::size_t count = reader.get_count(model.own_columns(index) * sizeof(Word));
        counts.push_back(static_cast<double>(count));
        check_room(settings, model, engine.execution, counts);
        SortedPoints& agents =
            populations.emplace_back(*engine.host, model.world.dimensions, species.column_count);
        agents.resize(count);
        for (const std::size_t column : columns) get_columns(reader, agents, column, 1);
        check_agents(engine, agents, population.next_id);
        check_state(model, index, agents);
    }
    for (std::size_t index = 0; index < model.snapshots.size(); ++index) {
        if (model.snapshots[index].is_stale() && reader.get<std::uint8_t>() != 0)
            load_snapshot(engine, model.snapshots[index], engine.state.snapshots[index],
                          populations, reader);
    }
    if (model.grid && model.grid->is_stale()) load_fields(engine, *model.grid, reader);
    std::size_t cells = 0;
    for (const Patch& patch : model.patches) cells += patch.cell_count();
    require_intact(cells <= reader.remaining() / sizeof(Word), "a patch is cut short");
    engine.state.make_patches(model);
    for (PatchState& patch : engine.state.patches) {
        reader.get_array(patch.values.data(), patch.values.size());
        check_floats(patch.values, {});
    }
    if (version > 2) {
        load_row_heights(model, engine.state, reader);
        load_shots(engine.state, reader);
    }
    if (model.has_scripts && reader.remaining() > 0)
        engine.state.effects->failure = reader.get_text();
    for (std::size_t species = 0; species < populations.size(); ++species)
        engine.state.replace_agents(model, species, std::move(populations[species]));
    return engine;
}

std::uint64_t hash_engine(const Engine& engine) {
    std::uint64_t hash = mix(0, engine.state.step);
    for (std::size_t species = 0; species < engine.state.populations.size(); ++species) {
        const OnHost agents = engine.agents(species);
        const std::size_t columns = engine.model.own_columns(species);
        const auto totals = engine.state.totals(species);
        std::atomic<std::uint64_t> sum =
            std::accumulate(totals.begin(), totals.end(), std::uint64_t{0});
        engine.host->workers().for_ranges(
            agents->count(), 16384, [&](std::size_t begin, std::size_t end) {
                std::uint64_t part = 0;
                for (std::size_t slot = begin; slot < end; ++slot) {
                    std::uint64_t agent = 0;
                    for (std::size_t column = 0; column < columns; ++column)
                        if (column != engine.model.columns.last_speed)
                            agent = mix(agent, agents->columns[column][slot]);
                    part += agent;
                }
                sum += part;
            });
        const Population& population = engine.state.populations[species];
        hash = mix(mix(mix(hash, sum), population.next_id), population.dead);
    }
    for (const PatchState& patch : engine.state.patches)
        for (std::size_t cell = 0; cell < patch.values.size(); ++cell)
            hash = mix(hash, patch.values[cell]);
    return hash;
}

}  // namespace throng
