#include "throng/report/tracks/track_sheets.h"

#include "throng/report/words.h"
#include "throng/stats/distances.h"

namespace throng::report {
namespace {

constexpr double map_side = 370;  // dots

}  // namespace

draw::GraphSheet square_sheet(const std::string& title, const draw::Scale& x,
                              const draw::Scale& y) {
    draw::GraphSheet::Layout layout{.plot_height = map_side, .max_tick_width = 60};
    layout.right_margin += draw::GraphSheet(title, x, y, layout).plot().width - map_side;
    return {title, x, y, layout};
}

void fill_cell(draw::GraphSheet& sheet, const Interval& x, const Interval& y, draw::Color color) {
    const draw::Spot a = sheet.spot(x.low, y.low);
    const draw::Spot b = sheet.spot(x.high, y.high);
    sheet.svg().box({a.x, std::min(a.y, b.y), b.x - a.x, std::abs(b.y - a.y)}, color);
}

void draw_cells(draw::GraphSheet& sheet, const CellGrid& grid, const draw::ColorScale& scale,
                const std::vector<std::string>& columns, Figure& figure) {
    figure.table = {{columns[1] + " \\ " + columns[0]},
                    std::vector<std::vector<std::string>>(grid.side)};
    figure.data = {columns};
    const bool rises = sheet.spot(0, grid.y.high).y < sheet.spot(0, grid.y.low).y;
    for (std::size_t row = 0; row < grid.side; ++row) {
        const auto y = static_cast<double>(row);
        std::vector<std::string>& texts = figure.table.rows[rises ? grid.side - 1 - row : row];
        figure.table.headings.push_back(number(grid.x_at(y + 0.5)));
        texts.push_back(number(grid.y_at(y + 0.5)));
        for (std::size_t column = 0; column < grid.side; ++column) {
            const auto x = static_cast<double>(column);
            const double value = grid.values[row * grid.side + column];
            texts.push_back(number(value, 2));
            figure.data.rows.push_back({grid.x_at(x + 0.5), grid.y_at(y + 0.5), value});
            if (std::isnan(value) || (value == 0 && scale.range().low >= 0)) continue;
            fill_cell(sheet, {grid.x_at(x), grid.x_at(x + 1)}, {grid.y_at(y), grid.y_at(y + 1)},
                      scale.at(value));
        }
    }
}

void draw_key(draw::GraphSheet& sheet, const draw::ColorScale& scale, const std::string& label) {
    draw_color_bar(sheet, scale);
    sheet.svg().text(label, {draw::GraphSheet::usual_width - 12, sheet.plot().center().y},
                     draw::GraphSheet::word_style, 0.5, map_side, 90);
}

double usual_top(const std::vector<std::vector<double>>& maps) {
    std::vector<double> sizes;
    for (const std::vector<double>& cells : maps)
        for (const double cell : cells)
            if (std::abs(cell) > 0) sizes.push_back(std::abs(cell));
    return sizes.empty() ? 1 : quantile(sorted(std::move(sizes)), 0.99);
}

draw::ColorScale signed_scale(double largest) {
    const double end = largest > 1e-100 ? largest : 1;
    return {{-end, end},
            {{-end, draw::rgb(0x0B5394)},
             {-end / 2, draw::rgb(0x6FAED6)},
             {0, draw::rgb(0xEDEBE2)},
             {end / 2, draw::rgb(0xEE9A5D)},
             {end, draw::rgb(0xB23A00)}}};
}

}  // namespace throng::report
