#include "throng/report/sweep/outline.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/measure/group_state.h"

namespace throng::report {
namespace {

using Names = std::vector<std::string>;
using Row = std::vector<double>;

constexpr std::size_t max_default_metrics = 4;
constexpr std::size_t max_default_events = 4;
constexpr std::size_t max_sides = 5;

std::size_t index_in(const Names& names, const std::string& name) {
    return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
}

/// What adds up over a run is read at its end, and all else as its mean.
std::string heading_for(const MetricInfo& metric, const Experiment& experiment) {
    const bool has_mean = experiment.hold > 0 || experiment.settings.get("steps").whole() > 0;
    return (metric.accumulates || !has_mean ? "final." : "mean.") + metric.name;
}

Names default_metrics(const Settings& settings, const Measures& measures) {
    Names chosen;
    if (const Value& plots = settings.get("studio.plots"); plots.is_list())
        for (const Value& plot : plots.list())
            if (has_word(measures.metrics, plot.text())) chosen.push_back(plot.text());
    if (!chosen.empty()) return chosen;
    for (const MetricInfo& metric : headlines_of(measures.infos))
        if (chosen.size() < max_default_metrics) chosen.push_back(metric.name);
    if (chosen.empty() && !measures.metrics.empty()) chosen.push_back(measures.metrics.front());
    return chosen;
}

void add_topic(Outline& outline, Topic topic, const std::vector<Outcome>& outcomes) {
    for (const Outcome& outcome : outcomes) {
        topic.outcomes.push_back(outline.outcomes.size());
        outline.outcomes.push_back(outcome);
    }
    outline.topics.push_back(std::move(topic));
}

Outcome column_outcome(const std::string& heading, const Names& headings) {
    const std::string name = heading.substr(heading.find('.') + 1);
    return {.name = heading,
            .label = heading.starts_with("final.") ? name + " at the end" : "mean " + name,
            .brief = name,
            .metric = name,
            .of = [column = index_in(headings, heading)](const Row& row) { return row[column]; }};
}

void add_event(Outline& outline, const std::string& heading, const Names& headings) {
    const Outcome column = column_outcome(heading, headings);
    const std::string name = "“" + column.brief + "”";
    const auto is_undecided =
        [at = index_in(headings, "undecided." + column.brief)](const Row& row) {
            return at < row.size() && !std::isnan(row[at]);
        };
    const auto fires = [is_undecided, step = column.of](const Row& row) {
        if (is_undecided(row)) return std::numeric_limits<double>::quiet_NaN();
        return std::isnan(step(row)) ? 0.0 : 1.0;
    };
    add_topic(outline, {Topic::Kind::event, "The event " + name},
              {{.name = heading + "-share",
                .label = "the share of runs in which " + name + " fires",
                .brief = "share of runs",
                .is_share = true,
                .of = fires},
               {.name = heading,
                .label = "the step of " + name + " where it fires",
                .brief = "step",
                .of = column.of},
               {.name = heading + "-undecided",
                .label = "the share of runs in which " + name + " is undecided",
                .brief = "share of runs",
                .is_share = true,
                .of = [is_undecided](const Row& row) { return is_undecided(row) ? 1 : 0; }}});
}

void add_states(Outline& outline, const std::string& species, const Names& headings) {
    std::vector<Outcome> shares;
    for (const GroupState state : group_states) {
        const std::string heading = "mean." + species + "." + name_of(state);
        if (!has_word(headings, heading)) return;
        shares.push_back(column_outcome(heading, headings));
    }
    add_topic(outline, {Topic::Kind::states, species}, shares);
}

using Columns = std::vector<std::size_t>;

double sum_of(const Row& row, const Columns& columns) {
    double total = 0;
    for (const std::size_t column : columns) total += row[column] > 0 ? row[column] : 0;
    return total;
}

/// `alive` is by side. For a draw, the number of sides.
std::size_t winner_of(const Row& row, const std::vector<Columns>& alive, const Columns& dead) {
    const std::size_t draw = alive.size();
    std::size_t best = draw;
    double most = -1;
    for (std::size_t side = 0; side < alive.size(); ++side) {
        const double count = sum_of(row, alive[side]);
        if (count >= most) best = count > most ? side : draw;
        most = std::max(most, count);
    }
    return sum_of(row, dead) > 0 ? best : draw;
}

void add_wins(Outline& outline, const Sides& sides, const Measures& measures) {
    std::vector<Columns> alive(sides.size());
    Columns dead;
    // A row opens with the last value of each metric.
    for (std::size_t column = 0; column < measures.infos.size(); ++column) {
        const MetricInfo& metric = measures.infos[column];
        for (std::size_t side = 0; side < sides.size(); ++side) {
            if (!has_word(sides[side], metric.subject)) continue;
            if (metric.role == MetricInfo::Role::living) alive[side].push_back(column);
            if (metric.role == MetricInfo::Role::dead) dead.push_back(column);
        }
    }
    std::vector<Outcome> shares;
    for (std::size_t side = 0; side <= sides.size(); ++side) {
        const bool is_draw = side == sides.size();
        const std::string name = is_draw ? "" : join_words(sides[side], "and");
        shares.push_back(
            {.name = is_draw ? "draws" : "wins." + sides[side].front(),
             .label = is_draw ? "the share of draws" : "the share of wins for " + name,
             .brief = is_draw ? "draw" : name,
             .is_share = true,
             .of = [=](const Row& row) { return winner_of(row, alive, dead) == side ? 1 : 0; }});
    }
    add_topic(outline, {Topic::Kind::wins, "Who wins"}, shares);
}

/// The side that an axis changes comes first, since the question is about it.
void put_varied_first(std::vector<Names>& sides, const std::vector<Axis>& axes) {
    std::stable_partition(sides.begin(), sides.end(), [&](const Names& side) {
        for (const Axis& axis : axes)
            for (const std::string& species : side)
                if (axis.name.starts_with("species." + species + ".")) return true;
        return false;
    });
}

}  // namespace

Names chosen_headings(const Experiment& experiment, const Measures& measures) {
    const Names headings = measures.headings();
    const bool is_own = !experiment.metrics.empty();
    Names chosen;
    for (const std::string& name :
         is_own ? experiment.metrics : default_metrics(experiment.settings, measures)) {
        const std::size_t index = index_in(measures.metrics, name);
        const std::string heading =
            index < measures.infos.size() ? heading_for(measures.infos[index], experiment) : name;
        if (!has_word(headings, heading)) {
            Names known = measures.metrics;
            known.insert(known.end(), headings.begin(), headings.end());
            const std::string near = nearest_word(name, known);
            throw InputError("metrics: nothing called '" + name + "' is measured; " +
                             suggest(name, near.empty() ? measures.metrics : Names{near}));
        }
        if (!has_word(chosen, heading)) chosen.push_back(heading);
    }
    // An event that fires by the clock tells nothing.
    const std::size_t most = is_own ? 0 : chosen.size() + max_default_events;
    for (const std::string& event : measures.events)
        if (chosen.size() < most && experiment.settings.is_set("events." + event + ".when"))
            chosen.push_back("events." + event);
    return chosen;
}

std::string in_brackets(const std::string& text) {
    return text.empty() ? "" : " (" + text + ")";
}

Outline make_outline(const Experiment& experiment, const Measures& measures) {
    const Names headings = measures.headings();
    Outline outline;
    Names ordered;  // the species whose order is shown
    for (const std::string& heading : chosen_headings(experiment, measures)) {
        if (!heading.starts_with("final.") && !heading.starts_with("mean.")) {
            add_event(outline, "events" + heading.substr(heading.find('.')), headings);
            continue;
        }
        Outcome outcome = column_outcome(heading, headings);
        const MetricInfo& metric = measures.infos[index_in(measures.metrics, outcome.metric)];
        outcome.label += in_brackets(metric.method);
        outcome.brief += in_brackets(metric.unit);
        add_topic(outline, {Topic::Kind::metric, outcome.label}, {outcome});
        if (metric.role == MetricInfo::Role::order && !has_word(ordered, metric.subject))
            ordered.push_back(metric.subject);
    }
    if (experiment.axes.size() > 1)
        for (const std::string& species : ordered) add_states(outline, species, headings);
    if (Sides sides = measures.sides; !sides.empty() && sides.size() <= max_sides) {
        put_varied_first(sides, experiment.axes);
        add_wins(outline, sides, measures);
        if (outline.topics.front().kind != Topic::Kind::event)
            std::rotate(outline.topics.begin(), outline.topics.end() - 1, outline.topics.end());
    }
    return outline;
}

std::vector<std::size_t> shown_metrics(const Experiment& experiment, const RampResults& ramp) {
    std::vector<bool> has_value(ramp.metrics.size(), !experiment.metrics.empty());
    ramp.for_each_row([&](const RampRow& row) {
        for (std::size_t column = 0; column < row.means.size(); ++column)
            if (row.means[column]) has_value[column] = true;
    });
    Measures defined;
    for (std::size_t column = 0; column < has_value.size(); ++column) {
        if (!has_value[column]) continue;
        defined.metrics.push_back(ramp.metrics[column].name);
        defined.infos.push_back(ramp.metrics[column]);
    }

    std::vector<std::size_t> shown;
    for (const std::string& heading : chosen_headings(experiment, defined)) {
        const auto found =
            std::find_if(ramp.metrics.begin(), ramp.metrics.end(), [&](const MetricInfo& metric) {
                return metric.name == heading.substr(heading.find('.') + 1);
            });
        const auto column = static_cast<std::size_t>(found - ramp.metrics.begin());
        if (std::find(shown.begin(), shown.end(), column) == shown.end()) shown.push_back(column);
    }
    return shown;
}

}  // namespace throng::report
