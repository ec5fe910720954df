#include "chart.h"

#include <algorithm>

#include "page.h"
#include "throng/draw/chart/graph_sheet.h"

namespace throng::bench {
namespace {

using namespace draw;

constexpr double width = 760;
constexpr double margin = 16;
constexpr double plot_top = 62;
constexpr double plot_left = 270;
constexpr double plot_width = 420;
constexpr double row_height = 19;
constexpr double bar_height = 12;
constexpr double heading_height = 26;

Scale scale_for(const std::vector<Result>& results) {
    Interval leads{1, 10};
    for (const Result& result : results) {
        for (const Result::Peer& peer : result.peers) {
            const Spread lead = peer.lead(result.own);
            leads.include({lead.low, lead.high});
        }
    }
    return {{.is_logarithmic = true}, leads, 6};
}

double across(const Scale& scale, double lead) {
    return plot_left + plot_width * scale.share(lead);
}

/// A bar starts at equal speed, so that of a faster peer points to the left.
void draw_bar(Svg& svg, const Scale& scale, const Spread& lead, double middle) {
    const double equal = across(scale, 1);
    const double end = across(scale, lead.median);
    svg.box({std::min(equal, end), middle - bar_height / 2, std::abs(end - equal), bar_height},
            series_colors[lead.median >= 1 ? 5 : 4]);
    const double high = across(scale, lead.high);
    svg.line({{across(scale, lead.low), middle}, {high, middle}}, {colors::ink, 1.5});
    svg.text(figure(lead.median) + " ×", {std::max(equal, high) + 6, middle + 4}, {12});
}

}  // namespace

std::string chart_of(const std::vector<Result>& results) {
    const std::string title = "How many times faster throng is, on one thread";
    const Scale scale = scale_for(results);
    double bottom = plot_top + 6;
    for (const Result& result : results)
        bottom += heading_height + row_height * static_cast<double>(result.peers.size());

    Svg svg;
    svg.text(title, {margin, 26}, {16, colors::ink, true});
    svg.text("Medians, with the range of the rounds as a line. The axis is logarithmic.",
             {margin, 45}, GraphSheet::tick_style);
    for (const Tick& tick : scale.ticks()) {
        const double x = across(scale, tick.value);
        svg.line({{x, plot_top}, {x, bottom}}, {.opacity = tick.value == 1 ? 1 : 0.2});
        svg.text(tick.label + " ×", {x, bottom + 16}, GraphSheet::tick_style, 0.5);
    }
    double top = plot_top;
    for (const Result& result : results) {
        top += heading_height;
        svg.text(result.work, {margin, top - 4}, {13, colors::ink, true});
        for (const Result::Peer& peer : result.peers) {
            const double middle = top + row_height / 2;
            svg.text(peer.name, {margin + 12, middle + 4}, GraphSheet::word_style);
            draw_bar(svg, scale, peer.lead(result.own), middle);
            top += row_height;
        }
    }
    return svg.finish(title, width, bottom + 30);
}

}  // namespace throng::bench
