#include "throng/report/sweep/references.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/report/words.h"
#include "throng/scenario/text/paths.h"
#include "throng/script/formula.h"
#include "throng/script/number_functions.h"
#include "throng/stats/lanchester.h"

namespace throng::report {
namespace {

constexpr double max_duel_states = 1e9;  // a few seconds

Force force_of(const Settings& settings, const std::string& name) {
    const std::string species = "species." + name;
    if (!settings.has_table(species + ".fire"))
        throw InputError(fmt::format("duel: there is no species '{}' with a `fire`", name));
    const Value& count = settings.get(species + ".count");
    const Value& rate = settings.get(species + ".fire.rate");
    const Formula hit(plain_text(settings.get(species + ".fire.hit")));
    if (!count.is_number() || !rate.is_number() || !hit.names().empty() ||
        settings.get(species + ".hits_to_kill").number() != 1 ||
        settings.is_set(species + ".fire.ammunition") || settings.is_set(species + ".fire.cover")) {
        throw InputError(fmt::format(
            "duel: {} must have a count, one `rate`, a `hit` without r, a `hits_to_kill` of 1, and "
            "neither `ammunition` nor `cover`",
            name));
    }
    return {count.whole(), rate.number() * hit.evaluate({}),
            settings.get(species + ".fire.target").text() == "area"};
}

DuelOutcome duel_of(const Settings& settings, const std::vector<std::string>& species) {
    if (species.empty()) throw InputError(R"(name the two species, as in duel = ["red", "blue"])");
    const Force own = force_of(settings, species[0]);
    const Force other = force_of(settings, species[1]);
    if (static_cast<double>(own.count) * static_cast<double>(other.count) > max_duel_states)
        throw InputError("duel: these forces are too large; give Lanchester's law as a formula");
    return exact_duel(own, other);
}

double named_number(const Settings& settings, const Reference& reference, const std::string& name) {
    if (name == "duel.wins") return duel_of(settings, reference.duel).wins;
    if (name == "duel.survivors") return duel_of(settings, reference.duel).survivors;
    if (settings.is_set("vars." + name)) return settings.get("vars." + name).number();
    if (const std::optional<double> constant = script::built_in_constant(name)) return *constant;
    const Value& value = settings.get(resolve_path(settings, name, "in a formula").front());
    if (!value.is_number()) throw InputError(name + " is not one number");
    return value.number();
}

/// Where a formula has no value, as the root of a negative number, it is NaN.
Estimate expected_at(const Reference& reference, const Settings& settings) {
    const auto computed = [&](const Value& given) -> double {
        if (!given.is_text()) return given.is_none() ? NAN : given.number();
        const Formula formula(given.text(), settings.names("species"));
        std::map<std::string, double> numbers;
        for (const std::string& name : formula.names())
            numbers[name] = named_number(settings, reference, name);
        return formula.evaluate_leniently(
            [&](const std::string& name) { return numbers.at(name); });
    };
    try {
        return {computed(reference.value), computed(reference.low), computed(reference.high)};
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", reference.origin, error.what()));
    }
}

/// Nothing if a flag has fixed what its points lie along.
std::optional<std::size_t> axis_of_points(const Reference& reference,
                                          const Experiment& experiment) {
    if (reference.points.empty()) return std::nullopt;
    const std::string path =
        resolve_path(experiment.settings, reference.along, reference.origin + ": along").front();
    for (std::size_t axis = 0; axis < experiment.axes.size(); ++axis)
        if (experiment.axes[axis].cases.empty() && has_word(experiment.axes[axis].paths, path))
            return axis;
    return std::nullopt;
}

bool is_about(const Reference& reference, const Outcome& outcome) {
    return reference.metric == outcome.name || reference.metric == outcome.metric;
}

bool have_same_numbers(const Series& a, const Series& b) {
    const auto is_same = [](const Series::Point& p, const Series::Point& q) {
        return cells_of(p.y) == cells_of(q.y);
    };
    return std::equal(a.points.begin(), a.points.end(), b.points.begin(), b.points.end(), is_same);
}

/// `row` tells apart the lines of one reference, of which only the first is in the legend.
void add_reference(Series series, const std::string& row, const Bins& bins, Graph& graph,
                   Table& table) {
    constexpr std::size_t columns_with_names = 6;
    if (series.points.empty()) return;
    if (table.headings.size() < columns_with_names) {
        table.headings.insert(table.headings.begin(), "");
        for (std::vector<std::string>& cells : table.rows) cells.insert(cells.begin(), "the runs");
    }
    for (const auto& [x, y] : series.points) {
        std::vector<std::string> cells = cells_of(y);
        cells.insert(cells.begin(),
                     {series.label + in_brackets(row),
                      bins.is_numeric() ? number(x, 6) : bins.label(static_cast<std::size_t>(x)),
                      number(NAN)});
        table.rows.push_back(std::move(cells));
    }
    std::vector<std::string> named;
    for (const Series& other : graph.series)
        if (other.is_reference() && !other.label.empty()) named.push_back(other.label);
    series.look = std::find(named.begin(), named.end(), series.label) - named.begin();
    if (series.look < named.size()) series.label.clear();
    graph.series.push_back(std::move(series));
}

}  // namespace

void References::Mean::add(const Estimate& expected) {
    value.add(expected.value);
    low.add(expected.low);
    high.add(expected.high);
}

Estimate References::Mean::times(double factor) const {
    return {factor * value.mean(), factor * low.mean(), factor * high.mean()};
}

References::References(const Plan& plan, const std::vector<Bins>& bins,
                       const std::vector<Aggregates::Plane>& planes)
    : bins_(bins), planes_(planes) {
    for (const Reference& reference : plan.experiment().references) {
        Expected& expected = all_.emplace_back(Expected{
            .reference = &reference, .axis = axis_of_points(reference, plan.experiment())});
        for (const Bins& one : bins) expected.main.emplace_back(one.size());
        for (const Aggregates::Plane& plane : planes)
            expected.plane.resize(plane.across.size() * plane.up.size());
    }
    for (std::int64_t point = 0; point < plan.points() && !all_.empty(); ++point) {
        const Value::List values = plan.values_at(point);
        for (Expected& expected : all_) {
            Estimate here;
            try {
                here = expected_at(*expected.reference, plan.settings_for(values, plan.seed_of(0)));
            } catch (const InputError&) {
                continue;  // the runs are done, and must not lose their report to one point
            }
            expected.all.add(here);
            for (std::size_t axis = 0; axis < bins.size(); ++axis)
                expected.main[axis][bins[axis].of(values[axis])].add(here);
            for (const Aggregates::Plane& plane : planes)
                expected.plane[plane.of(values)].add(here);
        }
    }
}

Series References::expected_series(const Expected& expected, const Bins& bins, const Mean* means,
                                   const Outcome& outcome) {
    const Reference& reference = *expected.reference;
    const bool is_line = reference.points.empty() && bins.is_numeric();
    Series series{.label = reference.label,
                  .form = is_line ? Series::Form::reference : Series::Form::reference_points};
    const double factor = outcome.conversion.factor;
    if (reference.points.empty()) {
        for (std::size_t bin = 0; bin < bins.size(); ++bin)
            series.points.push_back({bins.place(bin), means[bin].times(factor)});
    } else if (bins.is_numeric()) {
        for (const auto& [x, y, low, high] : reference.points)
            series.points.push_back({bins.factor() * x, {factor * y, factor * low, factor * high}});
    }
    return series;
}

void References::add_along(std::size_t axis, const Outcome& outcome, Graph& graph,
                           Table& table) const {
    for (const Expected& expected : all_) {
        if (!is_about(*expected.reference, outcome)) continue;
        if (!expected.reference->points.empty() && expected.axis != axis) continue;
        add_reference(expected_series(expected, bins_[axis], expected.main[axis].data(), outcome),
                      "", bins_[axis], graph, table);
    }
}

void References::add_across(const std::vector<std::size_t>& rows, const Outcome& outcome,
                            Graph& graph, Table& table) const {
    const Aggregates::Plane& plane = planes_.front();
    for (const Expected& expected : all_) {
        if (!is_about(*expected.reference, outcome)) continue;
        if (!expected.reference->points.empty() && expected.axis != plane.across_axis) continue;
        std::vector<Series> lines;
        lines.reserve(rows.size());
        for (const std::size_t row : rows) {
            lines.push_back(expected_series(expected, plane.across,
                                            &expected.plane[row * plane.across.size()], outcome));
        }
        const bool is_one = std::all_of(lines.begin(), lines.end(), [&](const Series& line) {
            return have_same_numbers(line, lines.front());
        });
        for (std::size_t i = 0; i < (is_one ? 1 : lines.size()); ++i)
            add_reference(lines[i], is_one ? "" : plane.up.label(rows[i]), plane.across, graph,
                          table);
    }
}

void References::add_overall(const Outcome& outcome, Table& table) const {
    for (const Expected& expected : all_) {
        if (!is_about(*expected.reference, outcome) || !expected.reference->points.empty())
            continue;
        std::vector<std::string> cells = cells_of(expected.all.times(outcome.conversion.factor));
        cells.insert(cells.begin(), {expected.reference->label, number(NAN)});
        table.rows.push_back(std::move(cells));
    }
}

void check_references(const Plan& plan) {
    for (const Reference& reference : plan.experiment().references) {
        axis_of_points(reference, plan.experiment());
        for (const std::int64_t run : {std::int64_t{0}, plan.runs() - 1})
            expected_at(reference, plan.settings_of(run));
    }
}

}  // namespace throng::report
