#include "throng/report/sweep/figures.h"

#include <fmt/core.h>

#include <set>

#include "throng/measure/group_state.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

constexpr std::size_t max_bars = 12;
constexpr std::int64_t few_samples = 100;

GraphAxis outcome_axis(const ReportData& report_data, std::size_t outcome) {
    const Outcome& shown = report_data.outline.outcomes[outcome];
    return value_axis(shown.is_share ? "share of runs" : shown.brief,
                      report_data.aggregates.findings[outcome].range, shown.is_share);
}

/// Adds a line of cells to a graph and to its table, whose rows it opens with `label`, if any.
void add_series(Graph& graph, Table& table, const std::string& label, const Bins& bins,
                const Cell* cells, bool is_share) {
    Series series{.label = label,
                  .form = bins.is_numeric() ? Series::Form::curve : Series::Form::points,
                  .look = graph.series.size()};
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        const Estimate estimate = cells[bin].estimate(is_share);
        series.points.push_back({bins.place(bin), estimate});
        std::vector<std::string> row = cells_of(estimate);
        row.insert(row.begin(), {bins.label(bin), number(static_cast<double>(cells[bin].runs()))});
        if (!label.empty()) row.insert(row.begin(), label);
        table.rows.push_back(std::move(row));
    }
    graph.series.push_back(std::move(series));
}

Table table_for(const std::string& series, const Bins& bins, bool is_share) {
    Table table{{bins.name(), "runs", is_share ? "share" : "mean", "95% from", "to"}, {}};
    if (!series.empty()) table.headings.insert(table.headings.begin(), series);
    return table;
}

std::string interval_words(const ReportData& report_data, std::size_t outcome) {
    if (report_data.outline.outcomes[outcome].is_share)
        return "Shares of the runs, with Wilson’s 95% intervals.";
    if (!report_data.is_grid())
        return "Means of neighboring points, with 95% confidence intervals.";
    const bool has_all =
        report_data.aggregates.findings[outcome].all.count() == report_data.plan.runs();
    return seed_words(report_data.experiment().seeds) +
           (has_all ? "" : " Runs without a value are left out.");
}

std::string pooling_words(const ReportData& report_data, std::size_t axes_shown, bool pools) {
    return std::string(report_data.experiment().axes.size() > axes_shown
                           ? " All else that is varied is averaged over."
                           : "") +
           (pools && report_data.is_grid() ? " Neighboring values are taken together." : "");
}

Series cloud_of(const ReportData& report_data, std::size_t outcome, std::size_t axis) {
    const Bins& bins = report_data.aggregates.bins[axis];
    Series cloud{.form = Series::Form::cloud};
    for (const Aggregates::Sample& sample : report_data.aggregates.samples) {
        const Value& value = sample.values[axis];
        // Words' dots are set side by side, or they would hide each other.
        const double aside = static_cast<double>(cloud.points.size() % 41) / 100 - 0.2;
        cloud.points.push_back({bins.is_numeric() ? bins.factor() * value.number()
                                                  : bins.place(bins.of(value)) + aside,
                                {.value = sample.means[outcome]}});
    }
    return cloud;
}

/// The cells as they lie in a map.
Table matrix_of(const Aggregates::Plane& plane,
                const std::function<std::string(std::size_t)>& text) {
    Table table{{plane.up.name() + " ↓  " + plane.across.name() + " →"}, {}};
    for (std::size_t column = 0; column < plane.across.size(); ++column)
        table.headings.push_back(plane.across.label(column));
    for (std::size_t row = plane.up.size(); row-- > 0;) {
        table.rows.push_back({plane.up.label(row)});
        for (std::size_t column = 0; column < plane.across.size(); ++column)
            table.rows.back().push_back(text(row * plane.across.size() + column));
    }
    return table;
}

std::string ranking_words(const ReportData& report_data, const Sensitivity& sensitivity) {
    std::string words = "Shares of the variance between runs";
    if (report_data.experiment().design == Design::sobol)
        words =
            "Sobol indices, first-order and total, with 95% intervals: shares of the variance "
            "between runs";
    else if (!report_data.is_grid())
        words =
            "First-order indices, estimated from the means above; --design sobol also finds "
            "interactions";
    if (!report_data.is_grid() && report_data.experiment().samples < few_samples)
        words += ". From so few samples they are rough; try --samples 256";
    return words + (std::isnan(sensitivity.noise.value)
                        ? ". With one seed, noise cannot be told from interaction."
                        : ". Seed noise is what differs between runs at the same values.");
}

}  // namespace

GraphAxis value_axis(const std::string& label, const Interval& range, bool is_share) {
    if (is_share) return {.label = label, .shown = {0, 1}};
    GraphAxis axis{.label = label};
    if (range.low >= 0) axis.limits.low = 0;
    if (range.low >= -1 && range.high <= 1) axis.limits = {range.low >= 0 ? 0.0 : -1.0, 1};
    return axis;
}

std::string sentence_case(std::string label) {
    if (label.starts_with("the ") || label.starts_with("mean "))
        label.front() = static_cast<char>(label.front() - 'a' + 'A');
    return label;
}

Figure curve_figure(const ReportData& report_data, const std::vector<std::size_t>& outcomes,
                    std::size_t axis) {
    const Bins& bins = report_data.aggregates.bins[axis];
    const Outcome& first = report_data.outline.outcomes[outcomes.front()];
    const bool is_joint = outcomes.size() > 1;
    Graph graph{is_joint ? "Who wins" : sentence_case(first.label), bins.scale(),
                outcome_axis(report_data, outcomes.front())};
    Figure figure{.name = is_joint ? "wins" : first.name,
                  .caption = interval_words(report_data, outcomes.front()) +
                             pooling_words(report_data, 1, bins.pools()),
                  .table = table_for(is_joint ? "winner" : "", bins, first.is_share)};
    for (const std::size_t outcome : outcomes) {
        add_series(graph, figure.table, is_joint ? report_data.outline.outcomes[outcome].brief : "",
                   bins, report_data.aggregates.findings[outcome].main[axis].data(),
                   first.is_share);
    }
    for (const std::size_t outcome : outcomes) {
        report_data.references.add_along(axis, report_data.outline.outcomes[outcome], graph,
                                         figure.table);
    }
    if (!report_data.is_grid() && !first.is_share) {
        graph.series.push_back(cloud_of(report_data, outcomes.front(), axis));
        const std::int64_t dots = std::ssize(report_data.aggregates.samples);
        figure.caption += dots == report_data.plan.points()
                              ? " The dots are the points."
                              : fmt::format(" The dots are {} of the points.", dots);
    }
    if (report_data.aggregates.bins.size() > 1) {
        figure.name += "-by-" + name_for(report_data.experiment().axes[axis], {});
        // On the same scale, the effects of the axes can be compared.
        for (const std::vector<Cell>& cells :
             report_data.aggregates.findings[outcomes.front()].main) {
            for (const Cell& cell : cells) {
                const Estimate estimate = cell.estimate(first.is_share);
                for (const double value : {estimate.value, estimate.low, estimate.high})
                    graph.y.shown.include(value);
            }
        }
    }
    figure.svg = draw_svg(graph);
    return figure;
}

Figure family_figure(const ReportData& report_data, std::size_t outcome) {
    const Bins& across = report_data.aggregates.planes.front().across;
    const Bins& up = report_data.aggregates.planes.front().up;
    const Outcome& shown = report_data.outline.outcomes[outcome];
    Graph graph{sentence_case(shown.label), across.scale(), outcome_axis(report_data, outcome),
                up.name()};
    Figure figure{.name = shown.name,
                  .caption = interval_words(report_data, outcome) +
                             pooling_words(report_data, 2, across.pools() || up.pools()),
                  .table = table_for(up.name(), across, shown.is_share)};
    const std::vector<std::size_t> rows = spread(up.size(), Graph::looks);
    for (const std::size_t row : rows) {
        add_series(graph, figure.table, up.label(row).empty() ? "“”" : up.label(row), across,
                   &report_data.aggregates.findings[outcome].plane[row * across.size()],
                   shown.is_share);
    }
    report_data.references.add_across(rows, shown, graph, figure.table);
    if (up.size() > Graph::looks)
        figure.caption +=
            fmt::format(" {} of the map’s {} rows are drawn.", Graph::looks, up.size());
    figure.svg = draw_svg(graph);
    return figure;
}

Figure map_figure(const ReportData& report_data, std::size_t outcome) {
    const Aggregates::Plane& plane = report_data.aggregates.planes.front();
    const Outcome& shown = report_data.outline.outcomes[outcome];
    HeatMap map{shown.conversion.named(sentence_case(shown.label)), plane.across.cell_scale(),
                plane.up.cell_scale()};
    if (shown.is_share) map.shown = {0, 1};
    for (const Cell& cell : report_data.aggregates.findings[outcome].plane)
        map.cells.push_back(cell.mean());
    return {shown.name + "-map", draw_svg(map),
            std::string("A phase diagram of the ") + (shown.is_share ? "shares." : "means.") +
                pooling_words(report_data, 2, plane.across.pools() || plane.up.pools()),
            matrix_of(plane, [&](std::size_t cell) { return number(map.cells[cell], 4); })};
}

std::optional<Figure> states_figure(const ReportData& report_data, const Topic& topic) {
    const Aggregates::Plane& plane = report_data.aggregates.planes.front();
    HeatMap map{"The prevailing state of " + topic.heading, plane.across.cell_scale(),
                plane.up.cell_scale()};
    for (const GroupState state : group_states) map.kinds.emplace_back(name_of(state));
    std::vector<std::string> texts;
    std::set<std::size_t> seen;
    for (std::size_t cell = 0; cell < plane.across.size() * plane.up.size(); ++cell) {
        const auto share = [&](std::size_t state) {
            return report_data.aggregates.findings[topic.outcomes[state]].plane[cell].mean();
        };
        std::size_t best = 0;
        for (std::size_t state = 1; state < map.kinds.size(); ++state)
            if (share(state) > share(best)) best = state;
        const bool is_known = !std::isnan(share(best));
        if (is_known) seen.insert(best);
        map.cells.push_back(is_known ? static_cast<double>(best) : NAN);
        texts.push_back(is_known ? map.kinds[best] + " " + percent(share(best)) : number(NAN));
    }
    if (seen.size() < 2) return std::nullopt;
    return Figure{topic.heading + "-states", draw_svg(map),
                  "The state in which the group spent most of the second half of its runs." +
                      pooling_words(report_data, 2, plane.across.pools() || plane.up.pools()),
                  matrix_of(plane, [&](std::size_t cell) { return texts[cell]; })};
}

Figure ranking_figure(const ReportData& report_data, std::size_t outcome) {
    const Findings& findings = report_data.aggregates.findings[outcome];
    const Sensitivity sensitivity = findings.sensitivity.value_or(Sensitivity{});
    const Outcome& shown = report_data.outline.outcomes[outcome];
    const bool has_totals = !std::isnan(sensitivity.effects.front().total.value);
    const bool has_intervals = report_data.experiment().design == Design::sobol;
    BarChart chart{"What matters for " + shown.label, "share of the variance", {"alone"}};
    if (has_totals) chart.kinds.emplace_back("with its interactions");
    Table table{{""}, {}};
    for (const std::string& kind : chart.kinds) {
        table.headings.push_back(kind);
        if (has_intervals) table.headings.insert(table.headings.end(), {"95% from", "to"});
    }
    const auto add_row = [&](const BarChart::Row& row) {
        if (row.is_muted || chart.rows.size() < max_bars) chart.rows.push_back(row);
        std::vector<std::string> cells{row.label};
        const auto text = [](double share) { return number(std::round(1000 * share) / 1000); };
        for (const auto& [value, low, high] : row.bars) {
            cells.push_back(text(value));
            if (has_intervals) cells.insert(cells.end(), {text(low), text(high)});
        }
        table.rows.push_back(cells);
    };
    for (const std::size_t axis : findings.ranked_axes()) {
        const auto& [alone, total] = sensitivity.effects[axis];
        add_row({report_data.aggregates.bins[axis].name(),
                 has_totals ? std::vector{alone, total} : std::vector{alone}});
    }
    if (!std::isnan(sensitivity.noise.value)) add_row({"seed noise", {sensitivity.noise}, true});
    return {shown.name + "-ranking", draw_svg(chart), ranking_words(report_data, sensitivity),
            table};
}

}  // namespace throng::report
