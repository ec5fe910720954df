#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "experiments/summaries.h"
#include "throng/report/sweep/outline.h"
#include "throng/report/words.h"
#include "throng/stats/statistics.h"

namespace throng::cli {
namespace {

using report::counted;
using report::Outcome;

/// A heading, and then a cell for each row.
using Column = std::vector<std::string>;

constexpr std::int64_t max_rows = 40;
constexpr std::size_t line_width = 100;

/// Of two sides' wins, the first tells enough.
std::vector<Outcome> shown_outcomes(const SweepContext& context) {
    using Kind = report::Topic::Kind;
    const report::Outline outline =
        report::make_outline(context.plan().experiment(), context.measures());
    std::vector<Outcome> shown;
    for (const auto& [kind, heading, outcomes] : outline.topics) {
        if (kind == Kind::states) continue;
        std::size_t count = outcomes.size();
        if (kind == Kind::wins) count = count == 3 ? 1 : count - 1;  // the last is the draws
        for (std::size_t i = 0; i < count; ++i) shown.push_back(outline.outcomes[outcomes[i]]);
    }
    return shown;
}

std::size_t width_of(const Column& column) {
    const auto starts_letter = [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; };
    std::size_t width = 0;
    for (const std::string& cell : column)
        width =
            std::max<std::size_t>(width, std::count_if(cell.begin(), cell.end(), starts_letter));
    return width;
}

/// As many decimals as give `largest` three digits.
int decimals_for(double largest) {
    if (!std::isnormal(largest)) return 0;
    return std::clamp(2 - static_cast<int>(std::floor(std::log10(largest))), 0, 8);
}

/// A share as a percentage; else a mean, with half the width of its interval.
Column means_column(const Outcome& outcome, const std::vector<Moments>& rows) {
    double largest = 0;
    for (const Moments& row : rows) largest = std::fmax(largest, std::abs(row.mean()));
    const int decimals = decimals_for(largest);
    Column margins;
    for (const Moments& row : rows) {
        const bool has_margin = row.count() > 1 && !outcome.is_share;
        margins.push_back(
            has_margin ? fmt::format(" ± {:.{}f}", row.estimate().high - row.mean(), decimals)
                       : "");
    }
    Column column = {outcome.conversion.named(outcome.name)};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::string mean = fmt::format("{:.{}f}", rows[i].mean(), decimals);
        if (outcome.is_share) mean = fmt::format("{:.0f}%", 100 * rows[i].mean());
        if (rows[i].count() == 0) mean = "-";
        column.push_back(fmt::format("{}{:<{}}", mean, margins[i], width_of(margins)));
    }
    return column;
}

/// The columns of `stub` open each table, and the others go into as many as their width needs.
std::string tables(const std::vector<Column>& stub, const std::vector<Column>& columns) {
    std::string text;
    for (auto next = columns.begin(); next != columns.end();) {
        std::vector<std::string> lines(next->size());
        const auto add = [&](const Column& column) {
            for (std::size_t row = 0; row < lines.size(); ++row)
                lines[row] += fmt::format("  {:>{}}", column[row], width_of(column));
        };
        for (const Column& column : stub) add(column);
        add(*next++);
        while (next != columns.end() && width_of(lines) + 2 + width_of(*next) <= line_width)
            add(*next++);
        text += "\n";
        for (const std::string& line : lines)
            text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

std::string by_point(const Plan& plan, const Results& results, const std::vector<Outcome>& shown) {
    std::vector moments(shown.size(), std::vector<Moments>(plan.points()));
    results.for_each([&](const RunResult& run) {
        for (std::size_t i = 0; i < shown.size() && !run.failed(); ++i)
            moments[i].at(plan.point_of(run.run)).add(shown[i].of(run.outcomes));
    });
    std::vector<Column> stub;
    std::vector<double> factors;
    for (const Axis& axis : plan.experiment().axes) {
        const report::Conversion conversion = report::conversion_for(plan.experiment(), axis);
        stub.push_back({conversion.named(axis.label)});
        factors.push_back(conversion.factor);
    }
    for (std::int64_t point = 0; point < plan.points(); ++point) {
        const Value::List values = plan.values_at(point);
        for (std::size_t i = 0; i < stub.size(); ++i) {
            const bool is_fraction =
                values[i].is_number() && (!values[i].is_whole() || factors[i] != 1);
            stub[i].push_back(is_fraction
                                  ? fmt::format("{:.6g}", factors[i] * values[i].number())
                                  : level_text(plan.experiment().axes[i].values, values[i]));
        }
    }
    std::vector<Column> columns;
    columns.reserve(shown.size());
    for (std::size_t i = 0; i < shown.size(); ++i)
        columns.push_back(means_column(shown[i], moments[i]));
    return tables(stub, columns);
}

std::string over_all_runs(const Results& results, const std::vector<Outcome>& shown) {
    struct Tally {
        Moments moments;
        double least = NAN;
        double most = NAN;
    };
    std::vector<Tally> tallies(shown.size());
    results.for_each([&](const RunResult& run) {
        for (std::size_t i = 0; i < shown.size() && !run.failed(); ++i) {
            const double value = shown[i].of(run.outcomes);
            tallies[i].moments.add(value);
            tallies[i].least = std::fmin(tallies[i].least, value);
            tallies[i].most = std::fmax(tallies[i].most, value);
        }
    });
    Column names = {"over all runs"};
    std::vector<Column> columns = {{"mean"}, {"least"}, {"most"}};
    for (std::size_t i = 0; i < shown.size(); ++i) {
        names.push_back(shown[i].conversion.named(shown[i].name));
        columns[0].push_back(report::number(tallies[i].moments.mean()));
        columns[1].push_back(report::number(tallies[i].least));
        columns[2].push_back(report::number(tallies[i].most));
    }
    return tables({names}, columns);
}

}  // namespace

std::string readable_sweep(const SweepContext& context, const Results& results) {
    const Plan& plan = context.plan();
    const Experiment& experiment = plan.experiment();
    const std::vector<Outcome> shown = shown_outcomes(context);
    const bool lists_points = experiment.design == Design::grid && plan.points() <= max_rows;
    std::string text = experiment.title.empty() ? "" : experiment.title + "\n";
    text += fmt::format(
        "{}: {} of {} with {}{}\n", counted(plan.runs(), "run"),
        experiment.design == Design::grid ? "a grid" : "the design " + name_of(experiment.design),
        counted(plan.points(), "point"), counted(experiment.seeds, "seed"),
        lists_points && experiment.seeds > 1 ? "; means ± 95% intervals" : "");
    return text + (lists_points ? by_point(plan, results, shown) : over_all_runs(results, shown));
}

}  // namespace throng::cli
