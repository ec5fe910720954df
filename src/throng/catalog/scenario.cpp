#include "throng/catalog/scenario.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "throng/catalog/built_in.h"
#include "throng/catalog/models.h"
#include "throng/catalog/toml_text.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"

namespace throng {
namespace {

using Entries = std::vector<TomlEntry>;

const TomlEntry* find_entry(const Entries& entries, std::string_view path) {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const TomlEntry& entry) { return entry.path == path; });
    return found == entries.end() ? nullptr : &*found;
}

void check_format(const Entries& entries) {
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

const ModelType& named_model(const Entries& entries) {
    const TomlEntry* entry = find_entry(entries, "model");
    // A value that is not text is refused later, like any other wrong value.
    if (!entry || !entry->value.is_text()) return *all_models().front();
    try {
        return find_model(entry->value.text());
    } catch (const InputError& error) {
        throw TomlError(entry->line, fmt::format("model: {}", error.what()));
    }
}

/// `value` with `change` applied to each path of a file in it, if the parameter takes such.
Value with_files(const Parameter* parameter, const Value& value,
                 const std::function<std::string(const std::string&)>& change) {
    if (!parameter || (parameter->kind != Kind::path && parameter->kind != Kind::paths))
        return value;
    if (value.is_list()) {
        Value::List items;
        for (const Value& item : value.list()) items.push_back(with_files(parameter, item, change));
        return items;
    }
    const bool is_file =
        value.is_text() && !value.text().empty() && !is_built_in_path(value.text());
    return is_file ? change(value.text()) : value;
}

}  // namespace

Settings parse_scenario(std::string_view bytes, const std::string& name,
                        const std::string& folder) {
    if (bytes.size() > max_scenario_bytes) {
        throw InputError(fmt::format("{}: the file is larger than the limit of {}", name,
                                     format_bytes(max_scenario_bytes)));
    }
    return parse_scenario_text(decode_text(bytes, name), name, folder);
}

Settings parse_scenario_text(std::string_view text, const std::string& name,
                             const std::string& folder) {
    const auto origin = [&](std::size_t line) { return fmt::format("{}:{}", name, line); };
    const auto seen_from_outside = [&](const std::string& path) {
        if (folder.empty() || path[0] == '/') return path;
        return folder + (folder.ends_with('/') ? "" : "/") + path;
    };
    try {
        const Entries entries = read_toml(text);
        check_format(entries);
        Settings settings(named_model(entries).schema, name);
        for (const TomlEntry& entry : entries) {
            if (entry.path == "format") continue;
            if (entry.value.is_none()) {
                settings.open(entry.path, origin(entry.line));
                continue;
            }
            settings.set(entry.path,
                         with_files(settings.find(entry.path), entry.value, seen_from_outside),
                         origin(entry.line));
        }
        return settings;
    } catch (const TomlError& error) {
        throw InputError(fmt::format("{}: {}", origin(error.line), error.what()));
    }
}

std::string write_scenario(const Settings& settings) {
    std::string text = fmt::format("format = {}\n", scenario_format);
    for (const Settings::Table& table : settings.tables()) {
        if (!table.path.empty()) text += fmt::format("\n[{}]\n", toml_key(table.path));
        for (const Parameter& parameter : table.section->parameters) {
            const Value& value = settings.get(join_path(table.path, parameter.name));
            if (!value.is_none()) text += fmt::format("{} = {}\n", parameter.name, to_toml(value));
        }
    }
    return text;
}

Settings with_paths(Settings settings,
                    const std::function<std::string(const std::string&)>& change) {
    for (const Settings::Table& table : settings.tables()) {
        for (const Parameter& parameter : table.section->parameters) {
            const std::string path = join_path(table.path, parameter.name);
            const Value changed = with_files(&parameter, settings.get(path), change);
            if (!(changed == settings.get(path))) settings.set(path, changed, path);
        }
    }
    return settings;
}

}  // namespace throng
