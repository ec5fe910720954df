#include "throng/experiment/experiment.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/experiment/run_result.h"
#include "throng/params/scripted_rules.h"
#include "throng/scenario/scenario.h"

namespace throng {

std::string name_of(Design design) {
    if (design == Design::grid) return "grid";
    return design == Design::lhs ? "lhs" : "sobol";
}

bool Axis::is_numeric() const {
    return std::all_of(values.begin(), values.end(),
                       [](const Value& value) { return value.is_number(); });
}

Experiment with_paths(Experiment experiment,
                      const std::function<std::string(const std::string&)>& change) {
    experiment.settings = with_paths(experiment.settings, change);
    const auto change_in = [&](const std::string& path, Value& value) {
        value = with_files(experiment.settings.find(path), value, change);
    };
    for (Axis& axis : experiment.axes) {
        for (Value::List& given : axis.cases)
            for (std::size_t i = 0; i < given.size(); ++i) change_in(axis.paths[i], given[i]);
        if (!axis.cases.empty()) continue;
        for (Value& value : axis.values) change_in(axis.paths.front(), value);
    }
    return experiment;
}

std::string shell_word(const std::string& word) {
    constexpr const char* safe =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=:,./@%";
    if (!word.empty() && word.find_first_not_of(safe) == std::string::npos) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

std::string plain_text(const Value& value) {
    if (value.is_text()) return value.text();
    if (value.is_number() && !value.is_whole()) return fmt::format("{}", value.number());
    return to_toml(value);
}

std::string level_text(const Value::List& values, const Value& value) {
    if (!value.is_text() || value.text().find('\n') == std::string::npos) return plain_text(value);
    const std::string_view name = function_of(value.text());
    const auto shares_it = [&](const Value& other) {
        return other.is_text() && other != value && function_of(other.text()) == name;
    };
    if (!name.empty() && std::none_of(values.begin(), values.end(), shares_it))
        return std::string(name);
    return fmt::format("script {}",
                       std::find(values.begin(), values.end(), value) - values.begin() + 1);
}

std::vector<std::string> Measures::headings() const {
    std::vector<std::string> all;
    all.reserve(size());
    for (const std::string& metric : metrics) all.push_back("final." + metric);
    for (const std::string& metric : metrics) all.push_back("mean." + metric);
    for (const std::string& event : events) all.push_back("events." + event);
    for (const std::string& event : conditions) all.push_back("undecided." + event);
    return all;
}

}  // namespace throng
