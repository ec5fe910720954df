#include "throng/agents/setup/newcomers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/agents/bodies/packing.h"
#include "throng/agents/setup/scenery.h"
#include "throng/core/error.h"

namespace throng {
namespace {

constexpr Word most_trials = 1'000'000;
constexpr Word most_trials_of_a_body = 20'000;
constexpr std::size_t agents_a_task = 4096;

}  // namespace

void set_heading(SortedPoints& agents, std::size_t slot, const Point& heading) {
    const double largest =
        std::max({std::abs(heading[0]), std::abs(heading[1]), std::abs(heading[2])});
    Point unit = heading;
    // A unit vector is kept bit for bit, so that a run's last headings can start the next.
    if (!(std::abs(length(heading) - 1) < 1e-6)) {
        for (double& part : unit) part /= largest;
        unit = times(unit, 1 / length(unit));
    }
    const std::size_t first = AgentColumns(agents.dimensions).heading;
    for (int axis = 0; axis < agents.dimensions; ++axis)
        agents.columns[first + axis][slot] = bits_of(static_cast<float>(unit[axis]));
}

Newcomers::Newcomers(Device& host, const Settings& settings, const Model& model,
                     const Obstacles& obstacles, std::size_t species, std::int64_t step)
    : workers_(host.workers()),
      settings_(settings),
      model_(model),
      obstacles_(obstacles),
      species_(model.species[species]),
      random_key_(model.random_key(species, step)),
      region_high_(model.world.size) {
    if (const Value& degrees = settings.get(species_.path("start.heading")); !degrees.is_none())
        send({}, degrees.number());

    const std::string path = species_.path("start.region");
    const Value& region = settings.get(path);
    if (region.is_none() || settings.is_set(species_.path("start.file"))) return;
    const World& world = model.world;
    if (region.list().size() != 2)
        settings.refuse(path, "expected the lower and the upper corner, not " + to_toml(region));
    region_low_ = read_point(settings, path, region.list()[0], world.dimensions);
    region_high_ = read_point(settings, path, region.list()[1], world.dimensions);
    if (!world.spans(region_low_) || !world.spans(region_high_)) {
        settings.refuse(
            path, fmt::format("{} reaches outside the world, whose size is {}", to_toml(region),
                              describe_point(world.size, world.dimensions)));
    }
    for (int axis = 0; axis < world.dimensions; ++axis) {
        if (region_low_[axis] > region_high_[axis])
            settings.refuse(path, "the lower corner must come first, unlike in " + to_toml(region));
    }
}

void Newcomers::send(const std::optional<Region>& region, std::optional<double> heading) {
    if (heading) {
        const CosSin way = cos_sin(*heading / 360);
        start_heading_ = {way.cos, way.sin, 0};
    }
    if (!region) return;
    region_low_ = region->low;
    region_high_ = region->high;
    has_own_region_ = false;
}

Point Newcomers::random_heading(Word id) const {
    const auto random = draw_words(random_key_, Purpose::start_heading, id);
    const CosSin around = cos_sin(fraction_of(random[0]));
    const double z = model_.world.dimensions == 3 ? 2 * fraction_of(random[1]) - 1 : 0;
    const double radius = std::sqrt(1 - z * z);
    return {around.cos * radius, around.sin * radius, z};
}

void Newcomers::put(SortedPoints& agents, std::size_t slot, Word id, const Place& place,
                    const Point& heading, std::optional<bool> is_bold,
                    std::optional<std::size_t> row) const {
    const AgentColumns& columns = model_.columns;
    agents.set_place(slot, place);
    set_heading(agents, slot, heading == Point{} ? random_heading(id) : heading);
    agents.columns[columns.id][slot] = id;
    const bool bold = species_.morale && is_bold.value_or(species_.morale->starts_bold != 0);
    std::size_t column = columns.count;
    for (const StateVariable& variable : species_.state.variables)
        agents.columns[column++][slot] = variable.first_value(place, bold);
    for (const auto& [state, first] : species_.first_values)
        agents.columns[model_.column_of(state)][slot] =
            bits_of(first.value_for(random_key_, id, row));
    const std::size_t motion_values = column + species_.first_motion_variation;
    for (const Variation& variation : species_.variations)
        agents.columns[column++][slot] = bits_of(variation.value_for(random_key_, id, row));
    for (; column < agents.columns.size(); ++column) agents.columns[column][slot] = added_since;

    const Motion& motion = species_.motion;
    const ByAgent& speed = bold ? motion.speed.bold : motion.speed.timid;
    const Word last_speed = speed.differs() ? agents.columns[motion_values + speed.column][slot]
                                            : bits_of(speed.typical);
    agents.columns[columns.last_speed][slot] = motion.is_free != 0 ? bits_of(0) : last_speed;
}

void Newcomers::refuse_region(const std::string& problem) const {
    if (!has_own_region_) throw InputError("region: " + problem);
    const std::string region = species_.path("start.region");
    settings_.refuse(settings_.is_set(region) ? region : species_.path("count"), problem);
}

Place Newcomers::trial_place(Word id, Word trial) const {
    const World& world = model_.world;
    const auto random = draw_words(random_key_, Purpose::start_position, id, trial);
    Point point = region_low_;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        const double side = region_high_[axis] - region_low_[axis];
        const double margin = world.wraps && side == world.size[axis] ? 0 : species_.radius;
        point[axis] += margin + fraction_of(random[axis]) * (side - 2 * margin);
    }
    return world.place(point);
}

Place Newcomers::free_random_place(Word id) const {
    for (Word trial = 0; trial < most_trials; ++trial)
        if (const Place place = trial_place(id, trial); obstacles_.is_free(place)) return place;
    refuse_region("found no free place to start; obstacles cover it, or it is beyond the wall");
}

void Newcomers::add_bodies(SortedPoints& agents, Word first_id, std::size_t count,
                           const State& state) const {
    const World& world = model_.world;
    const double radius = species_.radius;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        if (const double side = region_high_[axis] - region_low_[axis];
            side < 2 * radius * (1 - 1e-9))
            refuse_region(
                fmt::format("it is {:.6g} wide along {}, and a body {:.6g}; widen it, or "
                            "lower {}",
                            side, "xyz"[axis], 2 * radius, species_.path("radius")));
    }
    const Surfaces& surfaces = obstacles_.surfaces();
    Packing packing(model_, state);
    const auto fits = [&](const Place& place) {
        const double clear = radius * (1 - 1e-6);
        return packing.has_room(place, radius) && obstacles_.is_free(place) &&
               (!surfaces.exist ||
                nearest_surface(surfaces, world.point(place), clear).distance >= clear);
    };
    Word trials = most_trials_of_a_body;
    for (std::size_t i = 0; i < count; ++i) {
        const auto id = static_cast<Word>(first_id + i);
        Word trial = 0;
        while (trial < trials && !fits(trial_place(id, trial))) ++trial;
        if (trial == trials && state.step == 0)
            refuse_region(
                fmt::format("found room for only {} of {} bodies of radius {}; give a larger "
                            "start region, or fewer or smaller bodies",
                            i, count, radius));
        // A run must not end because others stand there now. The crowded ones push apart.
        const Place place = trial < trials ? trial_place(id, trial) : free_random_place(id);
        if (trial == trials) trials = 100;
        packing.add(place, radius);
        put(agents, agents.count() - count + i, id, place, start_heading_);
    }
}

void Newcomers::add_at_random(SortedPoints& agents, Word first_id, std::size_t count,
                              const State& state) const {
    const std::size_t first_slot = agents.count();
    agents.resize(first_slot + count);
    if (species_.radius > 0) {
        add_bodies(agents, first_id, count, state);
        return;
    }
    workers_.for_ranges(count, agents_a_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const auto id = static_cast<Word>(first_id + i);
            put(agents, first_slot + i, id, free_random_place(id), start_heading_);
        }
    });
}

Place Newcomers::free_place(const Point& point) const {
    if (const std::string where = where_unfree(obstacles_, point); !where.empty())
        throw InputError(where);
    return model_.world.place(point);
}

void Newcomers::add_from_file(SortedPoints& agents, const std::vector<StartRow>& rows) const {
    const double scale = settings_.get(species_.path("start.scale")).number();
    const std::string offset_path = species_.path("start.offset");
    const Value& given = settings_.get(offset_path);
    const Point offset =
        given.is_none() ? Point{} : read_point(settings_, offset_path, given, agents.dimensions);

    const std::size_t first = agents.count();
    agents.resize(first + rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const StartRow& row = rows[i];
        try {
            put(agents, first + i, row.id, free_place(plus(times(row.position, scale), offset)),
                start_heading_ == Point{} ? row.heading : start_heading_, row.is_bold, i);
        } catch (const InputError& error) {
            const std::string where =
                row.line > 0 ? std::to_string(row.line) : fmt::format(" id {}", row.id);
            throw InputError(
                fmt::format("{}:{}: x, y: after scale and offset, {}; change {}, {} or the world",
                            settings_.get(species_.path("start.file")).text(), where, error.what(),
                            species_.path("start.scale"), offset_path));
        }
    }
}

void Newcomers::clear_out(SortedPoints& agents) const {
    const World& world = model_.world;
    for (std::size_t slot = 0; slot < agents.count(); ++slot) {
        Place place = agents.place(slot);
        const Point covered = world.point(place);
        const Word id = agents.columns[model_.columns.id][slot];
        // Random places in a box that grows slowly, so the first free one is among the nearest.
        double reach = world.longest_side() * 1e-5;
        for (Word trial = 0; !obstacles_.is_free(place); ++trial) {
            if (trial == most_trials)
                settings_.refuse("obstacles",
                                 "they would leave no free place for " + species_.name);
            const auto random = draw_words(random_key_, Purpose::displaced_position, id, trial);
            Point point = covered;
            for (int axis = 0; axis < world.dimensions; ++axis)
                point[axis] +=
                    (2 * fraction_of(random[axis]) - 1) * std::min(reach, world.size[axis]);
            place = world.place(point);
            reach = std::min(reach * 1.02, world.longest_side());
        }
        agents.set_place(slot, place);
    }
}

}  // namespace throng
