#include "throng/params/parts.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/error.h"
#include "throng/core/text.h"

namespace throng {
namespace {

const Parameter& declared_part(const Parameter& parameter, const std::string& key) {
    std::vector<std::string> names;
    for (const Parameter& part : parameter.parts) {
        if (part.name == key) return part;
        names.push_back(part.name);
    }
    throw InputError(fmt::format("unknown key '{}'; {}", key, suggest(key, names)));
}

}  // namespace

Value with_part(const Parameter& parameter, const Value& whole, const std::string& key,
                const Value& value) {
    const Parameter& changed = declared_part(parameter, key);
    if (const Parameter* first = first_part(parameter, whole);
        first && first->form != changed.form) {
        throw InputError(fmt::format("'{}' does not go with '{}'; give the whole of '{}', as {}",
                                     key, first->name, parameter.name, describe_values(parameter)));
    }
    Value::Table table;
    for (const Parameter& part : parameter.parts) {
        if (part.form != changed.form) continue;
        // Defaults stay out, so that `like` can tell what was given.
        const bool is_given = whole.is_table() ? whole.table().find(part.name) != nullptr
                                               : part.default_value.is_none();
        if (part.name != key && !is_given) continue;
        const Value& kept = part.name == key ? value : part_of(whole, part);
        if (!kept.is_none()) table.set(part.name, checked(part, kept));
    }
    return table;
}

Value with_parts_of(const Parameter& parameter, const Value& own, const Value& inherited) {
    if (!own.is_table() || parameter.parts.empty()) return own;
    const Parameter* own_first = first_part(parameter, own);
    const Parameter* lent_first = first_part(parameter, inherited);
    if (own_first && lent_first && own_first->form != lent_first->form) return own;
    Value result = inherited;
    for (const std::string& key : own.table().keys) {
        const Parameter& part = declared_part(parameter, key);
        result = with_part(parameter, result, key,
                           with_parts_of(part, part_of(own, part), part_of(inherited, part)));
    }
    return result.is_none() ? own : result;
}

Value with_default_parts(const Parameter& parameter, const Value& value) {
    if (!value.is_table() || parameter.parts.empty()) return value;
    Value::Table table;
    for (const Parameter& part : parameter.parts)
        if (const Value& kept = part_of(value, part); !kept.is_none()) table.set(part.name, kept);
    return table;
}

void check_parts(const Parameter& parameter, const Value& value) {
    if (parameter.kind == Kind::any) return;
    if (!value.is_table()) return;
    const Parameter* first = first_part(parameter, value);
    if (!first) throw InputError("the table is empty; expected " + describe_values(parameter));
    for (const Parameter& part : parameter.parts) {
        if (part.form != first->form) continue;
        if (part.required && part_of(value, part).is_none())
            throw InputError(
                fmt::format("'{}' is missing; expected {}", part.name, describe_values(parameter)));
        try {
            check_parts(part, part_of(value, part));
        } catch (const InputError& error) {
            throw InputError(fmt::format("in '{}', {}", part.name, error.what()));
        }
    }
}

}  // namespace throng
