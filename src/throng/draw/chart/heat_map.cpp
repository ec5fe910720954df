#include <fmt/core.h>

#include "throng/draw/chart/graph_sheet.h"
#include "throng/draw/color_scale.h"
#include "throng/draw/markup.h"

namespace throng {
namespace {

using namespace draw;

Color ink_on(Color ground) {
    return 0.3 * ground.red + 0.59 * ground.green + 0.11 * ground.blue > 0.53 ? colors::ink
                                                                              : colors::paper;
}

/// They differ in lightness too. Kinds beyond these are gray.
Color kind_color(std::size_t kind) {
    constexpr std::array of_kinds{rgb(0x0072B2), rgb(0xE69F00), rgb(0x9AD9C3)};
    return kind < of_kinds.size() ? of_kinds.at(kind) : rgb(0xE4E9EE);
}

std::string initial_of(const std::string& kind) {
    return kind.substr(0, 1);
}

void draw_gap(Svg& svg, const Box& box) {
    const Pen pen{colors::seam, 1};
    svg.line({{box.left, box.top}, {box.right(), box.bottom()}}, pen);
    svg.line({{box.left, box.bottom()}, {box.right(), box.top}}, pen);
}

void draw_cell(Svg& svg, const Box& box, Color color, const std::string& label, bool is_labeled) {
    svg.box(box, color);
    if (is_labeled) svg.text(label, {box.center().x, box.center().y + 4}, {11, ink_on(color)}, 0.5);
}

/// What each cell says, where all have room for it.
std::vector<std::string> cell_labels(const HeatMap& map, const Interval& range) {
    const int decimals =
        std::clamp(1 - static_cast<int>(std::floor(std::log10(0.99 * range.span()))), 0, 9);
    std::vector<std::string> labels;
    for (const double value : map.cells) {
        if (!std::isfinite(value))
            labels.emplace_back();
        else if (map.kinds.empty())
            labels.push_back(fmt::format("{:.{}f}", value, decimals));
        else
            labels.push_back(initial_of(map.kinds.at(static_cast<std::size_t>(value))));
    }
    return labels;
}

}  // namespace

std::string draw_svg(const HeatMap& map) {
    Interval values = map.shown;
    for (const double value : map.cells) values.include(value);
    const ColorScale scale = ColorScale::for_cells(values);
    const bool has_kinds = !map.kinds.empty();
    const double key_width = 42 + Scale({}, scale.range(), 7).widest_tick(Svg());
    GraphSheet sheet(map.title, {map.x, {}, 0}, {map.y, {}, 0},
                     {.right_margin = has_kinds ? 20 : std::round(key_width)});

    const std::size_t columns = map.x.words.size();
    const double width = sheet.plot().width / static_cast<double>(columns);
    const double height = sheet.plot().height / static_cast<double>(map.y.words.size());
    const std::vector<std::string> labels = cell_labels(map, scale.range());
    const bool is_labeled =
        height >= 14 && std::all_of(labels.begin(), labels.end(), [&](const std::string& label) {
            return text_width(label, 11) + 6 <= width;
        });
    bool has_gaps = false;
    for (std::size_t cell = 0; cell < map.cells.size(); ++cell) {
        const std::size_t row = cell / columns;
        const Spot corner =
            sheet.spot(static_cast<double>(cell % columns) - 0.5, static_cast<double>(row) + 0.5);
        const Box box{corner.x, corner.y, width, height};
        const double value = map.cells[cell];
        if (std::isfinite(value)) {
            const Color color =
                has_kinds ? kind_color(static_cast<std::size_t>(value)) : scale.at(value);
            draw_cell(sheet.svg(), box, color, labels[cell], is_labeled);
        } else {
            draw_gap(sheet.svg(), box);
            has_gaps = true;
        }
    }
    sheet.draw_axes(map.x.label, map.y.label);
    if (!has_kinds) draw_color_bar(sheet, scale);
    for (std::size_t kind = 0; kind < map.kinds.size(); ++kind) {
        sheet.add_to_legend(map.kinds[kind], [&](const Box& box) {
            draw_cell(sheet.svg(), box, kind_color(kind), initial_of(map.kinds[kind]), is_labeled);
        });
    }
    if (has_gaps)
        sheet.add_to_legend("no value", [&](const Box& box) { draw_gap(sheet.svg(), box); });
    return sheet.finish();
}

}  // namespace throng
