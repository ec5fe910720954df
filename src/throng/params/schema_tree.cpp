#include "throng/params/schema_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/params/common_schemas.h"
#include "throng/params/settings.h"
#include "throng/script/syntax.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;

std::string_view take_word(std::string_view& path) {
    const std::string_view word = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(word.size() + 1, path.size()));
    return word;
}

/// What is left of `pattern` if its first words fit all those of `table`. It goes letter by letter,
/// since most patterns fail at once, and starting a run asks this thousands of times.
std::optional<std::string_view> rest_after(std::string_view pattern, std::string_view table) {
    std::size_t wanted = 0;
    const auto ends_word = [](std::string_view path, std::size_t at) {
        return at >= path.size() || path[at] == '.';
    };
    for (std::size_t at = 0; at < table.size(); ++at, ++wanted) {
        if (wanted >= pattern.size()) return std::nullopt;
        if (pattern[wanted] == '*') {
            ++wanted;
            while (!ends_word(table, at)) ++at;
            continue;
        }
        for (; !ends_word(table, at); ++at, ++wanted)
            if (wanted == pattern.size() || pattern[wanted] != table[at]) return std::nullopt;
        if (!ends_word(pattern, wanted)) return std::nullopt;
    }
    return pattern.substr(std::min(wanted, pattern.size()));
}

/// A quick test that rules out most patterns for a table.
bool may_end_alike(std::string_view pattern, std::string_view table) {
    return pattern.empty() || table.empty() || pattern.back() == table.back() ||
           pattern.back() == '*' || table.back() == '.';
}

const Parameter* find_named(const std::vector<Parameter>& parameters, std::string_view name) {
    for (const Parameter& parameter : parameters)
        if (parameter.name == name || parameter.name == std::string_view("*")) return &parameter;
    return nullptr;
}

std::string unknown_key(const Schema& schema, const std::string& table, const std::string& key) {
    if (key == "step" && parent_path(table) == "events")
        return "unknown key 'step'; did you mean 'at'?";
    Names allowed;
    if (const Section* section = find_section(schema, table))
        for (const Parameter& parameter : section->parameters) allowed.push_back(parameter.name);
    for (const std::string& name : inner_tables(schema, table)) allowed.push_back(name);
    Names homes;
    for (const Section& section : schema) {
        if (is_aside_from_run(section.pattern) && !homes.empty()) continue;
        std::string home = section.pattern;
        for (auto star = home.find('*'); star != std::string::npos; star = home.find('*'))
            home.replace(star, 1, "NAME");
        for (const Parameter& parameter : section.parameters)
            if (parameter.name == key)
                homes.push_back(home.empty() ? "the top of the file" : "[" + home + "]");
    }
    if (!homes.empty() && nearest_word(key, allowed).empty())
        return fmt::format("unknown key '{}' here; it belongs in {}", key, join_words(homes, "or"));
    return fmt::format("unknown key '{}'; {}", key, suggest(key, allowed));
}

}  // namespace

std::string table_around(const std::string& path) {
    const std::string assignments = assignments_around(path);
    return assignments.empty() ? parent_path(path) : assignments;
}

const Section* find_section(const Schema& schema, const std::string& table) {
    for (const Section& section : schema)
        if (may_end_alike(section.pattern, table) && rest_after(section.pattern, table) == "")
            return &section;
    return nullptr;
}

const Parameter* find_parameter(const Schema& schema, const std::string& path) {
    if (path.empty()) return nullptr;
    const std::string outer = table_around(path);
    const std::string_view key = std::string_view(path).substr(path.rfind('.') + 1);
    if (const Section* section = find_section(schema, outer))
        return find_named(section->parameters, key);
    const Parameter* whole = find_parameter(schema, outer);
    return whole ? find_named(whole->parts, key) : nullptr;
}

Names inner_tables(const Schema& schema, const std::string& table) {
    Names found;
    for (const Section& section : schema) {
        std::string_view rest = rest_after(section.pattern, table).value_or("");
        if (rest.empty()) continue;
        const std::string_view word = take_word(rest);
        if (!word.empty() && !has_word(found, word)) found.emplace_back(word);
    }
    return found;
}

void check_table(const Schema& schema, const std::string& table) {
    std::string outer;
    for (const std::string& key : split(table, '.')) {
        const Names allowed = inner_tables(schema, outer);
        if (has_word(allowed, "*")) {
            check_name(key);
        } else if (const Parameter* parameter = find_parameter(schema, join_path(outer, key))) {
            if (parameter->parts.empty() || !find_parameter(schema, table)) {
                const bool is_plain = parameter->kind == Kind::number && parameter->parts.empty();
                throw InputError(fmt::format("'{}' is no table{}; expected {}", key,
                                             is_plain && table.starts_with("species.")
                                                 ? ", and cannot differ by agent or mood"
                                                 : "",
                                             describe_values(*parameter)));
            }
        } else if (!has_word(allowed, key)) {
            throw InputError(unknown_key(schema, outer, key));
        }
        outer = join_path(outer, key);
    }
}

const Parameter& declared_parameter(const Schema& schema, const std::string& path) {
    if (path.empty()) throw InputError("the key is empty");
    const std::string table = table_around(path);
    const std::string key = last_key(path);
    check_table(schema, table);
    if (const Parameter* parameter = find_parameter(schema, path)) {
        if (table == "vars") script::check_variable_name(key);
        if (parameter->name == "*" && parameter->kind != Kind::any) check_name(key);
        return *parameter;
    }
    if (const Names allowed = inner_tables(schema, table);
        has_word(allowed, key) || has_word(allowed, "*"))
        throw InputError(fmt::format("expected a table, [{}], not a value", path));
    throw InputError(unknown_key(schema, table, key));
}

void check_species(const std::string& name, const Names& known) {
    if (has_word(known, name)) return;
    throw InputError(
        fmt::format("there is no species {}; {}", to_toml(name), suggest(name, known)));
}

}  // namespace throng
