#include "throng/draw/chart/graph.h"

#include "throng/draw/chart/graph_sheet.h"

namespace throng {
namespace {

using namespace draw;
using Form = Series::Form;

constexpr std::size_t max_markers = 30;  // on one curve
constexpr double band_opacity = 0.17;

Color color_of(const Series& series) {
    return series.is_reference() ? colors::ink : series_colors.at(series.look % Graph::looks);
}

/// Dashes and markers differ too, for print without color.
Pen pen_of(const Series& series) {
    constexpr std::array<std::string_view, Graph::looks> dashes{"",        "7 4",  "2 3",
                                                                "9 3 2 3", "13 4", "4 3"};
    return {color_of(series), series.is_reference() ? 1.1 : 2,
            dashes.at(series.look % Graph::looks)};
}

bool has_markers(const Series& series) {
    return series.form != Form::reference && series.points.size() <= max_markers;
}

bool is_dotted(const Series& series) {
    return series.form == Form::points || series.form == Form::reference_points;
}

void draw_marker(Svg& svg, const Series& series, Spot at) {
    if (series.is_reference()) {
        for (const double side : {-4.5, 4.5})
            svg.line({{at.x - 4.5, at.y - side}, {at.x + 4.5, at.y + side}}, {colors::ink, 1.6});
        return;
    }
    const std::size_t look = series.look % Graph::looks;
    const std::array<std::vector<Spot>, Graph::looks> shapes{
        {{},
         {{-3, -3}, {3, -3}, {3, 3}, {-3, 3}},
         {{0, -4}, {3.8, 3}, {-3.8, 3}},
         {{0, -4}, {4, 0}, {0, 4}, {-4, 0}},
         {{0, 4}, {3.8, -3}, {-3.8, -3}},
         {{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}}};
    std::vector<Spot> corners = shapes.at(look);
    for (Spot& corner : corners) corner = {at.x + corner.x, at.y + corner.y};
    const Color color = color_of(series);
    if (corners.empty())
        svg.dots({at}, 3.6, color);
    else
        svg.outlined_area(corners, look % 2 == 1 && look != 5 ? colors::paper : color,
                          {color, 1.5});
}

void draw_arrow(Svg& svg, Spot from, Spot to, Color color) {
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    if (length == 0) return;
    const Spot ahead{(to.x - from.x) / length, (to.y - from.y) / length};
    const auto corner = [&](double forward, double sideways) {
        return Spot{(from.x + to.x) / 2 + forward * ahead.x - sideways * ahead.y,
                    (from.y + to.y) / 2 + forward * ahead.y + sideways * ahead.x};
    };
    svg.outlined_area({corner(8, 0), corner(-6, 6), corner(-3, 0), corner(-6, -6)}, color,
                      {colors::paper, 0.8});
}

/// Three, evenly along the line, and out of step with those of a line that comes back over it.
void draw_arrows(Svg& svg, const std::vector<Spot>& line, Color color) {
    std::vector<double> reached{0};
    for (std::size_t i = 1; i < line.size(); ++i) {
        reached.push_back(reached.back() +
                          std::hypot(line[i].x - line[i - 1].x, line[i].y - line[i - 1].y));
    }
    if (reached.back() < 1) return;
    for (const double share : {0.12, 0.44, 0.76}) {
        const auto end = std::lower_bound(reached.begin(), reached.end(), share * reached.back());
        const auto index = static_cast<std::size_t>(end - reached.begin());
        draw_arrow(svg, line[index - 1], line[index], color);
    }
}

void draw_bar(GraphSheet& sheet, const Series& series, const Series::Point& point, double shift) {
    if (std::isnan(point.y.low)) return;
    const Spot low = sheet.spot(point.x, point.y.low);
    const double x = low.x + shift;
    const double top = sheet.spot(point.x, point.y.high).y;
    sheet.svg().line(
        {{x - 3, low.y}, {x + 3, low.y}, {x, low.y}, {x, top}, {x - 3, top}, {x + 3, top}},
        {color_of(series), 1.4});
}

/// The unbroken stretches of points for which `part` is known.
std::vector<std::vector<Series::Point>> stretches(const Series& series, double Estimate::* part) {
    std::vector<std::vector<Series::Point>> all(1);
    for (const Series::Point& point : series.points) {
        if (std::isfinite(point.y.*part))
            all.back().push_back(point);
        else if (!all.back().empty())
            all.emplace_back();
    }
    if (all.back().empty()) all.pop_back();
    return all;
}

void draw_band(GraphSheet& sheet, const Series& series) {
    for (const auto& stretch : stretches(series, &Estimate::low)) {
        if (stretch.size() == 1) {
            draw_bar(sheet, series, stretch.front(), 0);
            continue;
        }
        std::vector<Spot> outline;
        outline.reserve(2 * stretch.size());
        for (const auto& [x, y] : stretch) outline.push_back(sheet.spot(x, y.low));
        std::reverse(outline.begin(), outline.end());
        for (const auto& [x, y] : stretch) outline.push_back(sheet.spot(x, y.high));
        sheet.svg().area(outline, color_of(series), band_opacity / (series.is_reference() ? 2 : 1));
    }
}

void draw_curve(GraphSheet& sheet, const Series& series) {
    for (const auto& stretch : stretches(series, &Estimate::value)) {
        std::vector<Spot> line;
        line.reserve(stretch.size());
        for (const auto& [x, y] : stretch) line.push_back(sheet.spot(x, y.value));
        sheet.svg().line(line, pen_of(series));
        if (has_markers(series) || line.size() == 1)
            for (const Spot spot : line) draw_marker(sheet.svg(), series, spot);
        if (series.form == Form::path) draw_arrows(sheet.svg(), line, color_of(series));
    }
}

/// `shift` sets those of several series side by side.
void draw_points(GraphSheet& sheet, const Series& series, double shift) {
    for (const Series::Point& point : series.points) {
        draw_bar(sheet, series, point, shift);
        if (!std::isfinite(point.y.value)) continue;
        const Spot spot = sheet.spot(point.x, point.y.value);
        draw_marker(sheet.svg(), series, {spot.x + shift, spot.y});
    }
}

void draw_cloud(GraphSheet& sheet, const Series& series) {
    std::vector<Spot> spots;
    for (const auto& [x, y] : series.points)
        if (std::isfinite(y.value)) spots.push_back(sheet.spot(x, y.value));
    sheet.svg().dots(spots, 1.8, colors::faint_ink, 0.55);
}

void draw_swatch(Svg& svg, const Series& series, const Box& box) {
    const Spot left{box.left, box.center().y};
    const Spot right{box.right(), box.center().y};
    if (series.form == Form::cloud) {
        svg.dots({box.center()}, 1.8, colors::faint_ink, 0.6);
        return;
    }
    const auto has = [&](double Estimate::* part) { return !stretches(series, part).empty(); };
    if (series.form == Form::reference && has(&Estimate::low))
        svg.box(box, mix(colors::paper, colors::ink, band_opacity / 2));
    if (!is_dotted(series) && (!series.is_reference() || has(&Estimate::value)))
        svg.line({left, right}, pen_of(series));
    if (series.form == Form::path && series.points.size() > 1) {
        const bool rises = series.points.front().x < series.points.back().x;
        draw_arrow(svg, rises ? left : right, rises ? right : left, color_of(series));
    } else if (is_dotted(series) || has_markers(series)) {
        draw_marker(svg, series, box.center());
    }
}

GraphSheet sheet_for(const Graph& graph) {
    Interval across;
    Interval up;
    for (const Series& series : graph.series) {
        for (const auto& [x, y] : series.points) {
            across.include(x);
            up.include(y.value);
            up.include({y.low, y.high});
        }
    }
    return {graph.title, {graph.x, across, 9}, {graph.y, up, 7}, {}};
}

Graph with_intervals_cut(Graph graph) {
    for (Series& series : graph.series) {
        for (Series::Point& point : series.points) {
            // A NaN stays, as the first argument of each.
            point.y.low = std::max(point.y.low, graph.y.limits.low);
            point.y.high = std::min(point.y.high, graph.y.limits.high);
        }
    }
    return graph;
}

std::string draw_graph(const Graph& graph) {
    GraphSheet sheet = sheet_for(graph);
    sheet.draw_grid();
    double dotted = 0;
    for (const Series& series : graph.series) {
        if (series.form == Form::cloud)
            draw_cloud(sheet, series);
        else if (is_dotted(series))
            ++dotted;
        else
            draw_band(sheet, series);
    }
    const double room = graph.x.words.empty() ? 0 : sheet.spot(1, 0).x - sheet.spot(0, 0).x;
    const double gap = std::min(14.0, room / (dotted + 1));
    double shift = -gap * (dotted - 1) / 2;
    for (const Series& series : graph.series) {
        if (is_dotted(series)) {
            draw_points(sheet, series, shift);
            shift += gap;
        } else if (series.form != Form::cloud) {
            draw_curve(sheet, series);
        }
    }
    sheet.draw_axes(graph.x.label, graph.y.label);
    if (!graph.legend_title.empty()) sheet.add_to_legend(graph.legend_title + ":", nullptr);
    for (const Series& series : graph.series) {
        if (series.label.empty()) continue;
        sheet.add_to_legend(series.label,
                            [&](const Box& box) { draw_swatch(sheet.svg(), series, box); });
    }
    return sheet.finish();
}

}  // namespace

std::string draw_svg(const Graph& graph) {
    return draw_graph(with_intervals_cut(graph));
}

}  // namespace throng
