#include "throng/report/units.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <optional>

#include "throng/report/words.h"

namespace throng::report {
namespace {

/// What `path` says that a world unit or a step is, if that is meant and the same in all runs.
std::optional<double> stated_scale(const Experiment& experiment, const std::string& path) {
    const Settings& settings = experiment.settings;
    if (settings.find(path) == nullptr) return std::nullopt;
    const auto given = settings.given().values.find(path);
    const bool is_derived =
        given != settings.given().values.end() && is_formula(given->second.value);
    for (const Axis& axis : experiment.axes)
        for (const std::string& varied : axis.paths)
            if (varied == path || (is_derived && varied.starts_with("vars."))) return std::nullopt;
    const double scale = settings.get(path).number();
    // Every scenario has a 1 that it never chose.
    const Value& stated = settings.get("report.units");
    const bool is_meant = stated.is_none() ? scale != 1 : stated == Value(true);
    return is_meant ? std::optional(scale) : std::nullopt;
}

struct Phrase {
    std::string_view stored;
    std::string_view shown;
    int power;
};

/// Replaces the first of the phrases that the unit has. Returns its power, or 0 for none.
int rewrite(std::string& unit, std::initializer_list<Phrase> phrases) {
    for (const auto& [stored, shown, power] : phrases) {
        const std::size_t at = unit.find(stored);
        if (at == std::string::npos) continue;
        unit.replace(at, stored.size(), shown);
        return power;
    }
    return 0;
}

std::string in_seconds_too(const Experiment& experiment, std::int64_t steps,
                           const std::string& words) {
    const Conversion time = conversion_for(experiment, "steps");
    if (!time) return words;
    return number(time.factor * static_cast<double>(steps), 6) + " s (" + words + ")";
}

}  // namespace

std::string Conversion::named(const std::string& label) const {
    const std::string ending = " (" + unit + ")";
    return unit.empty() || label.ends_with(ending) ? label : label + ending;
}

Conversion conversion_for(const Experiment& experiment, const std::string& unit) {
    Conversion conversion{.unit = unit};
    const auto convert = [&](const std::string& path, std::initializer_list<Phrase> phrases) {
        if (const std::optional<double> scale = stated_scale(experiment, path))
            conversion.factor *= std::pow(*scale, rewrite(conversion.unit, phrases));
    };
    convert("world.meters_per_unit", {{"world units²", "m²", 2},
                                      {"/ world units", "/ m", -1},
                                      {"world units", "m", 1},
                                      {"and world unit", "and m", -1}});
    convert("world.seconds_per_step", {{" a step", " a second", -1}, {"steps", "s", 1}});
    if (conversion.unit == unit) return {};
    if (conversion.unit.starts_with("m ")) rewrite(conversion.unit, {{" a second", "/s", 0}});
    return conversion;
}

Conversion conversion_for(const Experiment& experiment, const Axis& axis) {
    const auto is_plain = [](const Value& value) {
        return value.is_number() || value == Value("all");
    };
    return std::all_of(axis.values.begin(), axis.values.end(), is_plain)
               ? conversion_for(experiment, axis.unit)
               : Conversion();
}

std::string duration_words(const Experiment& experiment, std::int64_t steps) {
    return in_seconds_too(experiment, steps, counted(steps, "step"));
}

std::string moment_words(const Experiment& experiment, std::int64_t step) {
    return in_seconds_too(experiment, step, "step " + std::to_string(step));
}

}  // namespace throng::report
