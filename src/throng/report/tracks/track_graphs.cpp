#include <fmt/core.h>

#include "throng/core/text.h"
#include "throng/draw/chart/graph_sheet.h"
#include "throng/report/tracks/track_figures.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

using namespace draw;

/// A run's agents may all have one speed, and that bar must not flatten the other sets.
double top_of(const std::vector<std::vector<double>>& histograms) {
    Interval peaks;
    for (const std::vector<double>& shares : histograms)
        if (const double peak = *std::max_element(shares.begin(), shares.end()); peak > 0)
            peaks.include(peak);
    if (peaks.empty()) return 1;
    return peaks.high > 4 * peaks.low ? 2 * peaks.low : peaks.high;
}

std::string axis_of(const Observable& observable) {
    std::string words = observable.name;
    std::replace(words.begin(), words.end(), '_', ' ');
    return with_unit(words, observable.unit) +
           (observable.sides.empty() ? "" : ": " + observable.sides);
}

std::string caption_of(const Observable& observable, const EqualBins& bins, bool is_thinned,
                       bool is_cut) {
    const bool is_of_group = observable.range == Observable::Range::share;
    std::string caption = is_of_group ? "The group in " : "Each individual in ";
    caption += is_thinned ? "evenly spaced frames." : "each frame.";
    if (!observable.has_sides()) caption += " The dashed line is the median.";
    if (observable.range == Observable::Range::whole_circle)
        caption += fmt::format(" Without any preference, each bar would hold {}%.",
                               number(100.0 / static_cast<double>(bins.count), 2));
    if (is_cut) caption += " The largest values, under 1%, lie beyond the axis.";
    return caption;
}

void draw_bars(GraphSheet& sheet, const EqualBins& bins, const std::vector<double>& shares,
               double top, const Pen& pen, bool is_filled) {
    const double peak = *std::max_element(shares.begin(), shares.end());
    std::vector<Spot> outline{sheet.spot(bins.low, 0)};
    for (std::size_t bin = 0; bin < bins.count; ++bin) {
        outline.push_back(sheet.spot(bins.edge(bin), shares[bin]));
        outline.push_back(sheet.spot(bins.edge(bin + 1), shares[bin]));
        if (shares[bin] > 1.04 * top && shares[bin] == peak)
            sheet.svg().text("↑ " + percent(peak / 100),
                             {outline.back().x + 4, outline.back().y + 14}, {12, pen.color});
    }
    outline.push_back(sheet.spot(bins.high, 0));
    if (is_filled) sheet.svg().area(outline, pen.color, 0.25);
    sheet.svg().line(outline, pen);
}

double spread_of(const Observable& observable) {
    Moments moments;
    for (const double value : observable.values) moments.add(value);
    return std::sqrt(moments.variance());
}

}  // namespace

std::string name_for_set(const std::string& name, std::size_t set) {
    if (set == 0) return name;
    return name + "-compared" + (set > 1 ? "-" + std::to_string(set) : "");
}

std::string title_for_set(const std::string& title, const TrackSet& set, const TrackSets& sets) {
    return sets.size() > 1 ? title + ": " + set.measures.label : title;
}

Pen pen_of_set(std::size_t index) {
    constexpr std::array dashes{"", "7 3", "2 2", "8 3 2 3"};
    return {series_colors.at(index % Graph::looks), 1.6,
            dashes.at(index / Graph::looks % dashes.size())};
}

void add_to_legend(GraphSheet& sheet, const std::string& label, std::size_t look) {
    sheet.add_to_legend(label, [&](const Box& box) {
        const Pen pen = pen_of_set(look);
        if (pen.dashes.empty())
            sheet.svg().box({box.left + 12, box.top, 14, box.height}, pen.color);
        else
            sheet.svg().line({{box.left, box.center().y}, {box.right(), box.center().y}}, pen);
    });
}

std::optional<Figure> distribution_figure(const std::string& name,
                                          const std::vector<LabeledObservations>& sets) {
    std::vector<const Observable*> samples;
    bool has_values = false;
    bool is_thinned = false;
    for (const LabeledObservations& set : sets) {
        samples.push_back(&set.observed[name]);
        has_values = has_values || !samples.back()->values.empty();
        is_thinned = is_thinned || set.observed.stride > 1;
    }
    if (!has_values) return std::nullopt;
    const EqualBins bins = bins_for(samples);
    std::vector<std::vector<double>> histograms;
    bool is_cut = false;
    for (const Observable* sample : samples) {
        std::vector<double>& shares = histograms.emplace_back(histogram(sample->values, bins));
        is_cut = is_cut || shares[bins.count] + shares[bins.count + 1] > 0;
        shares.resize(bins.count);
        for (double& share : shares) share *= 100;
    }

    const Observable& first = *samples.front();
    const double top = top_of(histograms);
    GraphSheet sheet(first.title, {{}, {bins.low, bins.high}, 8}, {{}, {0, top}, 6}, {});
    sheet.draw_grid();
    sheet.draw_axes(axis_of(first), "% of observations");
    DataTable data{{"set", "from", "to", "percent"}};
    for (std::size_t set = 0; set < sets.size(); ++set) {
        if (samples[set]->values.empty()) continue;
        const Pen pen = pen_of_set(set);
        draw_bars(sheet, bins, histograms[set], top, pen, sets.size() <= 2);
        if (!first.has_sides()) {
            const double median = median_of(*samples[set]);
            sheet.svg().line({sheet.spot(median, 0), sheet.spot(median, HUGE_VAL)},
                             {pen.color, 1.4, "5 4"});
        }
        for (std::size_t bin = 0; bin < bins.count; ++bin)
            data.rows.push_back(
                {sets[set].label, bins.edge(bin), bins.edge(bin + 1), histograms[set][bin]});
        if (sets.size() > 1) add_to_legend(sheet, sets[set].label, set);
    }
    std::string file = first.range == Observable::Range::share ? name + "-distribution" : name;
    std::replace(file.begin(), file.end(), '_', '-');
    return Figure{file, sheet.finish(), caption_of(first, bins, is_thinned, is_cut), table_of(data),
                  data};
}

std::optional<Figure> autocorrelation_figure(const std::string& time_unit,
                                             const std::vector<LabeledObservations>& sets) {
    Graph graph{"Autocorrelation of velocity",
                {with_unit("lag", time_unit)},
                {.label = "correlation", .shown = {0, 1}}};
    DataTable data{{"set", "lag", "correlation"}};
    for (const LabeledObservations& set : sets) {
        const auto& [lags, values] = set.observed.autocorrelation;
        Series series{.label = sets.size() > 1 ? set.label : "", .look = graph.series.size()};
        for (std::size_t i = 0; i < lags.size(); ++i) {
            if (std::isnan(values[i])) continue;
            series.points.push_back({lags[i], {values[i]}});
            data.rows.push_back({set.label, lags[i], values[i]});
        }
        graph.series.push_back(std::move(series));
    }
    if (data.rows.size() <= sets.size()) return std::nullopt;
    return Figure{"autocorrelation", draw_svg(graph),
                  "How much an individual's velocity is like its own after the lag: 1 if it is the "
                  "same, and below 0 if it has turned back.",
                  table_of(data), data};
}

std::optional<Figure> difference_figure(const TrackSets& sets) {
    const std::vector<Observable>& all = sets.front().measures.observed.observables;
    Graph graph{"Distance from " + sets.front().measures.label,
                {},
                {.label = "in standard deviations", .shown = {0, 0}}};
    DataTable data{{"set", "observable", "unit", "difference", "difference_low", "difference_high",
                    "wasserstein", "wasserstein_low", "wasserstein_high", "spread", "hellinger"}};
    for (std::size_t set = 1; set < sets.size(); ++set)
        graph.series.push_back({sets[set].measures.label, Series::Form::points, set});
    for (const Observable& observable : all) {
        const double spread = spread_of(observable);
        const auto place = static_cast<double>(graph.x.words.size());
        bool is_shown = false;
        for (const TrackSet& set : sets) {
            for (const auto& [first, other, means, distance, overlap] : set.differences) {
                if (first != &observable) continue;
                data.rows.push_back({set.measures.label, observable.name, observable.unit,
                                     means.value, means.low, means.high, distance.value,
                                     distance.low, distance.high, spread, overlap});
                // A spread of rounding errors is no measure.
                if (!(spread > 1e-4 * distance.value && spread > 0)) continue;
                graph.series[set.index - 1].points.push_back(
                    {place,
                     {distance.value / spread, distance.low / spread, distance.high / spread}});
                is_shown = true;
            }
        }
        if (is_shown) graph.x.words.push_back(observable.name);
    }
    if (data.rows.empty()) return std::nullopt;
    return Figure{"differences", draw_svg(graph),
                  "The Wasserstein distance over the first set's standard deviation, with 95% "
                  "intervals. Where a bar reaches 0, chance may explain the distance.",
                  table_of(data), data};
}

}  // namespace throng::report
