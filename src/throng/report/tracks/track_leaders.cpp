#include <fmt/core.h>

#include "throng/draw/chart/graph_sheet.h"
#include "throng/draw/color_scale.h"
#include "throng/report/tracks/track_figures.h"
#include "throng/report/tracks/track_sheets.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

/// Those that have a pair, from the one who leads most.
std::vector<std::uint32_t> ranking_of(const Leadership& leaders) {
    std::vector<std::uint32_t> ranking;
    for (std::uint32_t individual = 0; individual < leaders.individuals; ++individual)
        if (!std::isnan(leaders.leads[individual])) ranking.push_back(individual);
    std::stable_sort(ranking.begin(), ranking.end(), [&](std::uint32_t a, std::uint32_t b) {
        return leaders.leads[a] > leaders.leads[b];
    });
    return ranking;
}

GraphAxis axis_of_individuals(const TrackInfo& info,
                              const std::vector<std::uint32_t>& individuals) {
    GraphAxis axis{"individual"};
    for (const std::uint32_t individual : individuals) axis.words.push_back(info.label(individual));
    return axis;
}

Figure delay_figure(const TrackSet& set, const TrackSets& sets) {
    const TrackInfo& info = set.measures.info;
    const Leadership& leaders = set.measures.observed.leadership;
    const std::vector<std::uint32_t> ranking = ranking_of(leaders);
    std::vector<double> ranks(leaders.individuals);
    for (std::size_t rank = 0; rank < ranking.size(); ++rank)
        ranks[ranking[rank]] = static_cast<double>(rank);
    double longest = 0;
    for (const Leadership::Pair& pair : leaders.pairs) longest = std::max(longest, pair.delay);
    const draw::ColorScale scale = signed_scale(longest);

    const draw::Scale across(axis_of_individuals(info, ranking), {}, 1);
    draw::GraphSheet sheet =
        square_sheet(title_for_set("Who leads whom", set, sets), across, across.reversed());
    const auto fill = [&](double row, double column, double delay) {
        fill_cell(sheet, {column - 0.5, column + 0.5}, {row - 0.5, row + 0.5}, scale.at(delay));
    };
    DataTable data{{"leader", "follower", "delay", "correlation"}};
    for (const auto& [leader, follower, delay, correlation] : leaders.pairs) {
        fill(ranks[leader], ranks[follower], delay);
        fill(ranks[follower], ranks[leader], -delay);
        data.rows.push_back({info.label(leader), info.label(follower), delay, correlation});
    }
    sheet.draw_axes("the other", "individual");
    draw_key(sheet, scale, with_unit("turns earlier than the other by", time_unit(info)));
    const std::int64_t count = leaders.individuals;
    return {name_for_set("leaders", set.index), sheet.finish(),
            fmt::format(
                "{} of the {}{} have a delay; the others are white.",
                number(static_cast<double>(leaders.pairs.size())),
                counted(count * (count - 1) / 2, "pair"),
                count < info.individuals ? " among the first " + counted(count, "individual") : ""),
            table_of(data), data};
}

Figure lead_figure(const TrackSet& set, const TrackSets& sets) {
    const TrackInfo& info = set.measures.info;
    const Leadership& leaders = set.measures.observed.leadership;
    const std::vector<std::uint32_t> ranking = ranking_of(leaders);
    Series series{.form = Series::Form::points, .look = set.index};
    DataTable data{{"individual", "lead"}};
    for (const std::uint32_t individual : ranking) {
        series.points.push_back(
            {static_cast<double>(data.rows.size()), {leaders.leads[individual]}});
        data.rows.push_back({info.label(individual), leaders.leads[individual]});
    }
    const Graph graph{.title = title_for_set("Mean lead", set, sets),
                      .x = axis_of_individuals(info, ranking),
                      .y = {.label = with_unit("lead", time_unit(info)), .shown = {0, 0}},
                      .series = {series}};
    return {name_for_set("lead", set.index), draw_svg(graph),
            "The mean of each individual's delays. Above 0, it turns before the others.",
            table_of(data), data};
}

}  // namespace

std::vector<Figure> leader_figures(const TrackSets& sets) {
    std::vector<Figure> figures;
    for (const TrackSet& set : sets) {
        if (set.measures.observed.leadership.pairs.empty()) continue;
        figures.push_back(delay_figure(set, sets));
        figures.push_back(lead_figure(set, sets));
    }
    return figures;
}

}  // namespace throng::report
