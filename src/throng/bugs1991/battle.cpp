#include "throng/bugs1991/battle.h"

#include <cmath>

namespace throng::bugs1991 {
namespace {

int rounded(double coordinate) {
    return static_cast<int>(std::lround(coordinate));
}

void move(const Rules& rules, const Senses& senses, Bug& bug) {
    const Pulls pulls = pulls_on(rules, senses, bug.mood == Mood::bold);
    const double period = rules.short_wrap ? rules.grid - 1 : rules.grid;
    std::array<double, 2> stride{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const double first = pulls.friends[axis];
        const double second = pulls.enemies[axis];
        stride[axis] = first + second;
        double& coordinate = bug.position[axis];
        coordinate = coordinate + first + second;
        if (coordinate > period) coordinate -= period;
        if (coordinate < 0) coordinate += period;
    }
    bug.last_speed = std::sqrt(stride[0] * stride[0] + stride[1] * stride[1]);
    bug.heading = {stride[0] / bug.last_speed, stride[1] / bug.last_speed};
}

void act(const Rules& rules, const Senses& senses, Side& side, Bug& bug) {
    const double friends = std::abs(senses.friends.value);
    const double enemies = std::abs(senses.enemies.value);
    if (rules.kills(friends, enemies)) {
        bug.mood = Mood::dead;
        return;
    }
    const bool was_bold = bug.mood == Mood::bold;
    bug.mood = rules.is_bold_after(friends, enemies, was_bold) ? Mood::bold : Mood::timid;
    if (was_bold && bug.mood == Mood::timid) ++side.breaks;
    move(rules, senses, bug);
}

}  // namespace

Battle::Battle(const Settings& given)
    : settings(given),
      rules(given),
      like(rules.grid, like_potential),
      unlike(rules.grid, unlike_potential) {}

Battle start_battle(const Settings& settings) {
    Battle battle(settings);
    const auto count = static_cast<std::size_t>(settings.get("bugs.count").whole());
    const double grid = battle.rules.grid;
    std::int64_t seed = settings.get("bugs.generator_seed").whole();
    const auto draw = [&](int multiplier) {
        seed = seed * multiplier % 1024 + 31;
        return grid * static_cast<double>(seed) / 3240;
    };
    for (const std::size_t index : {white, black}) {
        Side& side = battle.sides[index];
        const double corner = index == white ? grid / 2 : 0;
        // A full side is drawn whatever the count, so black's places do not depend on it.
        for (std::size_t drawn = 0; drawn < most_bugs; ++drawn) {
            const double x = draw(157) + corner;
            const double y = draw(97) + corner;
            if (drawn < count) side.bugs.push_back({side.next_id++, {x, y}});
        }
    }
    return battle;
}

void find_sources(const Battle& battle, Sources& sources) {
    const Rules& rules = battle.rules;
    for (const std::size_t side : {black, white}) {
        sources[side].clear();
        for (const Bug& bug : battle.sides[side].bugs) {
            if (bug.mood == Mood::dead && !rules.dead_still_count) continue;
            sources[side].push_back(
                {rounded(bug.position[0]) % rules.grid, rounded(bug.position[1]) % rules.grid});
        }
    }
}

Senses sense(const Battle& battle, const Sources& sources, std::size_t side, const Bug& bug) {
    const int grid = battle.rules.grid;
    const int modulus = battle.rules.shifted_read ? grid - 1 : grid;
    const Cell cell{(grid + rounded(bug.position[0])) % modulus,
                    (grid + rounded(bug.position[1])) % modulus};
    return {battle.like.read(sources[side], cell), battle.unlike.read(sources[1 - side], cell)};
}

Pulls pulls_on(const Rules& rules, const Senses& senses, bool is_bold) {
    const double to_friends = is_bold ? 0.25 : 0.5;
    const double to_enemies = is_bold ? 1.0 : -0.1;
    Pulls pulls;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const bool is_reversed = axis == 1 && rules.reversed_y;
        pulls.friends[axis] = senses.friends.rises[axis] ? to_friends : -to_friends;
        pulls.enemies[axis] = senses.enemies.rises[axis] != is_reversed ? to_enemies : -to_enemies;
    }
    return pulls;
}

void take_step(Battle& battle, Sources& sources) {
    find_sources(battle, sources);
    for (const std::size_t index : {black, white}) {
        Side& side = battle.sides[index];
        for (Bug& bug : side.bugs)
            if (bug.mood != Mood::dead)
                act(battle.rules, sense(battle, sources, index, bug), side, bug);
    }
    ++battle.step;
}

}  // namespace throng::bugs1991
