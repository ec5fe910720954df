#include <fmt/core.h>

#include <map>
#include <numeric>
#include <utility>

#include "throng/draw/chart/graph_sheet.h"
#include "throng/draw/color_scale.h"
#include "throng/report/tracks/track_figures.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

using namespace draw;

constexpr double map_side = 370;  // dots

struct Square {
    Interval x;
    Interval y;
};

/// A plot on which a unit is as long across as up.
GraphSheet square_sheet(const std::string& title, const Square& square) {
    const Scale x({}, square.x, 6);
    const Scale y({}, square.y, 6);
    GraphSheet::Layout layout{.plot_height = map_side};
    layout.right_margin += GraphSheet(title, x, y, layout).plot().width - map_side;
    return {title, x, y, layout};
}

Square square_around(const TrackSet& set) {
    Square box;
    const auto include = [&](const std::vector<Point>& positions) {
        for (const Point& position : positions) {
            box.x.include(position[0]);
            box.y.include(position[1]);
        }
    };
    for (const TrackSample::Crowd& crowd : set.sample.crowds().items()) include(crowd.positions);
    for (const TrackFrame& frame : set.sample.ending()) include(frame.positions);
    const Spot middle{std::midpoint(box.x.low, box.x.high), std::midpoint(box.y.low, box.y.high)};
    double half = std::max(box.x.span(), box.y.span()) / 2;
    half = std::max(half > 0 ? half : 1, 1e-9 * std::max(std::abs(middle.x), std::abs(middle.y)));
    return {{middle.x - half, middle.x + half}, {middle.y - half, middle.y + half}};
}

std::string titled(const std::string& title, const TrackSet& set, const TrackSets& sets) {
    return sets.size() > 1 ? title + ": " + set.label : title;
}

std::string named(const std::string& name, const TrackSet& set, const TrackSets& sets) {
    return &set == sets.data() ? name : name + "-compared";
}

void draw_place_axes(GraphSheet& sheet, const TrackInfo& info) {
    sheet.draw_axes(with_unit("x", info.unit), with_unit("y", info.unit));
}

/// `cells` fill the square, row by row from the bottom; those of 0 stay white.
Table draw_cells(GraphSheet& sheet, const Square& square, const std::vector<double>& cells,
                 std::size_t side, const ColorScale& scale) {
    Table table{{"y \\ x"}, std::vector<std::vector<std::string>>(side)};
    const auto along = [&](const Interval& range, std::size_t cell, double share) {
        return range.low +
               range.span() * (static_cast<double>(cell) + share) / static_cast<double>(side);
    };
    for (std::size_t row = 0; row < side; ++row) {
        std::vector<std::string>& texts = table.rows[side - 1 - row];
        table.headings.push_back(number(along(square.x, row, 0.5)));
        texts.push_back(number(along(square.y, row, 0.5)));
        for (std::size_t column = 0; column < side; ++column) {
            const double value = cells[row * side + column];
            texts.push_back(number(value, 2));
            if (value == 0) continue;
            const Spot corner = sheet.spot(along(square.x, column, 0), along(square.y, row, 1));
            const Spot end = sheet.spot(along(square.x, column, 1), along(square.y, row, 0));
            sheet.svg().box({corner.x, corner.y, end.x - corner.x, end.y - corner.y},
                            scale.at(std::min(value, scale.range().high)));
        }
    }
    return table;
}

void draw_key(GraphSheet& sheet, const ColorScale& scale, const std::string& label) {
    draw_color_bar(sheet, scale);
    sheet.svg().text(label, {GraphSheet::usual_width - 12, sheet.plot().center().y},
                     GraphSheet::word_style, 0.5, map_side, 90);
}

/// Up to nearly the largest value, so that one cell does not make all the others pale.
ColorScale scale_for(std::vector<double> values) {
    std::erase(values, 0.0);
    std::sort(values.begin(), values.end());
    return ColorScale::for_cells({0, values.empty() ? 1 : quantile(values, 0.99)});
}

std::string sample_words(const TrackSet& set) {
    const std::size_t stride = set.sample.crowds().stride();
    return stride == 1 ? "all frames" : fmt::format("one frame in {}", stride);
}

Figure path_figure(const TrackSet& set, const TrackSets& sets) {
    const TrackInfo& info = set.measures.info;
    const std::deque<TrackFrame>& frames = set.sample.ending();
    GraphSheet sheet = square_sheet(titled("Paths", set, sets), square_around(set));
    sheet.draw_grid();
    struct Path {
        std::vector<Spot> spots;
        Point last{};
        std::int64_t frame = 0;
    };
    std::map<std::uint32_t, Path> paths;
    const auto color_of = [](std::uint32_t individual) {
        return series_colors.at(individual % Graph::looks);
    };
    const auto draw_path = [&](std::uint32_t individual, Path& path) {
        sheet.svg().line(std::exchange(path.spots, {}), {color_of(individual), 1.1, "", 0.75});
    };
    for (const TrackFrame& frame : frames) {
        for (std::size_t i = 0; i < frame.positions.size(); ++i) {
            const Point& at = frame.positions[i];
            Path& path = paths[frame.individuals[i]];
            const Point step = offset_in(info, path.last, at);
            const bool wraps = step[0] != at[0] - path.last[0] || step[1] != at[1] - path.last[1];
            if (wraps || !info.are_adjacent(path.frame, frame.number))
                draw_path(frame.individuals[i], path);
            path.spots.push_back(sheet.spot(at[0], at[1]));
            path.last = at;
            path.frame = frame.number;
        }
    }
    for (auto& [individual, path] : paths) draw_path(individual, path);
    Table table{{"Individual", "Last x", "Last y"}};
    for (const auto& [individual, path] : paths) {
        if (path.frame != frames.back().number) continue;
        sheet.svg().dots({sheet.spot(path.last[0], path.last[1])}, 2.8, color_of(individual));
        table.rows.push_back(
            {info.label(individual), number(path.last[0], 4), number(path.last[1], 4)});
    }
    draw_place_axes(sheet, info);
    return {
        named("paths", set, sets), sheet.finish(),
        fmt::format(
            "{} in {}s {} to {}. A dot is the last position, and a line breaks at a gap.",
            paths.size() < info.individuals
                ? fmt::format("{} of the {}", paths.size(), counted(info.individuals, "individual"))
                : counted(info.individuals, "individual"),
            frame_word(info), frames.front().number, frames.back().number),
        std::move(table)};
}

Figure presence_figure(const TrackSet& set, const TrackSets& sets) {
    constexpr std::size_t side = 30;
    const Square square = square_around(set);
    const auto cell_of = [](const Interval& range, double value) {
        return std::min(
            static_cast<std::size_t>(std::max(value - range.low, 0.0) / range.span() * side),
            side - 1);
    };
    std::vector<double> cells(side * side);
    double total = 0;
    for (const TrackSample::Crowd& crowd : set.sample.crowds().items()) {
        for (const Point& at : crowd.positions)
            ++cells[cell_of(square.y, at[1]) * side + cell_of(square.x, at[0])];
        total += static_cast<double>(crowd.positions.size());
    }
    for (double& cell : cells) cell *= 100 / total;
    const ColorScale scale = scale_for(cells);
    GraphSheet sheet = square_sheet(titled("Where the time is spent", set, sets), square);
    Table table = draw_cells(sheet, square, cells, side, scale);
    draw_place_axes(sheet, set.measures.info);
    draw_key(sheet, scale, "% of positions");
    return {named("presence", set, sets), sheet.finish(),
            fmt::format("All individuals in {}. White was never visited.", sample_words(set)),
            std::move(table)};
}

}  // namespace

std::vector<Figure> path_figures(const TrackSets& sets) {
    std::vector<Figure> figures;
    for (const TrackSet& set : sets) figures.push_back(path_figure(set, sets));
    for (const TrackSet& set : sets) figures.push_back(presence_figure(set, sets));
    return figures;
}

std::vector<Figure> neighbor_figures(const TrackSets& sets,
                                     const std::vector<Surroundings>& around) {
    std::vector<std::vector<double>> maps;
    std::vector<double> all;
    for (const Surroundings& seen : around) {
        std::vector<double>& cells = maps.emplace_back(seen.cells);
        const double mean =
            std::accumulate(cells.begin(), cells.end(), 0.0) / static_cast<double>(cells.size());
        for (double& cell : cells) cell = mean > 0 ? cell / mean : 0;
        all.insert(all.end(), cells.begin(), cells.end());
    }
    const ColorScale scale = scale_for(all);
    std::vector<Figure> figures;
    for (std::size_t index = 0; index < sets.size(); ++index) {
        if (around[index].views == 0) continue;
        const TrackSet& set = sets[index];
        const TrackInfo& info = set.measures.info;
        const Interval range{-around[index].reach, around[index].reach};
        GraphSheet sheet =
            square_sheet(titled("Neighbors around an individual", set, sets), {range, range});
        Table table = draw_cells(sheet, {range, range}, maps[index], Surroundings::side, scale);
        const auto [x, y] = sheet.spot(0, 0);
        sheet.svg().outlined_area({{x, y - 11}, {x + 6, y + 9}, {x, y + 4}, {x - 6, y + 9}},
                                  colors::ink, {colors::paper, 1.2});
        sheet.draw_axes(with_unit("left ← → right", info.unit),
                        with_unit("behind ← → ahead", info.unit));
        draw_key(sheet, scale, "density, as a multiple of the map's mean");
        figures.push_back(
            {named("neighbors", set, sets), sheet.finish(),
             fmt::format(
                 "All others, seen from an individual that heads up: {} from {}.{}",
                 counted(std::llround(around[index].views), "view"), sample_words(set),
                 info.dimensions == 3 ? " Seen from above, with those at about its height." : ""),
             std::move(table)});
    }
    return figures;
}

}  // namespace throng::report
