#include "throng/agents/model.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/agents/grid_plan.h"
#include "throng/agents/scenery.h"
#include "throng/agents/schema.h"
#include "throng/core/error.h"
#include "throng/core/hash.h"
#include "throng/core/text.h"
#include "throng/model/color.h"

namespace throng {
namespace {

/// Positions have 31 or 32 bits, which leaves a length of a 10^7th of the world over 200 counts.
void check_resolvable(const Settings& settings, const std::string& path, const World& world) {
    const double length = settings.get(path).number();
    if (length == 0 || length * 1e7 >= world.longest_side()) return;
    settings.refuse(path,
                    fmt::format("{} is too small for a world of {}; give at least {} (a 10^7th "
                                "of it), or a smaller world",
                                length, world.longest_side(), world.longest_side() / 1e7));
}

Motion read_motion(const Settings& settings, const Species& species, const World& world) {
    const std::string path = species.path("speed");
    check_resolvable(settings, path, world);
    const double speed = settings.get(path).number();
    // The margin keeps a rounded move below half the counts too.
    if (speed * (1 + 1e-6) >= world.shortest_side() / 2) {
        settings.refuse(path,
                        fmt::format("a move of {} must be shorter than half the world, which is {}",
                                    speed, world.shortest_side() / 2));
    }
    return read_fields(motion_fields(), settings, "species." + species.name);
}

Rule read_rule(const Settings& settings, const Model& model, std::size_t own, const RuleType& type,
               const std::string& table) {
    Rule rule{type.bind(settings, table)};
    for (const Parameter& parameter : type.section.parameters) {
        const std::string path = join_path(table, parameter.name);
        if (parameter.name == "range" || parameter.name == "sensory_range")
            check_resolvable(settings, path, model.world);
        if (parameter.kind != Kind::species) continue;
        if (!settings.is_set(path)) {
            rule.whom = {own};
            continue;
        }
        for (const Value& name : settings.get(path).list())
            rule.whom.push_back(model.index_of(name.text()));
    }
    std::sort(rule.whom.begin(), rule.whom.end());
    rule.whom.erase(std::unique(rule.whom.begin(), rule.whom.end()), rule.whom.end());
    if (rule.senses)
        rule.least_cosine = static_cast<float>(cos_sin(rule.senses->field_of_view / 720.0).cos);
    return rule;
}

void read_rules(const Settings& settings, Model& model, std::size_t index) {
    Species& species = model.species[index];
    for (const RuleType& type : rule_catalog()) {
        const std::string table = species.path(split(type.section.pattern, '.').back());
        if (!settings.has_table(table)) continue;
        Rule rule = read_rule(settings, model, index, type, table);
        if (rule.senses) {
            if (!species.group_distance) species.group_distance = rule.senses->range;
            if (rule.whom.empty()) continue;
            model.has_deaths = model.has_deaths || rule.senses->catch_range > 0;
        }
        species.rules.push_back(std::move(rule));
    }
    const Value& distance = settings.get(species.path("group_distance"));
    if (!distance.is_none()) species.group_distance = distance.number();
}

void read_looks(const Settings& settings, std::vector<Species>& all) {
    std::size_t hunters = 0;
    std::size_t others = 0;
    for (Species& species : all) {
        const bool hunts = settings.has_table(species.path("chase"));
        species.color = hunts ? warm_color(hunters++) : cool_color(others++);
        species.body_length = hunts ? 5 : 1.6;
        if (const Value& length = settings.get(species.path("body_length")); !length.is_none())
            species.body_length = length.number();
        try {
            if (const Value& color = settings.get(species.path("color")); !color.is_none())
                species.color = parse_color(color.text());
        } catch (const InputError& error) {
            settings.refuse(species.path("color"), error.what());
        }
    }
}

Word unused_stream(const std::string& name, const std::vector<Species>& earlier) {
    for (std::uint64_t hash = hash_text(name);; ++hash) {
        const auto stream = static_cast<Word>(hash & 0xffffffU);
        const auto has_it = [&](const Species& other) { return other.stream == stream; };
        if (std::none_of(earlier.begin(), earlier.end(), has_it)) return stream;
    }
}

}  // namespace

Model::Model(const Settings& settings)
    : world(World::of(read_empty_world(settings))),
      columns(world.dimensions),
      seed(static_cast<std::uint64_t>(settings.get("seed").whole())),
      blocks_sight(settings.get("obstacles.block_sight").flag()) {
    const std::vector<std::string> names = settings.names("species");
    if (names.empty())
        settings.refuse("species",
                        "there is none; add a table such as [species.fish] with a count");
    if (names.size() > max_species)
        settings.refuse("species",
                        fmt::format("there are {}; the most is {}", names.size(), max_species));
    settings.check_complete();

    for (const std::string& name : names) species.push_back({name, unused_stream(name, species)});
    for (std::size_t index = 0; index < species.size(); ++index) {
        species[index].motion = read_motion(settings, species[index], world);
        read_rules(settings, *this, index);
    }
    read_looks(settings, species);
    plan_grids(*this);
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
