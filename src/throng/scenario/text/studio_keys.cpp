#include "throng/scenario/text/studio_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/params/common_schemas.h"
#include "throng/params/schema_tree.h"
#include "throng/scenario/text/paths.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;
using Warn = std::function<void(const std::string&)>;

constexpr std::size_t max_list_length = 100;

Value spelled_out(const Settings& settings, const Value& typed) {
    if (typed.is_list()) {
        if (typed.list().size() > max_list_length) return typed;
        Value::List items = typed.list();
        for (Value& item : items) item = spelled_out(settings, item);
        return items;
    }
    if (settings.find(typed.text()) || typed.text().find('*') != std::string::npos) return typed;
    try {
        return studio_parameters(settings, typed.text()).front();
    } catch (const InputError&) {
        return typed;
    }
}

/// Whether an override has added a table, or changed what is fixed in a run, as all is that decides
/// which tables and metrics there are.
bool is_reshaped(const Settings& settings) {
    const auto& [tables, values, variables, problem] = settings.given();
    const std::string file = tables.at("");
    const auto is_override = [&](const std::string& path, const std::string& origin) {
        return origin != file && !origin.starts_with(file + ":") && !is_aside_from_run(path);
    };
    for (const auto& [path, origin] : tables)
        if (is_override(path, origin)) return true;
    for (const auto& [path, entry] : values)
        if (is_override(path, entry.origin) && !settings.find(path)->live && path != "seed")
            return true;
    return false;
}

Settings without(const Settings& settings, const std::function<bool(const std::string&)>& is_gone) {
    std::vector<Settings::Given> kept;
    for (const auto& [path, origin] : settings.given().tables)
        if (!is_gone(path)) kept.push_back({path, Value(), origin});
    for (const auto& [path, entry] : settings.given().values)
        if (!is_gone(parent_path(path))) kept.push_back({path, entry.value, entry.origin});
    Settings rest(settings.model_schema(), settings.given().tables.at(""));
    rest.give(kept);
    return rest;
}

Settings without_table(const Settings& settings, const std::string& table) {
    return without(settings, [&](const std::string& path) { return path == table; });
}

Names own_value_names(const Frame& frame) {
    Names names;
    for (const SpeciesFrame& species : frame.species)
        for (const OwnValues& own : species.own_values)
            if (!has_word(names, own.name)) names.push_back(own.name);
    return names;
}

class Checker {
public:
    Checker(const Settings& settings, const Simulation& run, const Warn& warn)
        : settings_(settings), run_(run), metrics_(run.metric_names()), warn_(warn) {}

    Settings check() {
        Settings usable = settings_;
        keep_valid(usable, "studio.controls", [&](const std::string& typed) { check_path(typed); });
        keep_valid(usable, "studio.plots", [&](const std::string& name) { check_metric(name); });
        if (settings_.is_set("studio.color_by"))
            keep_known(usable, "studio.color_by", "state", own_value_names(run_.frame()));
        if (settings_.is_set("studio.layer"))
            keep_known(usable, "studio.layer", "layer", run_.layer_names());
        const Names names = settings_.names("studio.compare");
        check_length("studio.compare", names.size());
        for (const std::string& name : names) {
            const std::string table = "studio.compare." + name;
            if (!is_valid_comparison(table)) usable = without_table(usable, table);
        }
        return usable;
    }

private:
    void check_length(const std::string& path, std::size_t length) const {
        if (length > max_list_length)
            settings_.refuse(path,
                             fmt::format("there are {}; the most is {}", length, max_list_length));
    }

    void check_path(const std::string& typed) const { studio_parameters(settings_, typed); }

    void check_metric(const std::string& name) const {
        if (std::find(metrics_.begin(), metrics_.end(), name) != metrics_.end()) return;
        throw InputError(
            fmt::format("there is no metric {}; {}", to_toml(name), suggest(name, metrics_)));
    }

    bool passes(const std::string& path, const std::function<void()>& check) {
        try {
            check();
            return true;
        } catch (const InputError& error) {
            if (!is_reshaped(settings_)) settings_.refuse(path, error.what());
            warn_(settings_.remark(path, fmt::format("left out: {}", error.what())));
            return false;
        }
    }

    void keep_valid(Settings& usable, const std::string& path,
                    const std::function<void(const std::string&)>& check) {
        if (!settings_.is_set(path)) return;
        const Value::List& all = settings_.get(path).list();
        check_length(path, all.size());
        Value::List valid;
        for (const Value& item : all)
            if (passes(path, [&] { check(item.text()); })) valid.push_back(item);
        if (valid != all) usable.set(path, valid, settings_.given().values.at(path).origin);
    }

    void keep_known(Settings& usable, const std::string& path, const char* what,
                    const Names& known) {
        const std::string& name = settings_.get(path).text();
        const auto check = [&] {
            if (has_word(known, name)) return;
            throw InputError(
                fmt::format("there is no {} {}; {}", what, to_toml(name),
                            known.empty() ? "the scenario has none" : suggest(name, known)));
        };
        if (!passes(path, check))
            usable.set(path, Value(), settings_.given().values.at(path).origin);
    }

    bool is_valid_comparison(const std::string& table) {
        const std::string& typed = settings_.get(table + ".vary").text();
        if (!passes(table + ".vary", [&] { check_path(typed); })) return false;
        check_values(table + ".values", studio_parameters(settings_, typed));
        const Value& metric = settings_.get(table + ".metric");
        return metric.is_none() || passes(table + ".metric", [&] { check_metric(metric.text()); });
    }

    void check_values(const std::string& path, const Names& parameters) const {
        const Value& values = settings_.get(path);
        if (!values.is_list() || values.list().empty())
            settings_.refuse(path, "expected a list such as [1, 2, 4], not " + to_toml(values));
        check_length(path, values.list().size());
        for (const std::string& parameter : parameters) {
            try {
                for (const Value& value : values.list()) checked(*settings_.find(parameter), value);
            } catch (const InputError& error) {
                settings_.refuse(path, fmt::format("{}: {}", parameter, error.what()));
            }
        }
    }

    const Settings& settings_;
    const Simulation& run_;
    Names metrics_;
    const Warn& warn_;
};

/// A full path is taken whether or not its table exists, which lets a slip in a name pass.
void check_exists(const Settings& settings, const std::string& path) {
    if (settings.has_table(path)) throw InputError("this is a table; name one of its keys");
    const Parameter* parameter = settings.find(path);
    if (!parameter) parameter = &declared_parameter(settings.schema(), path);
    if (is_aside_from_run(path)) throw InputError("this has no effect on a run");
    if (parameter->name == "*" && !settings.is_set(path))
        throw InputError("the scenario does not set this");
    const Names words = split(path, '.');
    if (words[0] == "species" && !settings.has_table("species." + words[1]))
        check_species(words[1], settings.names("species"));
    std::string table = table_around(path);
    while (settings.find(table)) table = table_around(table);
    if (!settings.has_table(table))
        throw InputError(fmt::format("the scenario has no table [{}]", table));
}

}  // namespace

void spell_out_studio_paths(Settings& settings) {
    if (!settings.has_table("studio")) return;
    Names keys{"studio.controls"};
    for (const std::string& name : settings.names("studio.compare"))
        if (keys.size() <= max_list_length) keys.push_back("studio.compare." + name + ".vary");
    std::vector<Settings::Given> changes;
    for (const std::string& key : keys) {
        const auto given = settings.given().values.find(key);
        if (given == settings.given().values.end()) continue;
        changes.push_back({key, spelled_out(settings, given->second.value), given->second.origin});
    }
    settings.give(changes);
}

Names studio_parameters(const Settings& settings, const std::string& typed) {
    try {
        Names paths = full_paths(settings, typed);
        for (const std::string& path : paths) check_exists(settings, path);
        return paths;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", typed, error.what()));
    }
}

Settings without_studio(const Settings& settings) {
    return without(settings, is_aside_from_run);
}

Settings unlinked(const Settings& settings) {
    Settings plain = settings.without_links();
    const auto is_void = [&](const Value& typed) {
        const Names words = split(studio_parameters(settings, typed.text()).front(), '.');
        return words[0] == "vars" ||
               (words[0] == "species" && !plain.has_table("species." + words[1]));
    };
    for (const std::string& name : settings.names("studio.compare")) {
        const std::string table = "studio.compare." + name;
        if (is_void(settings.get(table + ".vary"))) plain = without_table(plain, table);
    }
    if (settings.is_set("studio.controls")) {
        Value::List controls = settings.get("studio.controls").list();
        if (std::erase_if(controls, is_void) > 0)
            plain.set("studio.controls", controls.empty() ? Value() : Value(controls), "studio");
    }
    return plain;
}

Settings checked_studio_keys(const Settings& settings, const Simulation& run, const Warn& warn) {
    return Checker(settings, run, warn).check();
}

}  // namespace throng
