#include "throng/agents/scripts/context.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/agents/setup/setup.h"
#include "throng/core/hash.h"
#include "throng/core/text.h"

namespace throng {
namespace {

using script::Declared;

std::uint64_t species_bits(const std::vector<std::size_t>& members) {
    std::uint64_t bits = 0;
    for (const std::size_t member : members) bits |= std::uint64_t{1} << member;
    return bits;
}

std::uint64_t species_bits(const Settings& settings, const std::string& path,
                           const script::Context& context) {
    std::uint64_t bits = 0;
    for (const Value& name : settings.get(path).list()) {
        const auto group = context.groups.find(name.text());
        if (group == context.groups.end())
            settings.refuse(path,
                            fmt::format("there is no species {}; give the list", to_toml(name)));
        bits |= group->second;
    }
    return bits;
}

float as_float(double number) {
    return static_cast<float>(std::clamp(number, -3e38, 3e38));
}

/// Declares the parameters of one species under their paths within it.
struct OwnParameters {
    Declared::Number end_at(const std::string& path) const {
        const std::string key = path.substr(species.path("").size());
        for (const Variation& variation : species.variations)
            if (variation.key() == key) return {0, "own." + key};
        return {as_float(settings.get(path).number())};
    }

    Declared number(const std::string& path, const Parameter& parameter) const {
        const Value& value = settings.get(path);
        if (value.is_none()) return {.word = path + " has no value; give it one in the scenario"};
        if (value.is_text()) return {.word = path + " is no number here"};
        const Range& range = parameter.range;
        Declared declared{.low = as_float(range.low), .high = as_float(range.high)};
        if (range.above) declared.low = std::nextafter(declared.low, declared.high);
        if (has_moods(parameter, value)) {
            declared.ends = {end_at(path + ".bold"), end_at(path + ".timid")};
        } else {
            declared.ends = {end_at(path)};
        }
        declared.is_settable =
            has_word(species.scripted_paths, path) && !declared.ends[0].column.empty();
        return declared;
    }

    void add(const std::string& path, const Parameter& parameter) {
        const std::string key = path.substr(species.path("").size());
        const Value& value = settings.get(path);
        const std::vector<Parameter>& parts = parameter.parts;
        if (!parts.empty() && parts[0].form.empty() && parts[0].name != "bold") {
            for (const Parameter& part : parts) add(join_path(path, part.name), part);
        } else if (parameter.kind == Kind::number || parameter.kind == Kind::count) {
            context.own[key] = number(path, parameter);
        } else if (value.is_flag()) {
            context.own[key] = Declared::of(value.flag() ? 1 : 0);
        } else if (parameter.kind == Kind::choice && value.is_text()) {
            context.own[key] = {
                .kind = Declared::Kind::word, .word = value.text(), .choices = parameter.choices};
        } else if (parameter.kind == Kind::species && value.is_list()) {
            context.own[key] = {.kind = Declared::Kind::species,
                                .species = species_bits(settings, path, context)};
        }
    }

    const Settings& settings;
    const Species& species;
    script::Context& context;
};

}  // namespace

script::Context world_context(const Settings& settings, const Model& model) {
    const World& world = model.world;
    script::Context context{
        .dimensions = world.dimensions, .wraps = world.wraps, .unit = world.float_unit};
    for (int axis = 0; axis < 3; ++axis) context.size[axis] = static_cast<float>(world.size[axis]);
    for (const Species& species : model.species) {
        context.groups[species.name] = std::uint64_t{1} << context.species.size();
        context.species.push_back({species.name, {}, species.morale.has_value()});
        for (const StateVariable& variable : species.state.variables)
            if (variable.is_open) context.species.back().state.push_back(variable.name);
    }
    for (const std::string& set : settings.names("sets"))
        context.groups[set] = species_bits(settings, "sets." + set, context);

    // A later one takes the name of an earlier.
    context.names["step"] = {.kind = Declared::Kind::input, .index = step_input};
    context.names["dt"] = Declared::of(as_float(settings.get("world.seconds_per_step").number()));
    for (const std::string& name : settings.names("vars"))
        context.names[name] = Declared::of(as_float(settings.get("vars." + name).number()));
    for (const Patch& patch : model.patches) {
        context.names[patch.name] = {.kind = Declared::Kind::patch,
                                     .index = static_cast<Word>(context.patches.size())};
        context.patches.push_back({patch.name, patch.cells});
    }
    return context;
}

script::Context species_context(const Settings& settings, const Model& model, std::size_t index,
                                script::Context context) {
    const Species& species = model.species[index];
    context.own_species = index;
    context.moves_freely = species.motion.is_free != 0;
    context.groups.emplace("friends", species_bits(species.friends));
    context.groups.emplace("enemies", species_bits(species.enemies));
    OwnParameters parameters{settings, species, context};
    for (const Settings::Table& table : settings.tables()) {
        if (!(table.path + ".").starts_with(species.path("")) ||
            table.path == species.path("state"))
            continue;
        for (const Settings::Key& key : table.keys) parameters.add(key.path, *key.parameter);
    }
    float& fastest = context.own.at("speed").high;
    if (!context.moves_freely)
        fastest = std::min(fastest, longest_move(settings, model.world, species));
    if (species.morale)
        context.own["boldness"] = {
            .ends = {{0, "boldness"}}, .is_settable = true, .low = 0, .high = 1};
    for (const StateVariable& variable : species.state.variables)
        if (variable.is_open)
            context.own[variable.name] = {.ends = {{0, variable.name}},
                                          .is_settable = true,
                                          .low = as_float(variable.range.low)};
    return context;
}

script::Context rule_context(const std::string& rule, script::Context context) {
    context.key = static_cast<Word>(hash_text(rule));
    for (const auto& [path, declared] : context.own)
        if (parent_path(path) == rule) context.names[last_key(path)] = declared;
    return context;
}

script::Context cell_context(const Patch& patch, bool has_patches, script::Context context) {
    context.key = static_cast<Word>(mix(hash_text(patch.name), has_patches ? 1 : 0));
    for (const std::string axis : {"x", "y"})
        context.names.emplace(axis, Declared::in("cell." + axis));
    for (const script::Context::Patch& other : context.patches) {
        context.names[other.name] =
            has_patches
                ? Declared::in(other.name + ".here")
                : Declared{.word = "a start is a formula of x, y and vars, and of no patch"};
    }
    return context;
}

script::Context metric_context(const Settings& settings, const Script& metric,
                               script::Context context) {
    context.has_everyone = true;
    std::vector<std::string> bound;
    std::vector<std::string> names;
    script::for_each_node(*metric.syntax, [&](const script::Node& node) {
        if (node.kind == script::Node::Kind::generator || node.kind == script::Node::Kind::lambda)
            bound.push_back(node.text);
        const std::string name = script::dotted_name(node);
        const std::string whose = name.substr(0, name.find('.'));
        // Of "fish.alarm.sum", "fish.alarm" is a metric too.
        const bool is_of_patch = settings.has_table("patches." + whose) &&
                                 (name == whose + ".mean" || name == whose + ".sum");
        if (!has_word(bound, whose) &&
            (is_of_patch || (context.groups.contains(whose) && name != whose)))
            names.push_back(name);
    });
    for (const std::string& name : settings.names("metrics")) names.push_back(name);
    Word input = step_input;
    for (const std::string& name : names)
        if (!context.names.contains(name) || name.find('.') == std::string::npos)
            context.names[name] = {.kind = Declared::Kind::input, .index = ++input};
    return context;
}

}  // namespace throng
