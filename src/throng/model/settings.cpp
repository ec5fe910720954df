#include "throng/model/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"

namespace throng {
namespace {

using Parts = std::vector<std::string>;

constexpr std::size_t max_name_bytes = 64;

/// Whether the first `count` parts of a path fit the first parts of a pattern.
bool starts_like(const Parts& pattern, const Parts& path, std::size_t count) {
    if (pattern.size() < count) return false;
    for (std::size_t i = 0; i < count; ++i)
        if (pattern[i] != "*" && pattern[i] != path[i]) return false;
    return true;
}

const Section* find_section(const Schema& schema, const std::string& table) {
    const Parts parts = split(table, '.');
    for (const Section& section : schema) {
        const Parts pattern = split(section.pattern, '.');
        if (pattern.size() == parts.size() && starts_like(pattern, parts, parts.size()))
            return &section;
    }
    return nullptr;
}

bool has(const Parts& words, std::string_view word) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

struct Children {
    Parts keys;
    Parts tables;
};

/// What the schema allows inside the table made of the first `count` parts.
Children children(const Schema& schema, const Parts& path, std::size_t count) {
    Children found;
    for (const Section& section : schema) {
        const Parts pattern = split(section.pattern, '.');
        if (!starts_like(pattern, path, count)) continue;
        if (pattern.size() == count) {
            for (const Parameter& parameter : section.parameters)
                found.keys.push_back(parameter.name);
        } else if (!has(found.tables, pattern[count])) {
            found.tables.push_back(pattern[count]);
        }
    }
    return found;
}

std::string unknown_key(const Schema& schema, const std::string& key, Children allowed) {
    allowed.keys.insert(allowed.keys.end(), allowed.tables.begin(), allowed.tables.end());
    Parts homes;
    for (const Section& section : schema) {
        std::string table = section.pattern;
        for (auto star = table.find('*'); star != std::string::npos; star = table.find('*'))
            table.replace(star, 1, "NAME");
        for (const Parameter& parameter : section.parameters)
            if (parameter.name == key)
                homes.push_back(table.empty() ? "the top of the file" : "[" + table + "]");
    }
    if (!homes.empty() && nearest_word(key, allowed.keys).empty())
        return fmt::format("unknown key '{}' here; it belongs in {}", key, join_words(homes, "or"));
    return fmt::format("unknown key '{}'; {}", key, suggest(key, allowed.keys));
}

/// Throws InputError unless the first `count` parts name a table.
void check_table(const Settings& settings, const Parts& path, std::size_t count) {
    std::string table;
    for (std::size_t i = 0; i < count; ++i) {
        const Children allowed = children(settings.schema(), path, i);
        table = join_path(table, path[i]);
        if (has(allowed.tables, "*")) {
            check_name(path[i]);
        } else if (const Parameter* parameter = settings.find(table)) {
            throw InputError(
                fmt::format("'{}' is no table; expected {}", path[i], describe_values(*parameter)));
        } else if (!has(allowed.tables, path[i])) {
            throw InputError(unknown_key(settings.schema(), path[i], allowed));
        }
    }
}

std::string last_key(const std::string& path) {
    return path.substr(path.rfind('.') + 1);
}

const Parameter* find_named(const std::vector<Parameter>& parameters, const std::string& name) {
    for (const Parameter& parameter : parameters)
        if (parameter.name == name) return &parameter;
    return nullptr;
}

/// `whole` as a table, with one part changed; nothing takes the part out.
Value with_part(const Parameter& parameter, const Value& whole, const std::string& key,
                const Value& value) {
    Parts names;
    Value::Table table;
    for (const Parameter& part : parameter.parts) {
        names.push_back(part.name);
        const Value& kept = part.name == key ? value : part_of(whole, part);
        if (!kept.is_none()) table.set(part.name, checked(part, kept));
    }
    if (!has(names, key))
        throw InputError(fmt::format("unknown key '{}'; {}", key, suggest(key, names)));
    return table;
}

/// What a value cannot show while it is being set: that it has all its parts, and names only
/// species.
void check_given(const Settings& settings, const std::string& path, const Parameter& parameter,
                 Parts names) {
    const Value& value = settings.get(path);
    for (const Parameter& part : parameter.parts) {
        if (part.required && part_of(value, part).is_none())
            settings.refuse(path, fmt::format("'{}' is missing; expected {}", part.name,
                                              describe_values(parameter)));
    }
    if (parameter.kind != Kind::species) return;
    names.insert(names.end(), parameter.choices.begin(), parameter.choices.end());
    for (const Value& name : value.list()) {
        if (has(names, name.text())) continue;
        settings.refuse(path, fmt::format("there is no species {}; {}", to_toml(name),
                                          suggest(name.text(), names)));
    }
}

[[noreturn]] void refuse_at(std::string_view origin, std::string_view path,
                            std::string_view problem) {
    throw InputError(fmt::format("{}: {}: {}", origin, path, problem));
}

}  // namespace

std::string join_path(std::string_view table, std::string_view key) {
    return table.empty() ? std::string(key) : fmt::format("{}.{}", table, key);
}

std::string parent_path(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    return std::string(dot == std::string_view::npos ? "" : path.substr(0, dot));
}

void check_name(std::string_view name) {
    const auto is_letter = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '_' ||
               static_cast<unsigned char>(letter) >= 0x80;
    };
    const auto is_allowed = [&](char letter) {
        return is_letter(letter) || letter == '-' || letter == ' ';
    };
    if (name.empty() || name.size() > max_name_bytes || !is_letter(name.front()) ||
        name.back() == ' ' || !std::all_of(name.begin(), name.end(), is_allowed)) {
        throw InputError(
            fmt::format("{} cannot be a name; use 1 to {} letters, digits and '_', with '-' or "
                        "spaces between them",
                        to_toml(std::string(name.substr(0, 100))), max_name_bytes));
    }
}

Settings::Settings(const Schema& schema, const std::string& source) : schema_(&schema) {
    open("", source);
}

void Settings::open(const std::string& table, const std::string& origin) {
    if (has_table(table)) return;
    if (with_parts(table)) {
        set(table, Value::Table{}, origin);
        return;
    }
    const Parts parts = split(table, '.');
    try {
        check_table(*this, parts, parts.size());
    } catch (const InputError& error) {
        refuse_at(origin, table, error.what());
    }
    if (!table.empty()) open(parent_path(table), origin);
    opened_.emplace(table, origin);
    for (const std::string& name : children(*schema_, parts, parts.size()).tables) {
        const std::string inner = join_path(table, name);
        const Section* section = find_section(*schema_, inner);
        if (name != "*" && section && !section->optional) open(inner, origin);
    }
}

void Settings::set(const std::string& path, const Value& value, const std::string& origin) {
    const Parts parts = split(path, '.');
    const std::string outer = parent_path(path);
    Value stored;
    if (const Parameter* whole = with_parts(outer)) {
        try {
            stored = with_part(*whole, get(outer), parts.back(), value);
        } catch (const InputError& error) {
            refuse_at(origin, path, error.what());
        }
        set(outer, stored, origin);
        return;
    }
    try {
        if (parts.empty()) throw InputError("the key is empty");
        check_table(*this, parts, parts.size() - 1);
        const Parameter* parameter = find(path);
        if (!parameter) {
            const Children allowed = children(*schema_, parts, parts.size() - 1);
            if (has(allowed.tables, parts.back()) || has(allowed.tables, "*"))
                throw InputError(fmt::format("expected a table, [{}], not a value", path));
            throw InputError(unknown_key(*schema_, parts.back(), allowed));
        }
        if (!value.is_none()) stored = checked(*parameter, value);
    } catch (const InputError& error) {
        refuse_at(origin, path, error.what());
    }
    if (stored.is_none()) {
        values_.erase(path);
        return;
    }
    open(outer, origin);
    values_.insert_or_assign(path, Entry{std::move(stored), origin});
}

const Value& Settings::get(const std::string& path) const {
    if (const auto entry = values_.find(path); entry != values_.end()) return entry->second.value;
    const Parameter* parameter = find(path);
    if (!parameter) throw InputError(fmt::format("{}: no such parameter", path));
    const std::string outer = parent_path(path);
    return with_parts(outer) ? part_of(get(outer), *parameter) : parameter->default_value;
}

const Parameter* Settings::find(const std::string& path) const {
    const std::string outer = parent_path(path);
    if (const Section* section = find_section(*schema_, outer))
        return find_named(section->parameters, last_key(path));
    const Parameter* whole = with_parts(outer);
    return whole ? find_named(whole->parts, last_key(path)) : nullptr;
}

const Parameter* Settings::with_parts(const std::string& path) const {
    const Parameter* parameter = path.empty() ? nullptr : find(path);
    return parameter && !parameter->parts.empty() ? parameter : nullptr;
}

std::vector<Settings::Table> Settings::tables() const {
    std::vector<Table> found;
    const auto visit = [&](const auto& self, const std::string& table) -> void {
        if (!has_table(table)) return;
        if (const Section* section = find_section(*schema_, table))
            found.push_back({table, section});
        const Parts parts = split(table, '.');
        const Parts inner = children(*schema_, parts, parts.size()).tables;
        for (const std::string& name : has(inner, "*") ? names(table) : inner)
            self(self, join_path(table, name));
    };
    visit(visit, "");
    return found;
}

std::vector<std::string> Settings::names(const std::string& table) const {
    Parts found;
    const std::string prefix = table + ".";
    for (auto entry = opened_.lower_bound(prefix);
         entry != opened_.end() && entry->first.starts_with(prefix); ++entry) {
        if (parent_path(entry->first) == table) found.push_back(entry->first.substr(prefix.size()));
    }
    return found;
}

void Settings::check_complete() const {
    const Parts species = names("species");
    for (const Table& table : tables()) {
        for (const Parameter& parameter : table.section->parameters) {
            const std::string path = join_path(table.path, parameter.name);
            if (parameter.required && !is_set(path))
                refuse(path, "missing; expected " + describe_values(parameter));
            if (is_set(path)) check_given(*this, path, parameter, species);
        }
    }
}

std::string Settings::remark(const std::string& path, std::string_view problem) const {
    std::string given = path;
    while (!is_set(given) && !has_table(given)) given = parent_path(given);
    return fmt::format("{}: {}: {}", is_set(given) ? values_.at(given).origin : opened_.at(given),
                       path, problem);
}

void Settings::refuse(const std::string& path, std::string_view problem) const {
    throw InputError(remark(path, problem));
}

}  // namespace throng
