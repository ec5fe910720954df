// Each edit works on a copy, which replaces the original only once nothing can be refused.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "throng/bugs1991/battle.h"
#include "throng/core/error.h"
#include "throng/core/random.h"
#include "throng/core/text.h"
#include "throng/core/trig.h"
#include "throng/simulation/edit_checks.h"

namespace throng::bugs1991 {
namespace {

Side& side_named(Battle& battle, const std::string& name) {
    for (Side& side : battle.sides)
        if (name == side.name) return side;
    throw InputError(fmt::format("there is no species {}; {}", to_toml(name),
                                 suggest(name, {"black", "white"})));
}

Bug& living_bug(Side& side, std::uint32_t id) {
    for (Bug& bug : side.bugs)
        if (bug.id == id && bug.mood != Mood::dead) return bug;
    throw InputError(fmt::format("no living {} has the id {}", side.name, id));
}

void place(Bug& bug, const Point& at, int grid) {
    const bool is_inside = at[0] >= 0 && at[0] <= grid && at[1] >= 0 && at[1] <= grid;
    if (!is_inside) {
        throw InputError(fmt::format("({}, {}) is outside the world; give coordinates from 0 to {}",
                                     at[0], at[1], grid));
    }
    bug.position = {at[0], at[1]};
}

void turn(Bug& bug, const Point& heading) {
    if (!std::isfinite(heading[0]) || !std::isfinite(heading[1]))
        throw InputError("a heading must be finite");
    // Scaled first, so that no square overflows or vanishes.
    const double scale = std::max(std::abs(heading[0]), std::abs(heading[1]));
    if (scale == 0) return;
    const double x = heading[0] / scale;
    const double y = heading[1] / scale;
    const double length = std::sqrt(x * x + y * y);
    bug.heading = {x / length, y / length};
}

/// Gives each of `ids` its position from `edit`, and its heading if there are any.
template <class Placing>
void arrange(Side& side, const std::vector<std::uint32_t>& ids, const Placing& edit, int grid) {
    if (edit.positions.size() != ids.size() ||
        (!edit.headings.empty() && edit.headings.size() != ids.size())) {
        throw InputError(
            fmt::format("{} positions and {} headings for {} agents; give one each, or no headings",
                        edit.positions.size(), edit.headings.size(), ids.size()));
    }
    for (std::size_t index = 0; index < ids.size(); ++index) {
        Bug& bug = living_bug(side, ids[index]);
        place(bug, edit.positions[index], grid);
        if (!edit.headings.empty()) turn(bug, edit.headings[index]);
    }
}

void check_room(const Side& side, std::size_t added) {
    if (added > most_bugs - side.bugs.size()) {
        throw InputError(
            fmt::format("{} has room for {} more, not {}: a side holds {}, its dead included",
                        side.name, most_bugs - side.bugs.size(), added, most_bugs));
    }
    if (added > UINT32_MAX - side.next_id)
        throw InputError(fmt::format("{} has used up its ids", side.name));
}

void change_side(Side& side, const AddAgents& edit, int grid) {
    check_room(side, edit.positions.size());
    std::vector<std::uint32_t> ids(edit.positions.size());
    for (std::uint32_t& id : ids) {
        id = side.next_id++;
        side.bugs.push_back({id});
    }
    arrange(side, ids, edit, grid);
}

void change_side(Side& side, const MoveAgents& edit, int grid) {
    arrange(side, edit.ids, edit, grid);
}

void change_side(Side& side, const RemoveAgents& edit, int /*grid*/) {
    if (edit.as_dead) throw InputError("in the 1991 model no edit can kill; leave out `dead`");
    for (const std::uint32_t id : edit.ids) living_bug(side, id);
    std::erase_if(side.bugs, [&](const Bug& bug) {
        return std::find(edit.ids.begin(), edit.ids.end(), bug.id) != edit.ids.end();
    });
}

template <class OfOneSide>
void carry_out(Battle& battle, const OfOneSide& edit) {
    Side& side = side_named(battle, edit.species);
    Side changed = side;
    change_side(changed, edit, battle.rules.grid);
    side = std::move(changed);
}

void carry_out(Battle& battle, const ScatterAgents& edit) {
    const Side& side = side_named(battle, edit.species);
    check_room(side, edit.count);
    const Point size{1.0 * battle.rules.grid, 1.0 * battle.rules.grid, 0};
    check_scatter(edit, size, 2);
    const auto [low, high] = edit.region.value_or(Region{.high = size});
    const RandomKey random_key{static_cast<std::uint64_t>(battle.settings.get("seed").whole()),
                               static_cast<Word>(battle.step),
                               static_cast<Word>(&side - battle.sides.data())};
    AddAgents added{edit.species};
    for (Word index = 0; index < edit.count; ++index) {
        const auto random = draw_words(random_key, Purpose::start_position, side.next_id + index);
        Point& point = added.positions.emplace_back();
        for (std::size_t axis = 0; axis < 2; ++axis)
            point[axis] = low[axis] + fraction_of(random[axis]) * (high[axis] - low[axis]);
    }
    if (edit.heading) {
        const CosSin way = cos_sin(*edit.heading / 360);
        added.headings.assign(edit.count, {way.cos, way.sin, 0});
    }
    carry_out(battle, added);
}

void carry_out(Battle& /*battle*/, const DriveAgents& /*edit*/) {
    throw InputError("in the 1991 model no side can be driven from outside");
}

void carry_out(Battle& battle, const SetParameters& edit) {
    Settings settings = edited(battle.settings, edit, battle.step).settings;
    battle.rules = Rules(settings);
    battle.settings = std::move(settings);
}

void carry_out(Battle& battle, const SetParameter& edit) {
    carry_out(battle, SetParameters{{edit}});
}

}  // namespace

void apply_edit(Battle& battle, const Edit& edit) {
    check_step(edit, battle.step);
    std::visit([&](const auto& change) { carry_out(battle, change); }, edit.change);
}

void check_change(const Battle& battle, const Change& change) {
    Battle trial = battle;
    for (Side& side : trial.sides) side.bugs.clear();
    if (const auto* move = std::get_if<MoveAgents>(&change)) {
        side_named(trial, move->species);
    } else if (const auto* removal = std::get_if<RemoveAgents>(&change)) {
        side_named(trial, removal->species);
    } else {
        apply_edit(trial, {trial.step, change});
    }
}

}  // namespace throng::bugs1991
