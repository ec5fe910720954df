#pragma once

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "throng/core/portable.h"
#include "throng/model/by_mood.h"
#include "throng/model/settings.h"

namespace throng {

/// `parameter`, taking { bold, timid } as well.
inline Parameter by_mood(Parameter parameter) {
    for (const char* mood : {"bold", "timid"}) {
        parameter.parts.push_back(
            {.name = mood, .unit = parameter.unit, .range = parameter.range, .required = true});
    }
    parameter.form = "{ bold = ..., timid = ... }";
    return parameter;
}

/// A parameter, and the member of `T` that takes its value. A Word takes a count (0 for "all"), a
/// flag or the index of a choice. A parameter that is unset and has no default leaves its member
/// alone.
template <class T>
struct Field {
    std::variant<std::monostate, float T::*, Word T::*, ByMood T::*> member;
    Parameter parameter;
};

template <class T>
using Fields = std::vector<Field<T>>;

template <class T>
std::vector<Parameter> parameters_of(const Fields<T>& fields) {
    std::vector<Parameter> parameters;
    parameters.reserve(fields.size());
    for (const Field<T>& field : fields) parameters.push_back(field.parameter);
    return parameters;
}

inline Word word_of(const Parameter& parameter, const Value& value) {
    if (value.is_flag()) return value.flag() ? 1 : 0;
    if (value.is_whole()) return static_cast<Word>(value.whole());
    // "all" is no choice of a count, which has none, and so comes out as 0.
    const auto& choices = parameter.choices;
    return static_cast<Word>(std::find(choices.begin(), choices.end(), value.text()) -
                             choices.begin());
}

template <class T>
T read_fields(const Fields<T>& fields, const Settings& settings, const std::string& table) {
    T values{};
    for (const auto& [member, parameter] : fields) {
        const Value& value = settings.get(join_path(table, parameter.name));
        if (value.is_none()) continue;
        if (const auto* number = std::get_if<float T::*>(&member))
            values.** number = static_cast<float>(value.number());
        if (const auto* word = std::get_if<Word T::*>(&member))
            values.** word = word_of(parameter, value);
        if (const auto* moods = std::get_if<ByMood T::*>(&member)) {
            values.** moods = {static_cast<float>(part_of(value, parameter.parts[0]).number()),
                               static_cast<float>(part_of(value, parameter.parts[1]).number())};
        }
    }
    return values;
}

}  // namespace throng
