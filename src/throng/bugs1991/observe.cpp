#include "throng/bugs1991/views.h"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "throng/measure/group_state.h"
#include "throng/measure/groups.h"
#include "throng/measure/nearest.h"
#include "throng/measure/order.h"
#include "throng/space/sorter.h"

namespace throng::bugs1991 {
namespace {

constexpr std::size_t heading_column = 2;
constexpr std::size_t speed_column = 4;
constexpr std::size_t boldness_column = 5;

Scenery scenery_of(const Battle& battle) {
    const double side = battle.rules.grid;
    return {.size = {side, side, 0}};
}

std::vector<Bug> living(const Side& side) {
    std::vector<Bug> bugs;
    std::copy_if(side.bugs.begin(), side.bugs.end(), std::back_inserter(bugs),
                 [](const Bug& bug) { return bug.mood != Mood::dead; });
    return bugs;
}

float boldness_of(const Bug& bug) {
    return bug.mood == Mood::bold ? 1 : 0;
}

SortedPoints points_of(const std::vector<Bug>& bugs, const World& world, Device& host) {
    SortedPoints points(host, 2, boldness_column + 1);
    points.resize(bugs.size());
    for (std::size_t slot = 0; slot < bugs.size(); ++slot) {
        const Bug& bug = bugs[slot];
        const auto put = [&](std::size_t column, double value) {
            points.columns[column][slot] = bits_of(static_cast<float>(value));
        };
        points.set_place(slot, world.place({bug.position[0], bug.position[1], 0}));
        put(heading_column, bug.heading[0]);
        put(heading_column + 1, bug.heading[1]);
        put(speed_column, bug.last_speed);
        put(boldness_column, boldness_of(bug));
    }
    Sorter(host).sort(world, world.size[0] / 4, points);
    return points;
}

/// A side, as its metrics see it.
struct Census {
    Census(const Battle& of, const Side& one, Device& on)
        : battle(of),
          side(one),
          host(on),
          world(World::of(scenery_of(of))),
          points(points_of(living(one), world, on)) {}

    /// Nobody has a heading before the first move.
    Order order() const {
        return battle.step == 0 ? Order{}
                                : measure_order(host.workers(), world, points, heading_column);
    }
    Spacing spacing() const { return measure_spacing(host, world, points); }
    Word groups() const { return count_groups(host, world, points, battle.rules.grid / 4.0); }
    std::optional<double> mean(std::size_t column) const {
        return mean_of(host.workers(), points.columns[column]);
    }

    const Battle& battle;
    const Side& side;
    Device& host;
    World world;
    SortedPoints points;
};

using Result = std::optional<double>;

constexpr std::array<std::pair<const char*, Result (*)(const Census&)>, 16> measures{{
    {"alive", [](const Census& of) -> Result { return of.points.count(); }},
    {"dead", [](const Census& of) -> Result { return of.side.bugs.size() - of.points.count(); }},
    {"polarization", [](const Census& of) { return of.order().polarization; }},
    {"rotation", [](const Census& of) { return of.order().rotation; }},
    {"nearest_distance", [](const Census& of) { return of.spacing().mean; }},
    {"median_nearest_distance", [](const Census& of) { return of.spacing().median; }},
    {"groups", [](const Census& of) -> Result { return of.groups(); }},
    {"speed", [](const Census& of) { return of.mean(speed_column); }},
    {"heading_x", [](const Census& of) { return of.order().heading[0]; }},
    {"heading_y", [](const Census& of) { return of.order().heading[1]; }},
    {"bold_share", [](const Census& of) { return of.mean(boldness_column); }},
    {"breaks", [](const Census& of) -> Result { return of.side.breaks; }},
    {name_of(GroupState::polar),
     [](const Census& of) { return share_in(GroupState::polar, of.order()); }},
    {name_of(GroupState::mill),
     [](const Census& of) { return share_in(GroupState::mill, of.order()); }},
    {name_of(GroupState::swarm),
     [](const Census& of) { return share_in(GroupState::swarm, of.order()); }},
    {name_of(GroupState::transition),
     [](const Census& of) { return share_in(GroupState::transition, of.order()); }},
}};

}  // namespace

Frame frame_of(const Battle& battle) {
    Frame frame{.title = battle.settings.get("title").text(),
                .step = battle.step,
                .scenery = scenery_of(battle)};
    for (const Side& side : battle.sides) {
        const std::vector<Bug> bugs = living(side);
        SpeciesFrame& species = frame.species.emplace_back();
        species.name = side.name;
        species.color = side.color;
        species.figure = Glyph::marker;
        species.body_length = std::max(1.0, battle.rules.grid / 96.0);  // a cell, while that shows
        species.dead = side.bugs.size() - bugs.size();
        for (const Bug& bug : bugs) {
            species.ids.push_back(bug.id);
            species.speeds.push_back(static_cast<float>(bug.last_speed));
            species.boldness.push_back(boldness_of(bug));
            for (std::size_t axis = 0; axis < 2; ++axis) {
                species.positions.push_back(bug.position[axis]);
                species.headings.push_back(static_cast<float>(bug.heading[axis]));
            }
        }
    }
    return frame;
}

std::vector<MetricInfo> metric_infos_of(const Battle& battle) {
    std::vector<MetricInfo> infos;
    for (const Side& side : battle.sides)
        for (const auto& [name, measure] : measures)
            infos.push_back(standard_metric(side.name, name, true));
    return infos;
}

void measure_battle(const Battle& battle, Device& host, std::vector<double>& values) {
    for (const Side& side : battle.sides) {
        const Census census(battle, side, host);
        for (const auto& [name, measure] : measures)
            values.push_back(measure(census).value_or(NAN));
    }
}

std::optional<double> metric_of(const Battle& battle, Device& host, const std::string& wanted) {
    for (const Side& side : battle.sides)
        for (const auto& [name, measure] : measures)
            if (join_path(side.name, name) == wanted) return measure(Census(battle, side, host));
    throw std::out_of_range("there is no metric " + wanted);
}

}  // namespace throng::bugs1991
