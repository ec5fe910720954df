#include "throng/experiment/axis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "throng/core/error.h"
#include "throng/params/common_schemas.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/overrides.h"
#include "throng/scenario/text/paths.h"

namespace throng {
namespace {

using Notes = std::vector<std::string>;

[[noreturn]] void refuse(const Request::Vary& vary, std::string_view problem) {
    throw InputError(fmt::format("{}: {}: {}", vary.origin, vary.path, problem));
}

/// With its formulas, which Settings::get() would work out.
Value given_value(const Settings& settings, const std::string& path) {
    const auto given = settings.given().values.find(path);
    if (given != settings.given().values.end()) return given->second.value;
    if (settings.find(parent_path(path)) == nullptr) return settings.get(path);
    const Value whole = given_value(settings, parent_path(path));
    return part_of(whole, *settings.find(path));
}

/// The parameter that `path` is, or is a part of.
std::string whole_parameter(const Settings& settings, std::string path) {
    while (settings.find(parent_path(path)) != nullptr && settings.find(path)->kind != Kind::any)
        path = parent_path(path);
    return path;
}

/// For a key of an event's `set`, the parameter that the event sets. Null if there is none.
const Parameter* parameter_behind(const Settings& settings, const std::string& path) {
    const std::string around = assignments_around(path);
    if (around.empty()) return settings.find(path);
    try {
        return settings.find(full_paths(settings, path.substr(around.size() + 1)).front());
    } catch (const InputError&) {
        return nullptr;  // refused when the event is checked
    }
}

/// What the parameter makes of a value as it was typed.
Value level_of(Settings settings, const Request::Vary& vary, const std::string& text,
               Notes& notes) {
    return assign(settings, {vary.path, text, vary.origin, vary.folder}, notes).front().value;
}

void add_cases(Axis& axis, const Settings& settings, const std::vector<Request::Case>& cases,
               Notes& notes) {
    for (const Request::Case& one : cases) {
        axis.values.emplace_back(one.name);
        Value::List& values = axis.cases.emplace_back();
        Settings changed = settings;
        for (const Request::Assignment& assignment : one.sets) {
            for (const Settings::Given& given : assign(changed, assignment, notes)) {
                const auto index = static_cast<std::size_t>(
                    std::find(axis.paths.begin(), axis.paths.end(), given.path) -
                    axis.paths.begin());
                if (index == axis.paths.size()) axis.paths.push_back(given.path);
                values.resize(axis.paths.size());
                values[index] = given.value;
            }
        }
    }
    for (Value::List& values : axis.cases) values.resize(axis.paths.size());
}

/// Each value of a whole table sets several keys, as a case does.
std::vector<Request::Case> tables_as_cases(const Request::Vary& vary) {
    if (vary.range) refuse(vary, "this is no parameter that takes a number");
    std::vector<Request::Case> cases;
    cases.reserve(vary.values.size());
    for (const std::string& text : vary.values)
        cases.push_back({text, {{vary.path, text, vary.origin, vary.folder}}});
    return cases;
}

void add_range(Axis& axis, const Settings& settings, const Request::Vary& vary, const Span& span,
               Notes& notes) {
    if (!std::isfinite(span.high - span.low) || span.low >= span.high) {
        refuse(vary, fmt::format("a range goes from a lower number to a higher one, not from {} "
                                 "to {}",
                                 span.low, span.high));
    }
    for (const double end : {span.low, span.high})
        if (!level_of(settings, vary, to_toml(end), notes).is_number())
            refuse(vary, "this takes no number, and so no range; list its values");
    if (!vary.count) {
        axis.span = span;
        return;
    }
    const std::int64_t count = *vary.count;
    if (count < 2 || count > max_axis_values) {
        refuse(vary, fmt::format("expected a count of 2 to {} values, not {}{}", max_axis_values,
                                 count, count < 2 ? "" : "; the design lhs takes more samples"));
    }
    const auto gaps = static_cast<double>(count - 1);
    if (axis.is_whole && gaps > span.high - span.low) {
        refuse(vary, fmt::format("it takes whole numbers, and there are only {} from {} to {}",
                                 span.high - span.low + 1, span.low, span.high));
    }
    for (std::int64_t i = 0; i < count; ++i) {
        const double number = number_within(span, static_cast<double>(i) / gaps);
        if (axis.is_whole) {
            axis.values.emplace_back(std::int64_t{std::llround(number)});
        } else {
            axis.values.emplace_back(number);
        }
    }
}

}  // namespace

double number_within(const Span& span, double share) {
    if (share >= 1) return span.high;
    if (share <= 0) return span.low;
    const double number = span.low + share * (span.high - span.low);
    const std::string largest = fmt::format("{:e}", std::max(-span.low, span.high));
    const int decimals = 14 - std::stoi(largest.substr(largest.find('e') + 1));
    if (decimals < 0) return number;
    const double rounded = std::strtod(fmt::format("{:.{}f}", number, decimals).c_str(), nullptr);
    return rounded == 0 ? 0 : std::clamp(rounded, span.low, span.high);
}

std::vector<Settings::Given> assign(Settings& settings, const Request::Assignment& assignment,
                                    Notes& notes) {
    const auto& [typed, text, origin, folder] = assignment;
    const std::vector<std::string> targets = resolve_path(settings, typed, origin);
    const std::vector<std::string> keys =
        apply_override(settings, typed + "=" + text, origin, notes);

    std::vector<Settings::Given> given;
    const auto add = [&, &origin = origin, &folder = folder](const std::string& path) {
        if (!given.empty() && given.back().path == path) return;
        const Value typed_value = given_value(settings, path);
        const Value value = with_files(settings.find(path), typed_value, [&](const auto& file) {
            return (std::filesystem::path(folder) / file).string();
        });
        if (!(value == typed_value)) settings.set(path, value, origin);
        given.push_back({path, value, origin});
    };
    for (const std::string& target : targets) {
        const std::size_t before = given.size();
        if (settings.find(target)) {
            add(target);
            continue;
        }
        for (const std::string& key : keys)
            if (key.starts_with(target + ".")) add(whole_parameter(settings, key));
        if (given.size() == before) given.push_back({target, Value::Table{}, origin});
    }
    return given;
}

Axis make_axis(const Settings& settings, const Request::Vary& vary, Notes& notes) {
    if (std::max(vary.values.size(), vary.cases.size()) > max_axis_values)
        refuse(vary, fmt::format("an axis may list at most {} values", max_axis_values));
    Axis axis{.name = vary.path};
    if (!vary.cases.empty()) {
        add_cases(axis, settings, vary.cases, notes);
    } else {
        const std::vector<std::string> paths = resolve_path(settings, vary.path, vary.origin);
        if (paths.size() == 1) axis.name = paths.front();
        if (settings.find(paths.front())) {
            axis.paths = paths;
            if (const Parameter* parameter = parameter_behind(settings, paths.front())) {
                axis.unit = parameter->unit;
                axis.is_whole = parameter->kind == Kind::count;
            }
            if (vary.range) add_range(axis, settings, vary, *vary.range, notes);
            for (const std::string& text : vary.values)
                axis.values.push_back(level_of(settings, vary, text, notes));
        } else {
            // A path that is neither a parameter nor a table gets its own message from this.
            if (vary.range) level_of(settings, vary, to_toml(vary.range->low), notes);
            add_cases(axis, settings, tables_as_cases(vary), notes);
        }
    }
    axis.label = vary.label.empty() ? axis.name : vary.label;

    std::set<std::string> seen;
    for (const Value& value : axis.values)
        if (!seen.insert(to_toml(value)).second)
            refuse(vary, fmt::format("{} comes twice; for replicates, give seeds", to_toml(value)));
    return axis;
}

bool paths_overlap(const std::string& a, const std::string& b) {
    return a == b || a.starts_with(b + ".") || b.starts_with(a + ".");
}

}  // namespace throng
