#include "throng/studio/views/script_names.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "throng/script/compile.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

using NameSet = std::set<std::string>;

/// What the scripts of one table know of their own agent.
struct ScriptOwner {
    NameSet state;
    NameSet own_parameters;
};

void add_all(NameSet& names, const std::vector<std::string>& more) {
    names.insert(more.begin(), more.end());
}

bool can_be_read(const Parameter& parameter) {
    const Kind kind = parameter.kind;
    return parameter.name != "*" &&
           (kind == Kind::number || kind == Kind::count || kind == Kind::flag ||
            kind == Kind::choice || kind == Kind::species);
}

/// Whether the `fire` of the species at `table` is aimed at `target`.
bool shoots_at(const Settings& settings, const std::string& table, const std::string& target) {
    const auto lists = [&](const std::string& key, const std::string& name) {
        const Value::List& names = settings.get(join_path(table, key)).list();
        return std::find(names.begin(), names.end(), Value(name)) != names.end();
    };
    if (!settings.has_table(table + ".fire")) return false;
    return lists("fire.at", target) || (lists("fire.at", "enemies") && lists("enemies", target)) ||
           (lists("fire.at", "friends") && (lists("friends", target) || last_key(table) == target));
}

/// The states that fire and losses give a species.
std::vector<std::string> battle_states(const Settings& settings, const std::string& name) {
    const auto is_set = [&](const char* key) {
        return settings.is_set(join_path("species." + name, key));
    };
    bool can_be_shot = is_set("hits_to_kill") || is_set("morale.suppression");
    for (const std::string& other : settings.names("species"))
        can_be_shot = can_be_shot || shoots_at(settings, "species." + other, name);
    std::vector<std::string> states;
    if (can_be_shot) states = {"wounds", "suppression"};
    if (is_set("fire.ammunition")) states.emplace_back("ammunition");
    if (is_set("morale.losses") ||
        (can_be_shot && settings.has_table("species." + name + ".morale")))
        states.emplace_back("losses");
    return states;
}

/// By table. A rule gets all that the species have that take it up.
std::map<std::string, ScriptOwner> script_owners(const Settings& settings) {
    std::map<std::string, ScriptOwner> owners;
    const std::vector<Settings::Table> tables = settings.tables();
    const std::vector<std::string> rules = settings.names("rules");
    for (const std::string& rule : rules)
        add_all(owners["rules." + rule].state, settings.names("rules." + rule + ".state"));
    for (const std::string& name : settings.used().tables_in("species")) {
        const std::string species = "species." + name;
        ScriptOwner& own = owners[species];
        add_all(own.state, settings.names(species + ".state"));
        add_all(own.state, battle_states(settings, name));
        for (const Settings::Table& table : tables)
            for (const auto& [path, parameter] : table.keys)
                if (path.starts_with(species + ".") && can_be_read(*parameter))
                    own.own_parameters.insert(path.substr(species.size() + 1));
        for (const std::string& rule : rules)
            if (settings.has_table(join_path(species, rule)))
                add_all(own.state, settings.names("rules." + rule + ".state"));
        for (const std::string& rule : rules) {
            if (!settings.has_table(join_path(species, rule))) continue;
            ScriptOwner& of_rule = owners["rules." + rule];
            of_rule.state.insert(own.state.begin(), own.state.end());
            of_rule.own_parameters.insert(own.own_parameters.begin(), own.own_parameters.end());
        }
    }
    return owners;
}

std::vector<std::string> script_paths(const Schema& schema) {
    std::vector<std::string> paths;
    for (const Section& section : schema)
        for (const Parameter& parameter : section.parameters)
            if (parameter.holds_script || is_curve(parameter))
                paths.push_back(join_path(section.pattern, parameter.name));
    return paths;
}

}  // namespace

Value describe_script_names(const Settings& settings) {
    const script::Vocabulary& built_in = script::vocabulary();
    NameSet variables{"dt", "pi", "step"};
    add_all(variables, settings.names("vars"));
    NameSet groups{"enemies", "friends"};
    add_all(groups, settings.names("species"));
    add_all(groups, settings.names("sets"));
    const auto describe_owner = [&](const auto& owner) {
        return object(
            {{"table", owner.first},
             {"state", list_of(owner.second.state)},
             {"ownParameters", list_of(owner.second.own_parameters)},
             {"parameters", list_of(settings.used().tables_in(owner.first + ".parameters"))}});
    };
    return object({{"paths", list_of(script_paths(settings.schema()))},
                   {"functions", list_of(built_in.functions)},
                   {"ofSelf", list_of(built_in.of_self)},
                   {"ofOthers", list_of(built_in.of_others)},
                   {"ofPatches", list_of(built_in.of_patches)},
                   {"variables", list_of(variables)},
                   {"patches", list_of(settings.names("patches"))},
                   {"groups", list_of(groups)},
                   {"owners", list_of(script_owners(settings), describe_owner)}});
}

}  // namespace throng::studio
