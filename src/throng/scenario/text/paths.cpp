#include "throng/scenario/text/paths.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/params/common_schemas.h"
#include "throng/params/schema_tree.h"
#include "throng/params/scripted_rules.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;

std::string underscored(std::string word) {
    std::replace(word.begin(), word.end(), '-', '_');
    return word;
}

/// The typed path without the quotes and spaces that TOML allows around its parts.
std::string plain_path(std::string_view typed) {
    std::string path;
    for (std::string part : split(typed, '.')) {
        part.erase(0, part.find_first_not_of(" \t\"'"));
        part.erase(part.find_last_not_of(" \t\"'") + 1);
        path += part + '.';
    }
    return path.substr(0, path.size() - 1);
}

/// Whether the schema has a user's name, and no word of its own, after `table`.
bool name_follows(const Schema& schema, const std::string& table) {
    if (table == "sets") return true;
    const Names parts = split(table, '.');
    const auto fits = [](const std::string& part, const std::string& pattern) {
        return pattern == "*" || pattern == part;
    };
    for (const Section& section : schema) {
        const Names pattern = split(section.pattern, '.');
        if (pattern.size() > parts.size() && pattern[parts.size()] == "*" &&
            std::equal(parts.begin(), parts.end(), pattern.begin(), fits))
            return true;
    }
    return false;
}

/// A full path as the schema and the scenario spell it. A user's name may really hold a '-'.
std::string respelled(const Settings& settings, const std::string& path) {
    std::string result;
    for (std::string part : split(path, '.')) {
        if (!name_follows(settings.schema(), result)) {
            part = underscored(part);
        } else if (!settings.has_table(join_path(result, part))) {
            for (const std::string& name : settings.names(result))
                if (underscored(name) == underscored(part)) part = name;
        }
        result = join_path(result, part);
    }
    return result;
}

/// Whether the path starts as a full path does. If the rest is wrong, Settings says how.
bool starts_at_top(const Schema& schema, const std::string& path) {
    const std::string first = path.substr(0, path.find('.'));
    for (const Section& section : schema)
        if (section.pattern == first || section.pattern.starts_with(first + ".")) return true;
    return false;
}

void add_parameters(const std::string& table, const std::vector<Parameter>& parameters,
                    Names& paths) {
    for (const Parameter& parameter : parameters) {
        paths.push_back(join_path(table, parameter.name));
        add_parameters(join_path(table, parameter.name), parameter.parts, paths);
    }
}

/// Every table that exists, and every parameter of those. `[studio]` and the declarations of
/// rules take full paths only.
Names existing_paths(const Settings& settings) {
    Names paths;
    for (const Settings::Table& table : settings.tables()) {
        if (is_aside_from_run(table.path) || declares_rule(table.path)) continue;
        if (!table.path.empty()) paths.push_back(table.path);
        for (const Settings::Key& key : table.keys) {
            if (key.parameter->kind == Kind::any) continue;  // it ends as another path does
            paths.push_back(key.path);
            add_parameters(key.path, key.parameter->parts, paths);
        }
    }
    return paths;
}

Names ending_in(const Names& paths, const std::string& ending) {
    Names exact;
    Names alike;
    for (const std::string& path : paths) {
        if (("." + path).ends_with("." + ending)) exact.push_back(path);
        if (underscored("." + path).ends_with(underscored("." + ending))) alike.push_back(path);
    }
    return exact.empty() ? alike : exact;
}

/// Where the schema has a key or a table of this name, as paths with NAME for a user's name.
Names declared_as(const Schema& schema, const std::string& ending) {
    Names paths;
    for (const Section& section : schema) {
        if (is_aside_from_run(section.pattern)) continue;
        std::string table;
        for (const std::string& part : split(section.pattern, '.'))
            table = join_path(table, part == "*" ? "NAME" : part);
        paths.push_back(table);
        add_parameters(table, section.parameters, paths);
    }
    return ending_in(paths, ending);
}

std::string advice_for_unknown(const Settings& settings, const std::string& path) {
    Names declared = declared_as(settings.schema(), path);
    if (settings.has_table("species." + path.substr(0, path.find('.'))) &&
        settings.find("species." + path) != nullptr)
        declared = {"species." + path};
    if (!declared.empty()) {
        return fmt::format("the scenario has no table with this key; a full path adds one: {}",
                           join_words(declared, "or"));
    }
    const Names paths = existing_paths(settings);
    const std::size_t depth = split(path, '.').size();
    Names endings;
    for (const std::string& candidate : paths) {
        const Names parts = split(candidate, '.');
        std::string ending;
        for (std::size_t i = parts.size() - std::min(depth, parts.size()); i < parts.size(); ++i)
            ending = join_path(ending, parts[i]);
        endings.push_back(ending);
    }
    // "fish.sensory_range" has the right key, and leaves out a part.
    Names near = ending_in(paths, path.substr(path.rfind('.') + 1));
    if (const std::string nearest = nearest_word(path, endings); near.empty() && !nearest.empty())
        near = {nearest};
    if (near.empty()) return "unknown key; `throng params` lists them all";
    for (std::string& word : near) word = fmt::format("'{}'", word);
    return fmt::format("unknown key; did you mean {}?", join_words(near, "or"));
}

Names for_every_species(const Settings& settings, const std::string& rest) {
    Names paths;
    for (const std::string& name : settings.names("species"))
        paths.push_back(respelled(settings, fmt::format("species.{}.{}", name, rest)));
    if (paths.empty()) throw InputError("* stands for every species, and the scenario has none");
    return paths;
}

[[noreturn]] void refuse_ambiguous(const Names& matches) {
    throw InputError(fmt::format("ambiguous; it could be {}", join_words(matches, "or")));
}

/// Without those that give way, unless none would be left.
Names preferred(const Settings& settings, Names matches) {
    const auto gives_way = [&](const std::string& path) {
        const Parameter* parameter = settings.find(path);
        return parameter && parameter->gives_way && settings.get(path) == parameter->default_value;
    };
    if (!std::all_of(matches.begin(), matches.end(), gives_way)) std::erase_if(matches, gives_way);
    return matches;
}

/// `full`, which is "species.NAME.REST", if it exists; else that species' one path that ends in
/// REST.
std::optional<std::string> within_species(const Settings& settings, Names existing,
                                          const std::string& full) {
    const std::string species = full.substr(0, full.find('.', full.find('.') + 1) + 1);
    std::erase_if(existing, [&](const std::string& path) { return !path.starts_with(species); });
    const Names matches = preferred(settings, ending_in(existing, full.substr(species.size())));
    if (has_word(matches, full)) return full;
    if (matches.size() > 1) refuse_ambiguous(matches);
    return matches.empty() ? std::nullopt : std::optional(matches.front());
}

Names resolve(const Settings& settings, const std::string& path);

/// The full path for "EVENT.set.REST" and the like. If the event spells REST in another way, that
/// stays.
std::optional<std::string> within_assignments(const Settings& settings, const std::string& path) {
    const std::size_t set = ("." + path).find(".set.");
    if (set == std::string::npos) return std::nullopt;
    const std::string rest = path.substr(set + 4);
    std::string event = path.substr(0, std::max<std::size_t>(set, 1) - 1);
    if (!event.starts_with("events.")) event = "events." + event;
    event = respelled(settings, event);
    if (parent_path(event) != "events" ||
        (!path.starts_with("events.") && !settings.has_table(event)))
        return std::nullopt;

    const auto meaning = [&](const std::string& key) {
        try {
            return resolve(settings, plain_path(key));
        } catch (const InputError&) {
            return Names{key};  // refused when the event is checked
        }
    };
    const Names meant = meaning(rest);
    for (const std::string& key : settings.names(event + ".set"))
        if (key == rest || (key.find("set.") == std::string::npos && meaning(key) == meant))
            return join_path(event + ".set", key);
    return join_path(event + ".set", rest);
}

Names resolve(const Settings& settings, const std::string& path) {
    if (("." + path + ".").find("..") != std::string::npos)
        throw InputError("expected a path such as species.fish.count");
    if (const auto assignment = within_assignments(settings, path)) return {*assignment};
    if (path.starts_with("species.*.")) return for_every_species(settings, path.substr(10));

    // Events come last: "count" is a species' count, even if an event adds a count of agents.
    const auto paths_beside_events = [&] { return existing_paths(settings.without_events()); };
    if (path.starts_with("*.")) {
        const Names existing = paths_beside_events();
        Names paths;
        for (const std::string& full : for_every_species(settings, path.substr(2)))
            if (const auto found = within_species(settings, existing, full))
                paths.push_back(*found);
        if (paths.empty()) throw InputError(advice_for_unknown(settings, path.substr(2)));
        return paths;
    }
    if (path.find('*') != std::string::npos)
        throw InputError("* stands for every species, as in species.*.speed or *.speed");

    const std::string full = respelled(settings, path);
    if (settings.find(full) || settings.has_table(full)) return {full};
    if (settings.is_set("vars." + underscored(path))) return {"vars." + underscored(path)};
    Names matches = ending_in(paths_beside_events(), path);
    if (matches.empty()) matches = ending_in(existing_paths(settings), path);
    matches = preferred(settings, std::move(matches));
    if (matches.size() == 1) return matches;
    if (matches.size() > 1) refuse_ambiguous(matches);
    if (starts_at_top(settings.schema(), full)) return {full};
    throw InputError(advice_for_unknown(settings, path));
}

const Parameter& live_parameter(const Settings& settings, const std::string& path) {
    const Parameter* parameter = settings.find(path);
    if (const Parameter* whole = settings.find(parent_path(path)); !parameter && whole) {
        Names parts;
        for (const Parameter& part : whole->parts) parts.push_back(part.name);
        if (!parts.empty())
            throw InputError(fmt::format("unknown key '{}'; {}", last_key(path),
                                         suggest(last_key(path), parts)));
    }
    if (!parameter) parameter = &declared_parameter(settings.schema(), path);
    const Names words = split(path, '.');
    if (words[0] == "species" && !settings.has_table("species." + words[1])) {
        throw InputError(fmt::format("there is no species {}; {}", to_toml(words[1]),
                                     suggest(words[1], settings.names("species"))));
    }
    if (words[0] == "vars" && !settings.is_set(path)) {
        const std::string nearest = nearest_word(words[1], settings.names("vars"));
        throw InputError(fmt::format("there is no variable '{}'; {}", words[1],
                                     nearest.empty() ? "give it a number in [vars]"
                                                     : fmt::format("did you mean '{}'?", nearest)));
    }
    if (!parameter->live) throw InputError(path + " is fixed once a run has started");
    return *parameter;
}

}  // namespace

std::vector<std::string> full_paths(const Settings& settings, std::string_view typed) {
    return resolve(settings, plain_path(typed));
}

std::vector<std::string> resolve_path(const Settings& settings, std::string_view typed,
                                      const std::string& origin) {
    try {
        return full_paths(settings, typed);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}: {}", origin, typed, error.what()));
    }
}

std::vector<SetParameter> live_assignments(const Settings& settings, const std::string& typed,
                                           const Value& value) {
    std::vector<SetParameter> found;
    for (const std::string& path : resolve(settings, plain_path(typed))) {
        if (value.is_table() && !settings.find(path)) {
            check_table(settings.schema(), path);
            const auto& [keys, values] = value.table();
            for (std::size_t i = 0; i < keys.size(); ++i)
                for (SetParameter& one :
                     live_assignments(settings, join_path(path, keys[i]), values[i]))
                    found.push_back(std::move(one));
            continue;
        }
        const Parameter& parameter = live_parameter(settings, path);
        if (!value.is_none()) checked(parameter, value);
        found.push_back({path, value});
    }
    return found;
}

}  // namespace throng
