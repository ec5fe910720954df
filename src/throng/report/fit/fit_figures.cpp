#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/draw/chart/graph.h"
#include "throng/report/fit/fit_report.h"
#include "throng/report/tracks/track_folder.h"
#include "throng/report/words.h"
#include "throng/stats/distances.h"

namespace throng::report {
namespace {

Figure band_figure(const Score& first, const std::vector<FittedModel>& ranked) {
    const double factor = first.is_distribution() ? 100 : 1;
    Graph graph{.title = first.title,
                .x = {with_unit(first.is_distribution() ? first.title : "Lag", first.unit)},
                .y = {.label = first.is_distribution() ? "% of observations" : "Correlation",
                      .shown = {0, 0}}};
    Table table{{graph.x.label, "Film"}};
    Series film{"Film", Series::Form::points};
    for (std::size_t i = 0; i < first.places.size(); ++i) {
        film.points.push_back({first.places[i], {factor * first.film[i]}});
        table.rows.push_back({number(first.places[i], 4), number(factor * first.film[i])});
    }
    // A model with a single speed must not flatten the rest.
    if (first.is_distribution()) graph.y.limits = {0, 2.5 * factor * std::ranges::max(first.film)};
    for (const FittedModel& fitted : ranked) {
        const auto score = std::ranges::find(fitted.judgment.scores, first.name, &Score::name);
        if (score == fitted.judgment.scores.end() || graph.series.size() + 1 == Graph::looks)
            continue;
        Series& band = graph.series.emplace_back(
            Series{fitted.model->name, Series::Form::curve, graph.series.size() + 1});
        table.headings.insert(table.headings.end(), {fitted.model->name, "5%", "95%"});
        for (std::size_t i = 0; i < score->places.size(); ++i) {
            const auto [value, low, high] = score->runs[i];
            band.points.push_back(
                {score->places[i], {factor * value, factor * low, factor * high}});
            for (const std::string& cell : cells_of(band.points.back().y))
                table.rows[i].push_back(cell);
        }
    }
    graph.series.push_back(std::move(film));
    return {first.name, draw_svg(graph),
            fmt::format("{} scores {:.2f}, with a floor of {:.2f}.", ranked.front().model->name,
                        first.held_out, first.floor),
            std::move(table)};
}

Figure marginal_figure(const FittedModel& fitted) {
    constexpr std::size_t bins = 20;
    HeatMap map{.title = "Where each parameter may lie",
                .x = {"% of its range, from the low end"},
                .shown = {0, 30}};
    Table table{{"Parameter"}};
    for (std::size_t bin = 0; bin < bins; ++bin) {
        map.x.words.push_back(std::to_string(100 * bin / bins));
        table.headings.push_back(map.x.words.back());
    }
    for (auto one = fitted.parameters.rbegin(); one != fitted.parameters.rend(); ++one) {
        const FreeParameter& range = one->range;
        const double values = range.high - range.low + 1;
        std::vector<double> shares = histogram(one->samples, {range.low, range.high, bins});
        // A whole number stands for its equal part of the range.
        for (std::size_t bin = 0; range.is_whole && values <= bins && bin < bins; ++bin) {
            const double value = range.at((static_cast<double>(bin) + 0.5) / bins).number();
            shares[bin] = static_cast<double>(std::ranges::count(one->samples, value)) /
                          static_cast<double>(one->samples.size()) * values / bins;
        }
        map.y.words.push_back(parameter_name(fitted, *one));
        std::vector<std::string> row{map.y.words.back()};
        for (std::size_t bin = 0; bin < bins; ++bin) {
            map.cells.push_back(100 * shares[bin]);
            row.push_back(number(map.cells.back()));
        }
        table.rows.insert(table.rows.begin(), std::move(row));
    }
    return {"posterior " + fitted.model->name, draw_svg(map),
            "The posterior's share, in %, in each twentieth of the range. An even row is a "
            "parameter of which the film says nothing.",
            std::move(table)};
}

Figure correlation_figure(const FittedModel& fitted) {
    HeatMap map{.title = "How the parameters go together", .shown = {-1, 1}};
    Table table{{"Parameter"}};
    for (const FittedParameter& one : fitted.parameters) {
        map.x.words.push_back(parameter_name(fitted, one));
        map.y.words.insert(map.y.words.begin(), map.x.words.back());
        table.headings.push_back(map.x.words.back());
        std::vector<double> cells;
        std::vector<std::string>& row = table.rows.emplace_back(1, map.x.words.back());
        for (const FittedParameter& other : fitted.parameters) {
            cells.push_back(std::round(10 * correlation_of(one, other)) / 10 + 0.0);  // never −0
            row.push_back(number(cells.back()));
        }
        map.cells.insert(map.cells.begin(), cells.begin(), cells.end());
    }
    return {"correlations " + fitted.model->name, draw_svg(map),
            "Correlations in the posterior. Near 1 or −1, a change of one can be made up for by "
            "the other. Up to about ±0.25 they may be chance.",
            std::move(table)};
}

}  // namespace

double correlation_of(const FittedParameter& a, const FittedParameter& b) {
    abc::Matrix rows;
    rows.reserve(a.samples.size());
    for (std::size_t i = 0; i < a.samples.size(); ++i) rows.push_back({a.samples[i], b.samples[i]});
    const auto varies = [](const FittedParameter& one) {
        return std::ranges::min(one.samples) < std::ranges::max(one.samples);
    };
    if (!varies(a) || !varies(b)) return 0;
    const abc::Matrix covariance = abc::covariance_of_rows(
        rows, abc::Vector(rows.size(), 1 / static_cast<double>(rows.size())));
    return covariance[0][1] / std::sqrt(covariance[0][0] * covariance[1][1]);
}

std::vector<Figure> band_figures(const std::vector<FittedModel>& ranked) {
    std::vector<Figure> figures;
    for (const Score& score : ranked.front().judgment.scores)
        figures.push_back(band_figure(score, ranked));
    return figures;
}

std::vector<Figure> posterior_figures(const FittedModel& fitted) {
    std::vector<Figure> figures{marginal_figure(fitted)};
    if (fitted.parameters.size() > 1) figures.push_back(correlation_figure(fitted));
    return figures;
}

std::vector<Figure> side_by_side(const FitPlan& plan, const std::vector<FittedModel>& ranked) {
    std::vector<PreparedTracks> sets{plan.held_out.prepared("the film")};
    for (const FittedModel& fitted : ranked)
        sets.push_back(fitted.judgment.example.prepared(fitted.model->name));
    std::vector<Figure> figures;
    for (Chapter& chapter : report_on_tracks(sets, {}).document.chapters)
        for (Figure& figure : chapter.figures)
            if (figure.name.starts_with("paths")) figures.push_back(std::move(figure));
    return figures;
}

}  // namespace throng::report
