#include "throng/studio/scenario_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "throng/formats/text_file.h"
#include "throng/params/schema_tree.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/toml_text.h"
#include "throng/scenario/text/written_value.h"

namespace throng::studio {
namespace {

constexpr std::size_t npos = std::string::npos;
// Each change, and each guess at where a value ends, parses TOML anew.
constexpr std::size_t most_changes = 100;
constexpr int most_guesses = 500;

std::string key_line(const std::string& path, const std::string& toml) {
    const std::string table = table_around(path);
    const std::string key = path.substr(table.empty() ? 0 : table.size() + 1);
    return fmt::format("{} = {}\n", key.find('.') == npos ? toml_key(key) : to_toml(key), toml);
}

std::string heading(const std::string& table) {
    return fmt::format("[{}]", toml_key(table));
}

std::string given_values(const Settings& settings) {
    const Entries& given = settings.given();
    std::string text = fmt::format("format = {}\n", scenario_format);
    for (const Settings::Table& table : settings.tables()) {
        std::string lines;
        for (const Settings::Key& key : table.keys)
            if (const auto entry = given.values.find(key.path); entry != given.values.end())
                lines += key_line(key.path, written_value(*key.parameter, entry->second.value));
        const bool is_needed =
            !lines.empty() || (table.section->optional && given.tables.contains(table.path));
        if (is_needed && !table.path.empty()) text += "\n" + heading(table.path) + "\n";
        text += lines;
    }
    return text;
}

bool is_one_value(std::string_view text) {
    try {
        return !read_toml(fmt::format("value = {}", text)).empty();
    } catch (const TomlError&) {
        return false;
    }
}

/// Changes one value of a TOML text by its best guess, which the caller has to verify.
class Patcher {
public:
    explicit Patcher(std::string& text) : text_(text), entries_(read_toml(text)) {
        for (std::size_t at = 0; at < text.size(); at = text.find('\n', at) + 1)
            line_starts_.push_back(at);
    }

    void change(const Settings& settings, const std::string& path, const Value& value) {
        const Parameter* parameter = settings.find(path);
        const std::string toml = parameter ? written_value(*parameter, value) : to_toml(value);
        if (const TomlEntry* entry = find(path)) {
            replace(*entry, toml);
        } else if (settings.has_table(path)) {
            text_ += "\n" + heading(path) + "\n";
        } else {
            insert(table_around(path), key_line(path, toml));
        }
    }

private:
    const TomlEntry* find(const std::string& path) const {
        const auto found = std::find_if(entries_.begin(), entries_.end(),
                                        [&](const TomlEntry& one) { return one.path == path; });
        return found == entries_.end() ? nullptr : &*found;
    }

    std::string_view line(std::size_t number) const {
        const std::size_t start = line_starts_.at(number - 1);
        return trimmed(std::string_view(text_).substr(start, text_.find('\n', start) - start));
    }

    std::size_t value_end(std::size_t start) const {
        std::size_t end = start;
        for (int guess = 0; guess < most_guesses; ++guess) {
            end = text_.find_first_of(",}#\n", end + 1);
            if (end == npos) break;
            if (is_one_value(std::string_view(text_).substr(start, end - start)))
                return text_.find_last_not_of(" \t", end - 1) + 1;
        }
        return npos;
    }

    /// No `toml` takes the value out.
    void replace(const TomlEntry& entry, const std::string& toml) {
        const std::string key = toml_key(last_key(entry.path));
        const std::size_t first = line_starts_.at(entry.line - 1);
        const std::size_t last = text_.find('\n', first);
        for (std::size_t at = text_.find(key, first); at < last; at = text_.find(key, at + 1)) {
            const std::size_t equals = text_.find_first_not_of(" \t", at + key.size());
            if (text_[equals] != '=') continue;
            const std::size_t start = text_.find_first_not_of(" \t", equals + 1);
            const std::size_t end = value_end(start);
            if (end == npos) return;
            if (toml.empty()) {
                text_.erase(first, text_.find('\n', end) + 1 - first);
            } else {
                text_.replace(start, end - start, toml);
            }
            return;
        }
    }

    /// After the table's last value, and so before the comments on the next table.
    void insert(const std::string& table, const std::string& new_line) {
        const TomlEntry* own = find(table);
        if (!table.empty() && !(own != nullptr && line(own->line).starts_with(heading(table)))) {
            text_ += "\n" + heading(table) + "\n" + new_line;
            return;
        }
        const std::size_t top = own ? own->line : 0;
        const auto next = std::find_if(entries_.begin(), entries_.end(), [&](const TomlEntry& one) {
            return one.line > top && one.value.is_none() && line(one.line).starts_with('[');
        });
        std::size_t last = next == entries_.end() ? line_starts_.size() : next->line - 1;
        while (last > top && (line(last).empty() || line(last).starts_with('#'))) --last;
        text_.insert(last < line_starts_.size() ? line_starts_[last] : text_.size(), new_line);
    }

    std::string& text_;  // ends with a line end
    std::vector<TomlEntry> entries_;
    std::vector<std::size_t> line_starts_;
};

std::optional<std::string> patched(const Recipe& recipe, const std::vector<SetParameter>& changes) {
    if (changes.size() > most_changes) return std::nullopt;
    try {
        std::string text = decode_text(recipe.text, recipe.name);
        if (!text.ends_with('\n')) text += '\n';
        for (const auto& [path, value] : changes)
            Patcher(text).change(recipe.settings, path, value);
        const Settings result = parse_scenario(text, recipe.name, "", [&](const std::string& path) {
            const auto file = recipe.included.find(path);
            return file == recipe.included.end() ? "" : file->second;
        });
        const bool is_same = differences(result, recipe.settings).empty() &&
                             differences(recipe.settings, result).empty();
        return is_same ? std::optional(text) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

std::string scenario_text(const Recipe& recipe) {
    const std::vector<SetParameter> changes = differences(recipe.original, recipe.settings);
    if (changes.empty()) return recipe.text;
    const std::optional<std::string> text = patched(recipe, changes);
    return text ? *text : given_values(recipe.settings);
}

}  // namespace throng::studio
