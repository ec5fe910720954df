#include "throng/bugs1991/observe.h"

#include <algorithm>
#include <iterator>

#include "throng/measure/groups.h"
#include "throng/measure/nearest.h"
#include "throng/measure/order.h"
#include "throng/space/sorter.h"

namespace throng::bugs1991 {
namespace {

constexpr std::size_t heading_column = 2;
constexpr std::size_t pace_column = 4;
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
        put(pace_column, bug.pace);
        put(boldness_column, boldness_of(bug));
    }
    Sorter(host).sort(world, world.size[0] / 4, points);
    return points;
}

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
        species.figure = Figure::marker;
        species.body_length = std::max(1.0, battle.rules.grid / 96.0);  // a cell, while that shows
        species.dead = side.bugs.size() - bugs.size();
        for (const Bug& bug : bugs) {
            species.ids.push_back(bug.id);
            species.boldness.push_back(boldness_of(bug));
            for (std::size_t axis = 0; axis < 2; ++axis) {
                species.positions.push_back(bug.position[axis]);
                species.headings.push_back(static_cast<float>(bug.heading[axis]));
            }
        }
    }
    return frame;
}

std::vector<Metric> metrics_of(const Battle& battle, Device& host) {
    const World world = World::of(scenery_of(battle));
    std::vector<Metric> metrics;
    for (const Side& side : battle.sides) {
        const SortedPoints points = points_of(living(side), world, host);
        // Nobody has a heading before the first move.
        const Order order = battle.step == 0
                                ? Order{}
                                : measure_order(host.workers(), world, points, heading_column);
        const Spacing spacing = measure_spacing(host, world, points);
        const std::vector<Metric> own{
            {"alive", points.count()},
            {"dead", static_cast<double>(side.bugs.size() - points.count())},
            {"polarization", order.polarization},
            {"rotation", order.rotation},
            {"nearest_distance", spacing.mean},
            {"median_nearest_distance", spacing.median},
            {"groups", count_groups(host, world, points, battle.rules.grid / 4.0)},
            {"speed", mean_of(host.workers(), points.columns[pace_column])},
            {"heading_x", order.heading[0]},
            {"heading_y", order.heading[1]},
            {"bold_share", mean_of(host.workers(), points.columns[boldness_column])},
            {"breaks", static_cast<double>(side.breaks)}};
        for (const auto& [name, value] : own)
            metrics.push_back({join_path(side.name, name), value});
    }
    return metrics;
}

}  // namespace throng::bugs1991
