#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "throng/core/text.h"
#include "throng/experiment/axis.h"
#include "throng/experiment/request.h"
#include "throng/scenario/scenario.h"

namespace throng {
namespace {

using Notes = std::vector<std::string>;

bool is_flag(const std::string& origin) {
    return origin.starts_with("--");
}

std::int64_t positive(const std::optional<Sourced<std::int64_t>>& given, std::int64_t otherwise) {
    constexpr std::int64_t most = 2'000'000'000;
    if (!given) return otherwise;
    if (given->value >= 1 && given->value <= most) return given->value;
    throw InputError(
        fmt::format("{}: expected 1 to {}, not {}", given->origin, most, given->value));
}

void choose_design(Experiment& experiment, const Request& request, Notes& notes) {
    if (request.design) {
        const std::vector<std::string> names = {"grid", "lhs", "sobol"};
        const auto found = std::find(names.begin(), names.end(), lowercase(request.design->value));
        if (found == names.end()) {
            throw InputError(fmt::format("{}: there is no design '{}'; {}", request.design->origin,
                                         request.design->value,
                                         suggest(request.design->value, names)));
        }
        experiment.design = static_cast<Design>(found - names.begin());
        if (experiment.design != Design::grid && !request.samples) {
            throw InputError(fmt::format("{}: {} needs a number of samples, as in --samples 64",
                                         request.design->origin, *found));
        }
    }
    if (experiment.design != Design::grid) {
        const std::int64_t samples = experiment.samples = positive(request.samples, 0);
        if (experiment.design == Design::sobol && (samples & (samples - 1)) != 0)
            notes.emplace_back("a Sobol design is most even with 2, 4, 8, 16 ... samples");
        return;
    }
    if (!request.samples) return;
    const bool overridden =
        request.design && is_flag(request.design->origin) && !is_flag(request.samples->origin);
    if (overridden) return;
    throw InputError(request.samples->origin +
                     ": a grid has no samples; add --design lhs or --design sobol");
}

struct GivenAxis {
    Axis axis;
    std::string origin;
};

/// An axis of a flag takes the place of a file's axis of the same paths.
void add_axis(std::vector<GivenAxis>& axes, GivenAxis added, const Settings& settings) {
    const auto same = std::find_if(axes.begin(), axes.end(), [&](const GivenAxis& one) {
        return is_flag(added.origin) && !is_flag(one.origin) && one.axis.paths == added.axis.paths;
    });
    const auto refuse = [&](std::string_view problem) {
        throw InputError(fmt::format("{}: {}: {}", added.origin, added.axis.name, problem));
    };
    if (has_word(added.axis.paths, "seed")) refuse("replicates have the seeds; give --seeds N");
    if (!added.axis.cases.empty() &&
        (settings.find(added.axis.name) != nullptr ||
         has_word({"", "run", "hash", "error"}, lowercase(added.axis.name))))
        refuse("the table of runs may have a column of this name; give the cases another");
    for (auto other = axes.begin(); other != axes.end(); ++other) {
        if (other == same) continue;
        if (other->axis.name == added.axis.name) refuse("this is varied twice");
        for (const std::string& path : added.axis.paths)
            for (const std::string& taken : other->axis.paths)
                if (paths_overlap(path, taken))
                    refuse(fmt::format("{} is varied already, by {}", taken, other->axis.name));
    }
    if (same == axes.end()) {
        axes.push_back(std::move(added));
        return;
    }
    if (same->axis.cases.empty()) added.axis.label = same->axis.label;
    *same = std::move(added);
}

std::vector<Axis> make_axes(const Experiment& experiment, const Request& request,
                            const std::vector<std::string>& set_by_flags, Notes& notes) {
    const auto is_set = [&](const std::string& path) { return has_word(set_by_flags, path); };
    std::vector<GivenAxis> given;
    for (const Request::Vary& vary : request.axes) {
        Axis axis = make_axis(experiment.settings, vary, notes);
        if (!is_flag(vary.origin) && !axis.paths.empty() &&
            std::all_of(axis.paths.begin(), axis.paths.end(), is_set)) {
            notes.push_back(fmt::format("{} is not varied, since a flag sets it", axis.name));
            continue;
        }
        add_axis(given, {std::move(axis), vary.origin}, experiment.settings);
    }
    std::vector<Axis> axes;
    for (auto& [axis, origin] : given) {
        if (axis.span && experiment.design == Design::grid) {
            throw InputError(fmt::format(
                "{}: {}: the range needs a count of values, as in {}", origin, axis.name,
                is_flag(origin) ? fmt::format("{}:{}:5", axis.span->low, axis.span->high)
                                : "count = 5"));
        }
        for (const std::string& path : axis.paths) {
            if (is_set(path) && axis.cases.empty())
                notes.push_back(fmt::format("setting {} has no effect: it is varied", path));
        }
        axes.push_back(std::move(axis));
    }
    return axes;
}

/// The first value that an axis gives to one of its paths; nothing if a case leaves that alone.
Value first_value(const Axis& axis, std::size_t path) {
    if (axis.cases.empty()) return axis.span ? Value(axis.span->low) : axis.values.front();
    const auto lacks = [&](const Value::List& one) { return one[path].is_none(); };
    return std::any_of(axis.cases.begin(), axis.cases.end(), lacks) ? Value()
                                                                    : axis.cases.front()[path];
}

/// The folder's scenario must stand alone. So a variable that only an axis defines gets that
/// axis's first value, and so does all that is varied where a formula fails without it.
void fill_from_axes(Experiment& experiment) {
    Settings& settings = experiment.settings;
    const auto fill_where = [&](const auto& is_wanted) {
        for (const Axis& axis : experiment.axes) {
            for (std::size_t i = 0; i < axis.paths.size(); ++i) {
                const Value first = first_value(axis, i);
                if (!first.is_none() && is_wanted(axis.paths[i]))
                    settings.set(axis.paths[i], first, "--vary");
            }
        }
    };
    fill_where([&](const std::string& path) {
        return parent_path(path) == "vars" && !settings.is_set(path);
    });
    if (settings.used().problem.empty()) return;
    fill_where([&](const std::string& path) { return settings.find(path) != nullptr; });
}

}  // namespace

Experiment make_experiment(const Request& request, Notes& notes) {
    const ScenarioSource& source = request.scenario;
    Experiment experiment{.title = request.title,
                          .about = request.about,
                          .scenario = source.name,
                          .settings = parse_scenario(source),
                          .seeds = positive(request.seeds, 1),
                          .series = request.series,
                          .metrics = request.metrics,
                          .references = request.references,
                          .hold = positive(request.hold, 0)};
    Settings& settings = experiment.settings;
    Notes found;
    std::vector<std::string> set_by_flags;
    for (const Request::Assignment& assignment : request.sets) {
        for (const Settings::Given& given : assign(settings, assignment, found)) {
            experiment.sets.push_back(given.path + "=" + to_toml(given.value));
            if (is_flag(assignment.origin)) set_by_flags.push_back(given.path);
        }
    }
    if (experiment.title.empty()) experiment.title = settings.get("title").text();
    if (settings.get("seed").whole() >
        std::numeric_limits<std::int64_t>::max() - experiment.seeds + 1)
        settings.refuse("seed", "the last replicate's seed would pass 2^63 - 1; give a lower one");

    choose_design(experiment, request, found);
    experiment.axes = make_axes(experiment, request, set_by_flags, found);
    fill_from_axes(experiment);
    // Each value of an axis repeats what there is to say of its path.
    for (const std::string& note : found)
        if (!has_word(notes, note)) notes.push_back(note);
    return experiment;
}

}  // namespace throng
