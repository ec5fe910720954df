#include <fmt/core.h>

#include <map>
#include <numbers>
#include <numeric>
#include <utility>

#include "throng/report/tracks/track_figures.h"
#include "throng/report/tracks/track_sheets.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

using namespace draw;

struct Square {
    Interval x;
    Interval y;
};

Square square_around(const TrackSet& set) {
    Square box;
    const auto include = [&](const Point& position) {
        box.x.include(position[0]);
        box.y.include(position[1]);
    };
    for (const FrameMotion& frame : set.measures.observed.frames)
        for (const Mover& mover : frame.movers) include(mover.position);
    for (const TrackFrame& frame : set.sample.ending())
        for (const Point& position : frame.positions) include(position);
    if (const std::optional<Tank>& tank = set.measures.tank) {
        include(minus(tank->center, tank->half));
        include(plus(tank->center, tank->half));
    }
    const Spot middle{std::midpoint(box.x.low, box.x.high), std::midpoint(box.y.low, box.y.high)};
    double half = std::max(box.x.span(), box.y.span()) / 2;
    half = std::max(half > 0 ? half : 1, 1e-9 * std::max(std::abs(middle.x), std::abs(middle.y)));
    return {{middle.x - half, middle.x + half}, {middle.y - half, middle.y + half}};
}

/// Film is drawn the way up that it was filmed.
GraphSheet place_sheet(const std::string& title, const TrackSet& set, const TrackSets& sets) {
    const Square square = square_around(set);
    const Scale y({}, square.y, 6);
    return square_sheet(title_for_set(title, set, sets), {{}, square.x, 6},
                        set.measures.info.y_down ? y.reversed() : y);
}

void draw_tank_and_axes(GraphSheet& sheet, const TrackMeasures& measures) {
    if (const std::optional<Tank>& tank = measures.tank) {
        const bool is_round = tank->shape == Tank::Shape::round;
        const int corners = is_round ? 120 : 4;
        const double reach = is_round ? 1 : std::numbers::sqrt2;
        std::vector<Spot> outline;
        for (int corner = 0; corner <= corners; ++corner) {
            const double angle = (corner + 0.5) * 2 * std::numbers::pi / corners;
            outline.push_back(
                sheet.spot(tank->center[0] + reach * tank->half[0] * std::cos(angle),
                           tank->center[1] + reach * tank->half[1] * std::sin(angle)));
        }
        sheet.svg().line(outline, {colors::wall, 1.5});
    }
    sheet.draw_axes(with_unit("x", measures.info.unit), with_unit("y", measures.info.unit));
}

Figure path_figure(const TrackSet& set, const TrackSets& sets) {
    const TrackInfo& info = set.measures.info;
    const std::deque<TrackFrame>& frames = set.sample.ending();
    GraphSheet sheet = place_sheet("Paths", set, sets);
    DataTable data{{"frame", "individual", "x", "y"}};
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
            const Point step = offset_in(period_of(info), path.last, at);
            const bool wraps = step[0] != at[0] - path.last[0] || step[1] != at[1] - path.last[1];
            if (wraps || !info.are_adjacent(path.frame, frame.number))
                draw_path(frame.individuals[i], path);
            path.spots.push_back(sheet.spot(at[0], at[1]));
            data.rows.push_back({static_cast<double>(frame.number),
                                 info.label(frame.individuals[i]), at[0], at[1]});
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
    draw_tank_and_axes(sheet, set.measures);
    return {
        name_for_set("paths", set.index), sheet.finish(),
        fmt::format(
            "{} in {}s {} to {}. A dot is the last position, and a line breaks at a gap.",
            paths.size() < info.individuals
                ? fmt::format("{} of the {}", paths.size(), counted(info.individuals, "individual"))
                : counted(info.individuals, "individual"),
            frame_word(info), frames.front().number, frames.back().number),
        std::move(table), std::move(data)};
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
    for (const FrameMotion& frame : set.measures.observed.frames) {
        for (const Mover& mover : frame.movers)
            ++cells[cell_of(square.y, mover.position[1]) * side +
                    cell_of(square.x, mover.position[0])];
        total += static_cast<double>(frame.movers.size());
    }
    for (double& cell : cells) cell *= 100 / total;
    GraphSheet sheet = place_sheet("Where the time is spent", set, sets);
    Figure figure{.name = name_for_set("presence", set.index),
                  .caption = fmt::format("All individuals in {}. White was never visited.",
                                         sample_words(set.measures.observed))};
    const ColorScale scale = ColorScale::for_cells({0, usual_top({cells})});
    draw_cells(sheet, {square.x, square.y, side, cells}, scale, {"x", "y", "percent"}, figure);
    draw_tank_and_axes(sheet, set.measures);
    draw_key(sheet, scale, "% of positions");
    figure.svg = sheet.finish();
    return figure;
}

}  // namespace

std::vector<Figure> path_figures(const TrackSets& sets) {
    std::vector<Figure> figures;
    for (const TrackSet& set : sets) figures.push_back(path_figure(set, sets));
    for (const TrackSet& set : sets) figures.push_back(presence_figure(set, sets));
    return figures;
}

}  // namespace throng::report
