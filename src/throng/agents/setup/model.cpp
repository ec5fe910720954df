#include "throng/agents/setup/model.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/agents/bodies/bodies.h"
#include "throng/agents/fire/casualties.h"
#include "throng/agents/scripts/reading.h"
#include "throng/agents/setup/scenery.h"
#include "throng/agents/setup/setup.h"
#include "throng/core/error.h"
#include "throng/core/hash.h"
#include "throng/core/text.h"
#include "throng/simulation/outside_rule.h"

namespace throng {
namespace {

Word unused_stream(const std::string& name, const std::vector<Species>& earlier) {
    for (std::uint64_t hash = hash_text(name);; ++hash) {
        const auto stream = static_cast<Word>(hash & 0xffffffU);
        const auto has_it = [&](const Species& other) { return other.stream == stream; };
        if (std::none_of(earlier.begin(), earlier.end(), has_it)) return stream;
    }
}

void name_columns(int dimensions, Species& species) {
    std::vector<std::string>& names = species.column_names;
    for (const std::string vector : {"", "heading."})
        for (int axis = 0; axis < dimensions; ++axis) names.push_back(vector + "xyz"[axis]);
    names.insert(names.end(), {"id", "speed"});
    for (const StateVariable& variable : species.state.variables) names.push_back(variable.name);
    for (const Variation& variation : species.variations) names.push_back("own." + variation.key());
}

}  // namespace

Model::Model(const Settings& settings, const EnvironmentFiles& files, const RuleCatalog& rules)
    : world(World::of(read_empty_world(settings))),
      columns(world.dimensions),
      seed(static_cast<std::uint64_t>(settings.get("seed").whole())),
      obstacles_hide(settings.get("obstacles.block_sight").flag()),
      ground_hides(settings.get("terrain.block_sight").flag() &&
                   settings.is_set("terrain.heights")),
      meters_per_unit(settings.get("world.meters_per_unit").number()),
      catalog(&rules) {
    const std::vector<std::string> names = settings.names("species");
    if (names.empty())
        settings.refuse("species",
                        "there is none; add a table such as [species.fish] with a count");
    if (names.size() > max_species)
        settings.refuse("species",
                        fmt::format("there are {}; the most is {}", names.size(), max_species));
    settings.check_complete();

    for (const std::string& name : names) {
        Species& added = species.emplace_back(Species{name, unused_stream(name, species)});
        added.presence = static_cast<float>(settings.get(added.path("presence")).number());
    }
    for (std::size_t index = 0; index < species.size(); ++index)
        read_species(settings, files, *this, index);
    declare_casualties(settings, *this);
    declare_bodies(settings, *this);
    compile_scripts(settings, *this);
    die = accumulators.find(Accumulator::die());
    spawn = accumulators.find(Accumulator::spawn());
    if (const Value& steered = settings.get(python_rules_key); !steered.is_none())
        for (const Value& name : steered.list()) python_rules.push_back(name.text());
    read_looks(settings, species);
    plan_fields(settings, *this);
    for (Species& one : species) name_columns(world.dimensions, one);
    plan_grids(settings, *this);
}

void Model::sense(const std::string& column) {
    if (!has_word(sensed, column)) sensed.push_back(column);
}

std::map<Point, std::string> Model::goals() const {
    std::map<Point, std::string> found;
    for (const Species& one : species)
        for (const Rule& rule : one.rules)
            for (const Point& goal : rule.goals) found.emplace(goal, rule.table + ".at");
    return found;
}

std::size_t Model::index_of(const std::string& name) const {
    std::vector<std::string> names;
    for (const Species& one : species) {
        if (one.name == name) return names.size();
        names.push_back(one.name);
    }
    throw InputError(
        fmt::format("there is no species {}; {}", to_toml(name), suggest(name, names)));
}

}  // namespace throng
