#include "throng/scenario/text/toml_text.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "throng/core/text.h"
#include "throng/params/settings.h"
#include "throng/scenario/text/toml_screen.h"

namespace throng {
namespace {

std::size_t line_of(const toml::node& node) {
    return node.source().begin.line;
}

void check_level(const toml::node& node, int level) {
    if (level > max_toml_levels) refuse_nesting(line_of(node));
}

Value to_value(const toml::node& node, const std::string& path, int level) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return whole->get();
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* array = node.as_array()) {
        check_level(node, level);
        Value::List items;
        items.reserve(array->size());
        for (const toml::node& item : *array) items.push_back(to_value(item, path, level + 1));
        return items;
    }
    if (node.is_table()) {
        if (path == "edit")
            throw TomlError(line_of(node), "this is a log of edits; give it with --replay");
        const bool is_named = path == "events" || path == "species";
        throw TomlError(line_of(node), fmt::format("{}: a list cannot hold tables; a table's "
                                                   "heading has single brackets, as in [{}]",
                                                   path, is_named ? path + ".NAME" : "world"));
    }
    throw TomlError(line_of(node),
                    path + ": no key takes a date or a time; put it in quotes to make it text");
}

Value to_table(const toml::table& table, const std::string& path, int level) {
    check_level(table, level);
    Value::Table values;
    for (const auto& [key, node] : table) {
        values.keys.emplace_back(key.str());
        values.values.push_back(node.is_table() ? to_table(*node.as_table(), path, level + 1)
                                                : to_value(node, path, level + 1));
    }
    return values;
}

std::string start_of(const toml::node& node) {
    const auto* text = node.as_string();
    if (!text) return "";
    const toml::source_region& source = node.source();
    const auto breaks =
        static_cast<std::size_t>(std::count(text->get().begin(), text->get().end(), '\n'));
    // A line break right after the opening quotes is no part of the text.
    if (source.end.line == source.begin.line + breaks + 1)
        return fmt::format(":{}:1", source.begin.line + 1);
    if (source.end.line != source.begin.line + breaks) return "";
    return fmt::format(":{}:{}", source.begin.line, source.begin.column + (breaks > 0 ? 3 : 1));
}

bool holds_paths(const std::string& table, std::string_view list) {
    const std::vector<std::string> words = split(table, '.');
    if (!words.empty() && words[0] == "fit") return true;
    return words.size() > 2 && words[2] == "set" && (words[0] == "events" || words[0] == list);
}

void add_entries(const toml::table& table, const std::string& prefix, int level,
                 std::string_view list, std::vector<TomlEntry>& entries) {
    const bool has_paths = holds_paths(prefix, list);
    const auto add_table = [&](const toml::table& inner, const std::string& path) {
        check_level(inner, level);
        entries.push_back({path, Value(), line_of(inner)});
        add_entries(inner, path, level + 1, list, entries);
    };
    for (const auto& [key, node] : table) {
        const std::string name(key.str());
        if (name.empty() || (!has_paths && name.find('.') != std::string::npos)) {
            throw TomlError(line_of(node),
                            fmt::format("{}: a key in quotes cannot be empty or hold a dot; write "
                                        "a path without quotes, as in world.size",
                                        to_toml(name)));
        }
        const std::string path = join_path(prefix, name);
        const toml::table* inner = node.as_table();
        if (inner && has_paths && inner->is_inline()) {
            entries.push_back({path, to_table(*inner, path, level), line_of(node)});
        } else if (inner) {
            add_table(*inner, path);
        } else if (prefix.empty() && !list.empty() && node.is_array_of_tables()) {
            if (path != list) {
                throw TomlError(line_of(node),
                                fmt::format("expected the heading [[{}]], not [[{}]]", list, path));
            }
            std::size_t index = 0;
            for (const toml::node& item : *node.as_array())
                add_table(*item.as_table(), fmt::format("{}.{}", path, index++));
        } else {
            entries.push_back({path, to_value(node, path, level), line_of(node), start_of(node)});
        }
    }
}

}  // namespace

std::vector<TomlEntry> read_toml(std::string_view text, std::string_view list) {
    screen_toml(text);
    toml::table root;
    try {
        root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        refuse_syntax(text, error.source().begin.line, error.description());
    }
    std::vector<TomlEntry> entries;
    add_entries(root, "", 1, list, entries);
    std::stable_sort(entries.begin(), entries.end(),
                     [](const TomlEntry& a, const TomlEntry& b) { return a.line < b.line; });
    return entries;
}

std::string toml_key(std::string_view path) {
    std::string key;
    for (const std::string& part : split(path, '.')) {
        const bool bare = std::all_of(part.begin(), part.end(), is_bare_key_letter);
        key = join_path(key, bare ? part : to_toml(part));
    }
    return key;
}

}  // namespace throng
