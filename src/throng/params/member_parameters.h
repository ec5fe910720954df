#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "throng/core/portable.h"
#include "throng/params/by_agent.h"
#include "throng/params/distribution.h"

namespace throng {

/// `parameter`, taking { bold, timid } as well. It may differ by agent, and so may each of the two.
inline Parameter by_mood(Parameter parameter) {
    for (const char* mood : {"bold", "timid"}) {
        parameter.parts.push_back(by_agent(
            {.name = mood, .unit = parameter.unit, .range = parameter.range, .required = true}));
    }
    parameter.form = "{ bold = ..., timid = ... }";
    return by_agent(std::move(parameter));
}

/// Whether the value of a parameter from by_mood() is { bold, timid }.
inline bool has_moods(const Parameter& parameter, const Value& value) {
    return value.is_table() && !differs_by_agent(parameter, value);
}

/// A parameter, and the member of `T` that takes its value. A Word takes a count (0 for "all"), a
/// flag or the index of a choice. A parameter that is unset and has no default leaves its member
/// alone.
template <class T>
struct MemberParameter {
    std::variant<std::monostate, float T::*, Word T::*, ByAgent T::*, ByMood T::*> member;
    Parameter parameter;
};

template <class T>
using MemberParameters = std::vector<MemberParameter<T>>;

template <class T>
std::vector<Parameter> parameters_of(const MemberParameters<T>& fields) {
    std::vector<Parameter> parameters;
    parameters.reserve(fields.size());
    for (const MemberParameter<T>& field : fields) parameters.push_back(field.parameter);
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

/// Gives the number at a path, whether or not it differs by agent.
using ReadByAgent = std::function<ByAgent(const std::string& path)>;

template <class T>
T read_fields(const MemberParameters<T>& fields, const Settings& settings, const std::string& table,
              const ReadByAgent& read) {
    T values{};
    for (const auto& [member, parameter] : fields) {
        const std::string path = join_path(table, parameter.name);
        const Value& value = settings.get(path);
        if (value.is_none()) continue;
        if (const auto* number = std::get_if<float T::*>(&member))
            values.** number = static_cast<float>(value.number());
        if (const auto* word = std::get_if<Word T::*>(&member))
            values.** word = word_of(parameter, value);
        if (const auto* own = std::get_if<ByAgent T::*>(&member)) values.** own = read(path);
        if (const auto* moods = std::get_if<ByMood T::*>(&member)) {
            const bool by_moods = has_moods(parameter, value);
            const ByAgent bold = read(by_moods ? path + ".bold" : path);
            values.** moods = {bold, by_moods ? read(path + ".timid") : bold};
        }
    }
    return values;
}

}  // namespace throng
