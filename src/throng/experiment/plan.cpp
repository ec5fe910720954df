#include "throng/experiment/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "throng/core/error.h"
#include "throng/experiment/axis.h"
#include "throng/experiment/sampling.h"
#include "throng/scenario/text/studio_keys.h"

namespace throng {
namespace {

constexpr double max_runs = 1e12;
constexpr std::size_t max_axes = 100;

/// `share` is within (0, 1). Whole numbers and listed values each get an equal part of it.
Value value_within(const Axis& axis, double share) {
    if (!axis.span)
        return axis
            .values[static_cast<std::size_t>(share * static_cast<double>(axis.values.size()))];
    if (!axis.is_whole) return number_within(*axis.span, share);
    const double choices = axis.span->high - axis.span->low + 1;
    return static_cast<std::int64_t>(axis.span->low + std::floor(share * choices));
}

/// Calls visit(path, value) for each path of an axis; the value is nothing where a case has none.
template <class Visit>
void for_each_path(const Axis& axis, const Value& value, const Visit& visit) {
    const Value::List* of_case = nullptr;
    if (!axis.cases.empty()) {
        const auto found = std::find(axis.values.begin(), axis.values.end(), value);
        of_case = &axis.cases.at(static_cast<std::size_t>(found - axis.values.begin()));
    }
    for (std::size_t i = 0; i < axis.paths.size(); ++i)
        visit(axis.paths[i], of_case ? (*of_case)[i] : value);
}

}  // namespace

Plan::Plan(Experiment experiment)
    : experiment_(std::move(experiment)), base_(without_studio(experiment_.settings)) {
    const std::vector<Axis>& axes = experiment_.axes;
    if (axes.size() > max_axes)
        throw InputError(
            fmt::format("{} axes are too many; the most is {}", axes.size(), max_axes));
    double points = 1;
    if (experiment_.design == Design::grid) {
        for (const Axis& axis : axes) points *= static_cast<double>(axis.values.size());
    } else if (axes.empty()) {
        throw InputError(
            fmt::format("the design {} needs something to vary; add --vary PATH=LOW:HIGH",
                        name_of(experiment_.design)));
    } else {
        points = static_cast<double>(experiment_.samples);
    }
    if (experiment_.design == Design::sobol) {
        points *= static_cast<double>(axes.size() + 2);
        sobol_ = std::make_shared<SobolSequence>(2 * axes.size(), seed_of(0));
    }
    if (const double runs = points * static_cast<double>(experiment_.seeds); runs > max_runs) {
        throw InputError(
            fmt::format("{:.3g} runs are too many, and the most is {:g}; give fewer values or "
                        "seeds, or sample with --design lhs",
                        runs, max_runs));
    }
    points_ = static_cast<std::int64_t>(points);
}

std::int64_t Plan::seed_of(std::int64_t run) const {
    return experiment_.settings.get("seed").whole() + run % experiment_.seeds;
}

Value::List Plan::values_at(std::int64_t point) const {
    const std::vector<Axis>& axes = experiment_.axes;
    Value::List values(axes.size());
    auto rest = static_cast<std::uint64_t>(point);
    for (std::size_t i = axes.size(); i-- > 0;) {
        if (experiment_.design == Design::grid) {
            values[i] = axes[i].values[rest % axes[i].values.size()];
            rest /= axes[i].values.size();
        } else if (experiment_.design == Design::lhs) {
            values[i] = value_within(
                axes[i],
                latin_hypercube(static_cast<std::uint32_t>(point),
                                static_cast<std::uint32_t>(experiment_.samples), i, seed_of(0)));
        } else {
            const auto sample = static_cast<std::uint32_t>(rest / (axes.size() + 2));
            const std::size_t place = rest % (axes.size() + 2);
            const bool from_b = place == 1 || place == i + 2;
            values[i] = value_within(axes[i], sobol_->at(sample, from_b ? axes.size() + i : i));
        }
    }
    return values;
}

std::vector<std::string> Plan::headings() const {
    std::vector<std::string> headings;
    for (const Axis& axis : experiment_.axes) {
        if (!axis.cases.empty()) headings.push_back(axis.name);
        headings.insert(headings.end(), axis.paths.begin(), axis.paths.end());
    }
    return headings;
}

Value::List Plan::cells(const Value::List& values) const {
    Value::List cells;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!experiment_.axes[i].cases.empty()) cells.push_back(values[i]);
        for_each_path(experiment_.axes[i], values[i],
                      [&](const std::string& /*path*/, const Value& one) { cells.push_back(one); });
    }
    return cells;
}

Settings Plan::settings_for(const Value::List& values, std::int64_t seed) const {
    std::vector<Settings::Given> given = {{"seed", seed, "--seeds"}};
    for (std::size_t i = 0; i < values.size(); ++i) {
        for_each_path(
            experiment_.axes[i], values[i], [&](const std::string& path, const Value& one) {
                if (one.is_none()) return;
                const bool opens = one.is_table() && experiment_.settings.find(path) == nullptr;
                given.push_back({path, opens ? Value() : one, "--vary"});
            });
    }
    Settings settings = base_;
    settings.give(given);
    return settings;
}

Settings Plan::settings_of(std::int64_t run) const {
    return settings_for(values_at(point_of(run)), seed_of(run));
}

std::vector<std::string> Plan::assignments(const Value::List& values) const {
    std::vector<std::string> all;
    for (std::size_t i = 0; i < values.size(); ++i) {
        for_each_path(experiment_.axes[i], values[i],
                      [&](const std::string& path, const Value& one) {
                          if (!one.is_none()) all.push_back(path + "=" + to_toml(one));
                      });
    }
    return all;
}

}  // namespace throng
