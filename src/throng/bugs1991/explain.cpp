#include "throng/bugs1991/views.h"

#include <cmath>

namespace throng::bugs1991 {
namespace {

Point point_of(const std::array<double, 2>& pair) {
    return {pair[0], pair[1], 0};
}

Explanation explain_living(const Battle& battle, std::size_t side, const Bug& bug) {
    Sources sources;
    find_sources(battle, sources);
    const Senses senses = sense(battle, sources, side, bug);
    const double friends = std::abs(senses.friends.value);
    const double enemies = std::abs(senses.enemies.value);
    const bool was_bold = bug.mood == Mood::bold;

    Explanation told{.position = point_of(bug.position), .heading = point_of(bug.heading)};
    told.facts = {{"speed", bug.last_speed, "cells a step"},
                  {"friends sensed", friends},
                  {"enemies sensed", enemies},
                  {"boldness", was_bold ? 1.0 : 0.0}};
    told.morale = {"morale", std::vector<std::optional<Point>>(battle.sides.size())};
    told.morale->points[side] = Point{friends, enemies, 0};
    if (battle.rules.kills(friends, enemies)) {
        told.facts.push_back({"dies in the next step", 1, "flag"});
        return told;
    }

    const bool is_bold = battle.rules.is_bold_after(friends, enemies, was_bold);
    const Pulls pulls = pulls_on(battle.rules, senses, is_bold);
    told.facts.push_back({"next boldness", is_bold ? 1.0 : 0.0});
    told.pulls = {{"friends", point_of(pulls.friends)}, {"enemies", point_of(pulls.enemies)}};
    told.wish = {pulls.friends[0] + pulls.enemies[0], pulls.friends[1] + pulls.enemies[1], 0};
    return told;
}

}  // namespace

std::optional<Explanation> explain_bug(const Battle& battle, const std::string& species,
                                       std::uint32_t id) {
    for (const std::size_t side : {black, white}) {
        if (species != battle.sides[side].name) continue;
        for (const Bug& bug : battle.sides[side].bugs)
            if (bug.id == id && bug.mood != Mood::dead) return explain_living(battle, side, bug);
    }
    return std::nullopt;
}

}  // namespace throng::bugs1991
