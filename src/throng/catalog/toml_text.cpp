#include "throng/catalog/toml_text.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "throng/catalog/toml_screen.h"
#include "throng/core/text.h"
#include "throng/model/settings.h"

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
        throw TomlError(line_of(node), fmt::format("{}: a list cannot hold tables; a table's "
                                                   "heading has single brackets, as in [world]",
                                                   path));
    }
    throw TomlError(line_of(node),
                    path + ": no key takes a date or a time; put it in quotes to make it text");
}

void add_entries(const toml::table& table, const std::string& prefix, int level,
                 std::vector<TomlEntry>& entries) {
    for (const auto& [key, node] : table) {
        const std::string name(key.str());
        if (name.empty() || name.find('.') != std::string::npos) {
            throw TomlError(line_of(node),
                            fmt::format("{}: a key in quotes cannot be empty or hold a dot; write "
                                        "a path without quotes, as in world.size",
                                        to_toml(name)));
        }
        const std::string path = join_path(prefix, name);
        if (const auto* inner = node.as_table()) {
            check_level(node, level);
            entries.push_back({path, Value(), line_of(node)});
            add_entries(*inner, path, level + 1, entries);
        } else {
            entries.push_back({path, to_value(node, path, level), line_of(node)});
        }
    }
}

}  // namespace

std::vector<TomlEntry> read_toml(std::string_view text) {
    screen_toml(text);
    toml::table root;
    try {
        root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        refuse_syntax(text, error.source().begin.line, error.description());
    }
    std::vector<TomlEntry> entries;
    add_entries(root, "", 1, entries);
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
