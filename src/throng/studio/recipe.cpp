#include "throng/studio/recipe.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "throng/scenario/scenario.h"
#include "throng/scenario/text/overrides.h"
#include "throng/scenario/text/paths.h"
#include "throng/studio/protocol/failure.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t max_assignments = 2000;
constexpr std::size_t max_path_bytes = 1000;

template <class Test>
bool holds(const Value& value, const Test& test) {
    if (!value.is_list() && !value.is_table()) return test(value);
    const Value::List& items = value.is_list() ? value.list() : value.table().values;
    return std::any_of(items.begin(), items.end(),
                       [&](const Value& item) { return holds(item, test); });
}

/// Where a species' value is written: in its own table, or in that of one which it is `like`.
std::string source_of_value(const Settings& settings, std::string path) {
    const auto& given = settings.given().values;
    for (std::set<std::string> seen; seen.insert(path).second;) {
        const std::string species = path.substr(0, path.find('.', path.find('.') + 1));
        std::string whole = path;
        while (settings.find(parent_path(whole)) != nullptr) whole = parent_path(whole);
        const auto like = given.find(species + ".like");
        if (like == given.end() || given.contains(whole) || settings.find(whole) == nullptr) break;
        const std::string lender = "species." + like->second.value.text();
        if (!settings.given().tables.contains(lender + parent_path(whole).substr(species.size())))
            break;
        path.replace(0, species.size(), lender);
    }
    return path;
}

/// A value for every species goes to their template, whose control then stays true and in force.
std::set<std::string> targets_of(const Settings& settings, const std::string& typed) {
    if (!typed.starts_with("*.")) return {typed};
    std::set<std::string> targets;
    for (const std::string& path : resolve_path(settings, typed, page_origin))
        targets.insert(source_of_value(settings, path));
    return targets;
}

Names assign_at(Settings& settings, const std::string& path, const RequestPart& assignment,
                Names& notes) {
    if (const RequestPart toml = assignment["toml"]; !toml.is_null())
        return apply_override(settings, path + "=" + toml.text(), page_origin, notes);
    const RequestPart value = assignment["value"];
    if (!value.is_null() && holds(value.value(), [](const Value& one) { return one.is_none(); }))
        value.expected("a value with no gaps in it");
    return assign(settings, path, value.value(), notes);
}

}  // namespace

Names assign(Settings& settings, const std::string& typed, const Value& value, Names& notes) {
    if (!value.is_none())
        return apply_override(settings, typed + "=" + to_toml(value), page_origin, notes);
    Names paths = resolve_path(settings, typed, page_origin);
    for (const std::string& path : paths) settings.set(path, value, page_origin);
    return paths;
}

Names assign_all(Settings& settings, const RequestPart& assignments, Names& notes) {
    Names paths;
    for (const RequestPart& assignment : assignments.items(max_assignments)) {
        const std::string& typed = assignment["path"].text();
        if (typed.size() > max_path_bytes || typed.find('=') != std::string::npos)
            assignment["path"].expected("a path such as species.fish.count");
        for (const std::string& target : targets_of(settings, typed))
            for (std::string& path : assign_at(settings, target, assignment, notes))
                paths.push_back(std::move(path));
    }
    return paths;
}

std::vector<SetParameter> differences(const Settings& before, const Settings& after) {
    const Entries& old = before.given();
    const Entries& now = after.given();
    std::vector<SetParameter> changes;
    for (const Settings::Table& table : after.tables()) {
        if (!table.section->optional || !now.tables.contains(table.path) ||
            old.tables.contains(table.path))
            continue;
        const auto inside = now.values.lower_bound(table.path + ".");
        if (inside == now.values.end() || !inside->first.starts_with(table.path + "."))
            changes.push_back({table.path, Value::Table{}});
    }
    for (const auto& [path, entry] : old.values)
        if (!now.values.contains(path)) changes.push_back({path, Value()});
    for (const auto& [path, entry] : now.values) {
        const auto was = old.values.find(path);
        if (was == old.values.end() || !(was->second.value == entry.value))
            changes.push_back({path, entry.value});
    }
    return changes;
}

Recipe recipe_of(const std::string& name, const std::string& text, const FileStore& files) {
    std::map<std::string, std::string> included;
    std::string missing;
    const auto load = [&](const std::string& path) {
        try {
            return included[path] = files.bytes_of(path);
        } catch (const MissingFile& error) {
            missing = error.file;
            throw;
        }
    };
    try {
        const Settings original = parse_scenario(text, name, "", load);
        return {name, text, original, original, std::move(included)};
    } catch (const InputError& error) {
        if (!missing.empty()) throw MissingFile(error.what(), missing);
        throw;
    }
}

Recipe read_recipe(const RequestPart& request, const FileStore& files, Names& notes) {
    const std::string& name = request["name"].text();
    if (name.size() > max_path_bytes) request["name"].expected("a file's name");
    Recipe recipe = recipe_of(name, request["text"].text(), files);
    assign_all(recipe.settings, request["sets"], notes);
    return recipe;
}

Value describe_assignment(const SetParameter& assignment) {
    const auto is_rounded_by_json = [](const Value& value) {
        constexpr std::int64_t exact = std::int64_t{1} << 53;
        return value.is_whole() && (value.whole() >= exact || value.whole() <= -exact);
    };
    if (holds(assignment.value, is_rounded_by_json))
        return object({{"path", assignment.path}, {"toml", to_toml(assignment.value)}});
    return object({{"path", assignment.path}, {"value", assignment.value}});
}

Value::Table describe_recipe(const Recipe& recipe) {
    return object(
        {{"name", recipe.name},
         {"text", recipe.text},
         {"sets", list_of(differences(recipe.original, recipe.settings), describe_assignment)}});
}

}  // namespace throng::studio
