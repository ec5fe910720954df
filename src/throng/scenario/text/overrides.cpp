#include "throng/scenario/text/overrides.h"

#include <fmt/core.h>

#include <utility>

#include "throng/core/text.h"
#include "throng/formats/text_file.h"
#include "throng/scenario/text/paths.h"
#include "throng/scenario/text/toml_text.h"

namespace throng {
namespace {

using TomlEntries = std::vector<TomlEntry>;

constexpr std::string_view value_key = "VALUE";

/// The entries of one TOML value, with their paths below `path`.
TomlEntries read_value(const std::string& path, const std::string& text) {
    // An event's `set` is read in a way of its own, which its path tells.
    const std::string key = (path + ".").starts_with("events.") ? path : std::string(value_key);
    TomlEntries entries = read_toml(fmt::format("{} = {}", toml_key(key), text));
    std::erase_if(entries,
                  [&](const TomlEntry& entry) { return key.starts_with(entry.path + "."); });
    for (TomlEntry& entry : entries) {
        if (!(entry.path + ".").starts_with(key + ".")) throw TomlError(1, "expected one value");
        entry.path = path + entry.path.substr(key.size());
    }
    return entries;
}

/// A shell takes the quotes out of ["shark","orca"].
Value bare_names(std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    Value::List names;
    for (const std::string& name : split(trimmed(text), ','))
        names.emplace_back(std::string(trimmed(name)));
    return names;
}

TomlEntries interpret(const Parameter* parameter, const std::string& path,
                      const std::string& typed) {
    const std::string text(trimmed(typed));
    const auto is = [&](Kind kind) { return parameter && parameter->kind == kind; };
    const bool quoted = text.starts_with('"') || text.starts_with('\'');
    // Going through TOML refuses text that is not UTF-8, which no scenario file could repeat.
    const auto as_word = [&] { return read_value(path, to_toml(text)); };

    // Where text is expected, 2024 and true are words like any other.
    if (!quoted && (is(Kind::text) || is(Kind::path))) return as_word();
    if ((is(Kind::species) || is(Kind::paths) || is(Kind::texts)) && !text.empty() &&
        text.find_first_of("\"'") == std::string::npos)
        return {{path, bare_names(text)}};
    try {
        return read_value(path, text.starts_with('.') ? "0" + text : text);
    } catch (const TomlError&) {
        if (quoted || text.starts_with('[') || text.starts_with('{')) throw;
    }
    return as_word();
}

/// A slip in a species' name makes a new species, and * may give a rule to more than was meant.
void note_additions(const Settings& before, const Settings& after, bool starred,
                    const std::string& origin, std::vector<std::string>& notes) {
    const std::vector<std::string> species = before.names("species");
    for (const std::string& name : after.names("species")) {
        if (before.has_table("species." + name)) continue;
        const std::string nearest = nearest_word(name, species);
        notes.push_back(fmt::format("{} adds the species '{}'{}", origin, name,
                                    nearest.empty() ? "" : "; did you mean '" + nearest + "'?"));
    }
    if (!starred) return;
    for (const Settings::Table& table : after.tables()) {
        if (before.has_table(table.path)) continue;
        notes.push_back(fmt::format(
            "{} adds [{}]; a path that starts with *. changes only the tables that exist", origin,
            table.path));
    }
}

}  // namespace

std::vector<std::string> apply_override(Settings& settings, std::string_view assignment,
                                        const std::string& origin,
                                        std::vector<std::string>& notes) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos || equals == 0) {
        throw InputError(fmt::format("{}: {}: expected PATH=VALUE, such as species.fish.count=500",
                                     origin, assignment));
    }
    const std::string_view typed_path = assignment.substr(0, equals);
    const std::string typed_value(assignment.substr(equals + 1));

    Settings changed = settings;
    std::vector<std::string> paths_set;
    for (const std::string& path : resolve_path(settings, typed_path, origin)) {
        TomlEntries entries;
        try {
            entries = interpret(settings.find(path), path, typed_value);
        } catch (const TomlError& error) {
            throw InputError(fmt::format("{}: {}: {}", origin, path, error.what()));
        }
        for (const TomlEntry& entry : entries) {
            if (entry.value.is_none()) {
                changed.open(entry.path, origin);
            } else {
                changed.set(entry.path, entry.value, origin);
                paths_set.push_back(entry.path);
            }
        }
    }
    note_additions(settings, changed, typed_path.find('*') != std::string_view::npos, origin,
                   notes);
    settings = std::move(changed);
    return paths_set;
}

}  // namespace throng
