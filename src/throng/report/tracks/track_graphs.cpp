#include <fmt/core.h>

#include <numeric>

#include "throng/draw/chart/graph_sheet.h"
#include "throng/report/tracks/track_figures.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

using namespace draw;

/// Equal bins over `range`, with a share in percent for each set.
struct Histogram {
    std::string title;
    GraphAxis x;
    Interval range;
    std::vector<std::vector<double>> shares;
    std::vector<double> marks;  ///< by set: a place for a dashed line, or NaN
};

/// A run's agents may all have one speed, and that bar must not flatten the other set.
double top_of(const Histogram& histogram) {
    Interval peaks;
    for (const std::vector<double>& shares : histogram.shares)
        if (const double peak = *std::max_element(shares.begin(), shares.end()); peak > 0)
            peaks.include(peak);
    if (peaks.empty()) return 1;
    return peaks.high > 4 * peaks.low ? 2 * peaks.low : peaks.high;
}

Figure histogram_figure(const std::string& name, const Histogram& histogram, const TrackSets& sets,
                        const std::string& caption) {
    const std::size_t bins = histogram.shares.front().size();
    const auto edge = [&](std::size_t bin) {
        return histogram.range.low +
               histogram.range.span() * static_cast<double>(bin) / static_cast<double>(bins);
    };
    const Interval heights{0, top_of(histogram)};
    GraphSheet sheet(histogram.title, {histogram.x, histogram.range, 8}, {{}, heights, 6}, {});
    sheet.draw_grid();
    Table table{{"From", "To"}};
    for (std::size_t bin = 0; bin < bins; ++bin)
        table.rows.push_back({number(edge(bin), 4), number(edge(bin + 1), 4)});
    for (std::size_t set = 0; set < sets.size(); ++set) {
        const Color color = series_colors.at(set);
        const double peak =
            *std::max_element(histogram.shares[set].begin(), histogram.shares[set].end());
        std::vector<Spot> outline{sheet.spot(edge(0), 0)};
        table.headings.push_back(sets[set].label + " (%)");
        for (std::size_t bin = 0; bin < bins; ++bin) {
            const double share = histogram.shares[set][bin];
            outline.push_back(sheet.spot(edge(bin), share));
            outline.push_back(sheet.spot(edge(bin + 1), share));
            table.rows[bin].push_back(number(share));
            if (share > 1.04 * heights.high && share == peak)
                sheet.svg().text("↑ " + percent(share / 100),
                                 {outline.back().x + 4, outline.back().y + 14}, {12, color});
        }
        outline.push_back(sheet.spot(edge(bins), 0));
        sheet.svg().area(outline, color, 0.25);
        sheet.svg().line(outline, {color, 1.6});
        if (const double mark = histogram.marks[set]; !std::isnan(mark))
            sheet.svg().line({sheet.spot(mark, 0), sheet.spot(mark, HUGE_VAL)},
                             {color, 1.4, "5 4"});
    }
    sheet.draw_axes(histogram.x.label, "% of observations");
    add_sets_to_legend(sheet, sets);
    return {name, sheet.finish(), caption, std::move(table)};
}

Figure spread_figure(const std::string& name, const std::string& title, const std::string& axis,
                     const TrackSets& sets, std::vector<double> TrackSet::* of) {
    // A tracker's jumps would squeeze all else into one bin.
    double top = 0;
    for (const TrackSet& set : sets) top = std::fmax(top, 1.1 * quantile(set.*of, 0.99));
    const double width = tick_step(opened({0, top}), 60);
    const auto bins = static_cast<std::size_t>(top / width) + 1;
    Histogram histogram{title, {axis}, {0, width * static_cast<double>(bins)}};
    std::size_t beyond = 0;
    for (const TrackSet& set : sets) {
        std::vector<double>& shares = histogram.shares.emplace_back(bins);
        for (const double value : set.*of) {
            // Equal values on an edge, such as a run's one speed, must not part by their rounding.
            const double bin = value / width + 1e-4;
            if (bin < static_cast<double>(bins))
                shares[static_cast<std::size_t>(bin)] +=
                    100 / static_cast<double>((set.*of).size());
            else
                ++beyond;
        }
        histogram.marks.push_back(quantile(set.*of, 0.5));
    }
    std::string caption = "Each individual in each frame";
    for (const TrackSet& set : sets)
        if (set.sample.crowds().stride() > 1) caption = "Each individual in evenly spaced frames";
    caption += ". The dashed line is the median.";
    if (beyond > 0) caption += " The highest values, under 1%, lie beyond the axis.";
    return histogram_figure(name, histogram, sets, caption);
}

}  // namespace

void add_to_legend(GraphSheet& sheet, const std::string& label, std::size_t look) {
    sheet.add_to_legend(label, [&](const Box& box) {
        sheet.svg().box({box.left + 12, box.top, 14, box.height}, series_colors.at(look));
    });
}

void add_sets_to_legend(GraphSheet& sheet, const TrackSets& sets) {
    for (std::size_t index = 0; index < sets.size() && sets.size() > 1; ++index)
        add_to_legend(sheet, sets[index].label, index);
}

Figure speed_figure(const TrackSets& sets) {
    return spread_figure("speed", "Speed", with_unit("speed", speed_unit(sets[0].measures.info)),
                         sets, &TrackSet::speeds);
}

Figure nearest_figure(const TrackSets& sets) {
    return spread_figure("nearest-distance", "Distance to the nearest neighbor",
                         with_unit("distance", length_unit(sets[0].measures.info)), sets,
                         &TrackSet::nearest);
}

Figure bearing_figure(const TrackSets& sets, const std::vector<Surroundings>& around) {
    Histogram histogram{"Bearing of the nearest neighbor",
                        {"degrees from the heading: 0 ahead, 90 right, ±180 behind"},
                        {-180, 180}};
    for (const Surroundings& seen : around) {
        std::vector<double>& shares = histogram.shares.emplace_back(seen.bearings);
        const double total = std::max(std::accumulate(shares.begin(), shares.end(), 0.0), 1.0);
        for (double& share : shares) share *= 100 / total;
        histogram.marks.push_back(NAN);
    }
    return histogram_figure("bearing", histogram, sets,
                            fmt::format("Without any preference, each bar would hold {}%.",
                                        number(100.0 / Surroundings::sectors, 2)));
}

}  // namespace throng::report
