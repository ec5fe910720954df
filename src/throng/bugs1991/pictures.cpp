#include "throng/bugs1991/views.h"

#include <cmath>
#include <stdexcept>

#include "throng/simulation/battle_charts.h"
#include "throng/simulation/color.h"

namespace throng::bugs1991 {
namespace {

struct NamedField {
    const char* name;
    const char* title;
    std::size_t source;
    Kernel Battle::* kernel;
};

constexpr std::array<NamedField, 4> fields{{
    {"friend-friend", "White as white senses it", white, &Battle::like},
    {"friend-foe", "White as black senses it", white, &Battle::unlike},
    {"foe-foe", "Black as black senses it", black, &Battle::like},
    {"foe-friend", "Black as white senses it", black, &Battle::unlike},
}};

Chart morale_of(const Battle& battle, std::size_t index) {
    const Side& side = battle.sides[index];
    MoralePlane plane{.title = side.name,
                      .color = side.color,
                      .boldness_after =
                          [&](double friends, double enemies, bool was_bold) {
                              return battle.rules.is_bold_after(friends, enemies, was_bold) ? 1.0
                                                                                            : 0.0;
                          },
                      .kill = battle.rules.kill,
                      .least_extent = std::abs(like_potential(battle.rules.grid, 0))};
    Sources sources;
    find_sources(battle, sources);
    for (const Bug& bug : side.bugs) {
        if (bug.mood == Mood::dead) continue;
        const auto [friends, enemies] = sense(battle, sources, index, bug);
        plane.agents.push_back(
            {std::abs(friends.value), std::abs(enemies.value), bug.mood == Mood::bold});
    }
    return morale_chart(plane);
}

Chart kernels_of(int grid) {
    return kernel_chart(
        "What one agent adds to a field",
        {{"unlike", warm_color(0), [=](double r) { return unlike_potential(grid, r * r); }},
         {"like", cool_color(0), [=](double r) { return like_potential(grid, r * r); }}},
        grid / 2.0);
}

}  // namespace

std::vector<std::string> layer_names() {
    std::vector<std::string> names;
    names.reserve(fields.size());
    for (const NamedField& field : fields) names.emplace_back(field.name);
    return names;
}

Layer layer_of(const Battle& battle, const std::string& name) {
    Sources sources;
    find_sources(battle, sources);
    const double far = battle.rules.grid + 0.5;
    for (const NamedField& field : fields) {
        if (name != field.name) continue;
        return {.title = field.title,
                .raster = (battle.*field.kernel).field(sources[field.source]),
                .low = {-0.5, -0.5, 0},
                .high = {far, far, 0}};
    }
    throw std::out_of_range(name);
}

std::vector<std::string> diagram_names() {
    return {"morale", "kernels"};
}

std::vector<Chart> diagram_of(const Battle& battle, const std::string& name) {
    if (name == "morale") return {morale_of(battle, black), morale_of(battle, white)};
    if (name == "kernels") return {kernels_of(battle.rules.grid)};
    throw std::out_of_range(name);
}

}  // namespace throng::bugs1991
