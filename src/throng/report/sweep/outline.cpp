#include "throng/report/sweep/outline.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/measure/group_state.h"
#include "throng/report/sweep/wins.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

using Names = std::vector<std::string>;
using Row = std::vector<double>;

constexpr std::size_t max_default_metrics = 4;
constexpr std::size_t max_default_events = 4;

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

Outcome converted(Outcome outcome, const Conversion& conversion) {
    outcome.brief = conversion.named(outcome.brief);
    outcome.conversion = conversion;
    outcome.of = [factor = conversion.factor, stored = outcome.of](const Row& row) {
        return factor * stored(row);
    };
    return outcome;
}

void add_event(Outline& outline, const std::string& heading, const Names& headings,
               const Conversion& time) {
    const Outcome column = column_outcome(heading, headings);
    const std::string moment = time ? "time" : "step";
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
               converted({.name = heading,
                          .label = "the " + moment + " of " + name + " where it fires",
                          .brief = moment,
                          .of = column.of},
                         time),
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

bool is_about_wins(const Reference& reference) {
    return reference.metric.starts_with("wins.") || reference.metric == "draws";
}

void check_sides(const std::vector<Reference>& references, const std::vector<Outcome>& wins) {
    Names known;
    for (const Outcome& outcome : wins) known.push_back(outcome.name);
    for (const Reference& reference : references) {
        if (!is_about_wins(reference) || has_word(known, reference.metric)) continue;
        throw InputError(reference.origin + ": there is no " + reference.metric + "; " +
                         (known.empty() ? "nobody wins here" : suggest(reference.metric, known)));
    }
}

/// Those of `metrics`, or the usual ones, and then those that references are about.
Names wanted_metrics(const Experiment& experiment, const Measures& measures) {
    Names names = experiment.metrics.empty() ? default_metrics(experiment.settings, measures)
                                             : experiment.metrics;
    for (const Reference& reference : experiment.references) {
        const std::string& name = reference.metric;
        const bool is_event_share = name.starts_with("events.") && name.ends_with("-share");
        if (!is_about_wins(reference))
            names.push_back(is_event_share ? name.substr(0, name.rfind('-')) : name);
    }
    return names;
}

}  // namespace

Names chosen_headings(const Experiment& experiment, const Measures& measures) {
    const Names headings = measures.headings();
    const bool is_own = !experiment.metrics.empty();
    Names chosen;
    for (const std::string& name : wanted_metrics(experiment, measures)) {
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

std::string Outcome::amount(double value) const {
    return is_share ? percent(value) : number(value) + (conversion ? " " + conversion.unit : "");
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
            add_event(outline, "events" + heading.substr(heading.find('.')), headings,
                      conversion_for(experiment, "steps"));
            continue;
        }
        Outcome outcome = column_outcome(heading, headings);
        const MetricInfo& metric = measures.infos[index_in(measures.metrics, outcome.metric)];
        outcome.label += in_brackets(metric.method);
        outcome = converted(outcome, conversion_for(experiment, metric.unit));
        if (!outcome.conversion) outcome.brief += in_brackets(metric.unit);
        add_topic(outline, {Topic::Kind::metric, outcome.label}, {outcome});
        if (metric.role == MetricInfo::Role::order && !has_word(ordered, metric.subject))
            ordered.push_back(metric.subject);
    }
    if (experiment.axes.size() > 1)
        for (const std::string& species : ordered) add_states(outline, species, headings);
    const std::vector<Outcome> wins = win_shares(experiment, measures);
    check_sides(experiment.references, wins);
    if (!wins.empty()) {
        add_topic(outline, {Topic::Kind::wins, "Who wins"}, wins);
        if (outline.topics.front().kind != Topic::Kind::event)
            std::rotate(outline.topics.begin(), outline.topics.end() - 1, outline.topics.end());
    }
    return outline;
}

std::vector<std::size_t> shown_metrics(const Experiment& experiment, const RampResults& ramp) {
    std::vector<bool> has_value(ramp.metrics.size(),
                                !experiment.metrics.empty() || !experiment.references.empty());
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
