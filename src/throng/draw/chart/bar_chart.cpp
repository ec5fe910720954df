#include "throng/draw/chart/graph_sheet.h"

namespace throng {
namespace {

using namespace draw;

constexpr double bar_height = 13;
constexpr double row_gap = 14;

Color bar_color(std::size_t kind, bool is_muted) {
    if (is_muted) return colors::rock;
    return kind == 0 ? series_colors.front() : mix(series_colors.back(), colors::paper, 0.35);
}

void draw_bar(GraphSheet& sheet, const Estimate& share, double middle, Color color) {
    if (!std::isfinite(share.value)) return;
    const auto across = [&](double value) { return sheet.spot(std::clamp(value, 0.0, 1.0), 0).x; };
    sheet.svg().box(
        {across(0), middle - bar_height / 2, across(share.value) - across(0), bar_height}, color);
    if (std::isnan(share.low)) return;
    const double left = across(share.low);
    const double right = across(share.high);
    sheet.svg().line({{left, middle - 3},
                      {left, middle + 3},
                      {left, middle},
                      {right, middle},
                      {right, middle - 3},
                      {right, middle + 3}},
                     {colors::ink, 1.2});
}

}  // namespace

std::string draw_svg(const BarChart& chart) {
    GraphAxis rows;
    for (const BarChart::Row& row : chart.rows) rows.words.insert(rows.words.begin(), row.label);
    const double row_height = row_gap + bar_height * static_cast<double>(chart.kinds.size());
    auto place = static_cast<double>(chart.rows.size());
    GraphSheet sheet(chart.title, {{}, {0, 1}, 7}, {rows, {}, 0},
                     {.plot_height = row_height * place, .max_tick_width = 170});
    sheet.draw_grid();
    for (const BarChart::Row& row : chart.rows) {
        double middle =
            sheet.spot(0, --place).y - bar_height * (static_cast<double>(row.bars.size()) - 1) / 2;
        for (std::size_t kind = 0; kind < row.bars.size(); ++kind) {
            draw_bar(sheet, row.bars[kind], middle, bar_color(kind, row.is_muted));
            middle += bar_height;
        }
    }
    sheet.draw_axes(chart.axis_label, "");
    for (std::size_t kind = 0; kind < chart.kinds.size() && chart.kinds.size() > 1; ++kind) {
        sheet.add_to_legend(chart.kinds[kind],
                            [&](const Box& box) { sheet.svg().box(box, bar_color(kind, false)); });
    }
    return sheet.finish();
}

}  // namespace throng
