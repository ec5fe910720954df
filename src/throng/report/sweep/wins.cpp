#include "throng/report/sweep/wins.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/script/formula.h"

namespace throng::report {
namespace {

using Names = std::vector<std::string>;
using Row = std::vector<double>;  // it opens with the last value of each metric
/// The side that has won a run; for a draw, the number of sides.
using Judge = std::function<std::size_t(const Row&)>;
using Columns = std::vector<std::size_t>;

constexpr std::size_t max_sides = 5;

double sum_of(const Row& row, const Columns& columns) {
    double total = 0;
    for (const std::size_t column : columns) total += row[column] > 0 ? row[column] : 0;
    return total;
}

/// `alive` is by side.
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

Judge by_survivors(const Sides& sides, const Measures& measures) {
    std::vector<Columns> alive(sides.size());
    Columns dead;
    for (std::size_t column = 0; column < measures.infos.size(); ++column) {
        const MetricInfo& metric = measures.infos[column];
        for (std::size_t side = 0; side < sides.size(); ++side) {
            if (!has_word(sides[side], metric.subject)) continue;
            if (metric.role == MetricInfo::Role::living) alive[side].push_back(column);
            if (metric.role == MetricInfo::Role::dead) dead.push_back(column);
        }
    }
    return [=](const Row& row) { return winner_of(row, alive, dead); };
}

Formula winning_condition(const Settings& settings, const std::string& side, const Names& metrics) {
    const std::string path = "report.wins." + side;
    Names subjects;
    for (const std::string& metric : metrics)
        subjects.push_back(metric.substr(0, metric.find('.')));
    try {
        Formula formula(settings.get(path).text(), subjects);
        for (const std::string& name : formula.names()) {
            if (name == "step" || settings.is_set("vars." + name))
                throw InputError("only metrics can be named here; use " + name + " in [metrics]");
            if (!has_word(metrics, name)) throw InputError(no_such_metric(name, metrics));
        }
        if (!formula.is_condition())
            throw InputError(fmt::format(R"(expected a comparison, such as "{} > 0")", metrics[0]));
        return formula;
    } catch (const InputError& error) {
        settings.refuse(path, error.what());
    }
}

Judge by_conditions(const Sides& sides, const Settings& settings, const Names& metrics) {
    std::vector<Formula> conditions;
    for (const Names& side : sides)
        conditions.push_back(winning_condition(settings, side.front(), metrics));
    std::map<std::string, std::size_t> columns;
    for (std::size_t column = 0; column < metrics.size(); ++column)
        columns[metrics[column]] = column;
    return [=](const Row& row) {
        const auto last_value = [&](const std::string& name) { return row[columns.at(name)]; };
        Columns winners;
        for (std::size_t side = 0; side < conditions.size(); ++side)
            if (conditions[side].evaluate_leniently(last_value) > 0) winners.push_back(side);
        return winners.size() == 1 ? winners.front() : conditions.size();
    };
}

/// The question is about the side of the first reference, or else one that an axis changes.
void put_subject_first(Sides& sides, const Experiment& experiment) {
    std::stable_partition(sides.begin(), sides.end(), [&](const Names& side) {
        for (const Axis& axis : experiment.axes)
            for (const std::string& species : side)
                if (axis.name.starts_with("species." + species + ".")) return true;
        return false;
    });
    if (experiment.references.empty()) return;
    std::stable_partition(sides.begin(), sides.end(), [&](const Names& side) {
        return experiment.references.front().metric == "wins." + side.front();
    });
}

}  // namespace

std::vector<Outcome> win_shares(const Experiment& experiment, const Measures& measures) {
    Sides sides;
    for (const std::string& name : experiment.settings.names("report.wins"))
        sides.push_back({name});
    if (sides.size() > max_sides)
        experiment.settings.refuse("report.wins", fmt::format("at most {} sides fit", max_sides));
    const bool is_stated = !sides.empty();
    if (!is_stated) sides = measures.sides;
    if (sides.empty() || sides.size() > max_sides) return {};
    put_subject_first(sides, experiment);
    const Judge judge = is_stated ? by_conditions(sides, experiment.settings, measures.metrics)
                                  : by_survivors(sides, measures);
    std::vector<Outcome> shares;
    for (std::size_t side = 0; side <= sides.size(); ++side) {
        const bool is_draw = side == sides.size();
        const std::string name = is_draw ? "" : join_words(sides[side], "and");
        shares.push_back({.name = is_draw ? "draws" : "wins." + sides[side].front(),
                          .label = is_draw ? "the share of draws" : "the share of wins for " + name,
                          .brief = is_draw ? "draw" : name,
                          .is_share = true,
                          .of = [=](const Row& row) { return judge(row) == side ? 1 : 0; }});
    }
    return shares;
}

std::string winning_words(const Experiment& experiment) {
    Names rules;
    for (const std::string& side : experiment.settings.names("report.wins")) {
        rules.push_back(fmt::format("{} has won if “{}”", side,
                                    experiment.settings.get("report.wins." + side).text()));
    }
    if (rules.empty()) {
        return "The side with the most alive at the last step has won. A run is a draw if the "
               "leaders are level, or if nobody died.";
    }
    return "At the last step, " + join_words(rules, "and") +
           ". A run without exactly one winner is a draw.";
}

}  // namespace throng::report
