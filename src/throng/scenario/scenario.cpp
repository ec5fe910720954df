#include "throng/scenario/scenario.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "throng/core/text.h"
#include "throng/formats/text_file.h"
#include "throng/params/common_schemas.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/models.h"
#include "throng/scenario/text/studio_keys.h"
#include "throng/scenario/text/toml_text.h"
#include "throng/scenario/text/written_value.h"

namespace throng {
namespace {

using TomlEntries = std::vector<TomlEntry>;

const TomlEntry* find_entry(const TomlEntries& entries, std::string_view path) {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const TomlEntry& entry) { return entry.path == path; });
    return found == entries.end() ? nullptr : &*found;
}

void check_format(const TomlEntries& entries) {
    const TomlEntry* entry = find_entry(entries, "format");
    if (!entry) return;
    if (!entry->value.is_whole() || entry->value.whole() < 1)
        throw TomlError(entry->line, fmt::format("format: expected {}", scenario_format));
    if (entry->value.whole() > scenario_format) {
        throw TomlError(entry->line,
                        fmt::format("format: this scenario has format {}, and this throng reads up "
                                    "to format {}; use a newer throng",
                                    entry->value.whole(), scenario_format));
    }
}

const ModelType& named_model(const TomlEntries& entries) {
    const TomlEntry* entry = find_entry(entries, "model");
    // A value that is not text is refused later, like any other wrong value.
    if (!entry || !entry->value.is_text()) return *all_models().front();
    try {
        return find_model(entry->value.text());
    } catch (const InputError& error) {
        throw TomlError(entry->line, fmt::format("model: {}", error.what()));
    }
}

std::string scenario_text(std::string_view bytes, const std::string& name) {
    if (bytes.size() <= max_scenario_bytes) return decode_text(bytes, name);
    throw InputError(fmt::format("{}: the file is larger than the limit of {}", name,
                                 format_bytes(max_scenario_bytes)));
}

std::vector<Settings::Given> given_in(const TomlEntries& entries, const Settings& settings,
                                      const std::string& name, const std::string& folder) {
    const auto seen_from_outside = [&](const std::string& path) {
        if (folder.empty() || path[0] == '/') return path;
        return folder + (folder.ends_with('/') ? "" : "/") + path;
    };
    std::vector<Settings::Given> given;
    for (const auto& [path, value, line, start] : entries) {
        if (path == "format") continue;
        const Parameter* parameter = settings.find(path);
        const bool has_columns = parameter != nullptr && parameter->holds_script &&
                                 !start.empty() && !path.starts_with("events.");
        given.push_back({path, with_files(parameter, value, seen_from_outside),
                         name + (has_columns ? start : fmt::format(":{}", line))});
    }
    return given;
}

std::vector<Settings::Given> rules_in(const std::string& file, std::string_view bytes,
                                      const Settings& settings) {
    try {
        const TomlEntries entries = read_toml(scenario_text(bytes, file));
        check_format(entries);
        for (const TomlEntry& entry : entries) {
            if (entry.path != "format" && !(entry.path + ".").starts_with("rules."))
                throw TomlError(entry.line,
                                entry.path + ": a file that is included holds only [rules.NAME]");
        }
        return given_in(entries, settings, file, file.substr(0, file.rfind('/') + 1));
    } catch (const TomlError& error) {
        throw InputError(fmt::format("{}:{}: {}", file, error.line, error.what()));
    }
}

/// Puts the rules of the included files in place of `include`, so that a saved scenario needs none.
void include_rules(std::vector<Settings::Given>& given, const Settings& settings,
                   const LoadFile& load) {
    const auto find = [&](const std::string& path) {
        return std::find_if(given.begin(), given.end(),
                            [&](const Settings::Given& one) { return one.path == path; });
    };
    if (find("include") == given.end() || find("include")->value.is_none()) return;
    const Settings::Given include = *find("include");
    given.erase(find("include"));
    Settings checked = settings;
    checked.set(include.path, include.value, include.origin);
    for (const Value& file : include.value.list()) {
        if (!load) checked.refuse("include", "no file can be read here; paste its rules in");
        std::string bytes;
        try {
            bytes = load(file.text());
        } catch (const InputError& error) {
            checked.refuse("include", error.what());
        }
        for (Settings::Given& one : rules_in(file.text(), bytes, settings)) {
            if (const auto earlier = find(one.path);
                parent_path(one.path) == "rules" && earlier != given.end())
                throw InputError(fmt::format("{}: {}: {} has this rule too; rename one of them",
                                             one.origin, one.path, earlier->origin));
            given.push_back(std::move(one));
        }
    }
}

/// Links stay as they were given, and a comment shows what they come to.
std::string written_line(const Settings& settings, const std::string& path) {
    const Value& value = settings.get(path);
    if (value.is_none()) return "";
    const std::string assignments = assignments_around(path);
    const std::string key = assignments.empty() ? toml_key(last_key(path))
                                                : to_toml(path.substr(assignments.size() + 1));
    const bool inherits = path.starts_with("species.") &&
                          settings.is_set(path.substr(0, path.find('.', 8)) + ".like");
    const auto given = settings.given().values.find(path);
    if (given == settings.given().values.end())
        return fmt::format("{}{} = {}\n", inherits ? "# " : "", key, to_toml(value));
    const bool is_linked = inherits || !settings.used().values.at(path).written.is_none();
    if (!is_linked || given->second.value == value)
        return fmt::format("{} = {}\n", key, written_value(*settings.find(path), value));
    return fmt::format("{} = {}  # {}\n", key, to_toml(given->second.value), to_toml(value));
}

}  // namespace

Settings parse_scenario(std::string_view bytes, const std::string& name, const std::string& folder,
                        const LoadFile& load) {
    return parse_scenario_text(scenario_text(bytes, name), name, folder, load);
}

Settings parse_scenario_text(std::string_view text, const std::string& name,
                             const std::string& folder, const LoadFile& load) {
    try {
        const TomlEntries entries = read_toml(text);
        check_format(entries);
        Settings settings(named_model(entries).schema, name);
        std::vector<Settings::Given> given = given_in(entries, settings, name, folder);
        if (settings.find("include") != nullptr) include_rules(given, settings, load);
        settings.give(given);
        spell_out_studio_paths(settings);
        return settings;
    } catch (const TomlError& error) {
        throw InputError(fmt::format("{}:{}: {}", name, error.line, error.what()));
    }
}

void add_scripted_rules(Schema& schema) {
    for (const auto& [name, text] : built_in_scripted_rules()) {
        Settings alone(schema, std::string(name));
        std::vector<Given> declaration = rules_in(std::string(name), text, alone);
        alone.give(declaration);
        Section section = alone.schema().back();
        section.implied = std::move(declaration);
        schema.push_back(std::move(section));
    }
}

std::string write_scenario(const Settings& settings) {
    std::string text = fmt::format("format = {}\n", scenario_format);
    for (const Settings::Table& table : settings.tables()) {
        if (!table.path.empty()) text += fmt::format("\n[{}]\n", toml_key(table.path));
        for (const Settings::Key& key : table.keys) text += written_line(settings, key.path);
    }
    return text;
}

Value with_files(const Parameter* parameter, const Value& value,
                 const std::function<std::string(const std::string&)>& change) {
    if (!parameter) return value;
    if (value.is_list() && parameter->kind == Kind::paths) {
        Value::List items;
        for (const Value& item : value.list()) items.push_back(with_files(parameter, item, change));
        return items;
    }
    return names_file(*parameter, value) && !is_built_in_path(value.text()) ? change(value.text())
                                                                            : value;
}

Settings with_paths(Settings settings,
                    const std::function<std::string(const std::string&)>& change) {
    std::vector<Settings::Given> changes;
    for (const auto& [path, entry] : settings.given().values) {
        const Value changed = with_files(settings.find(path), entry.value, change);
        if (!(changed == entry.value)) changes.push_back({path, changed, entry.origin});
    }
    settings.give(changes);
    return settings;
}

}  // namespace throng
