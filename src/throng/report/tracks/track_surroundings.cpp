#include <fmt/core.h>

#include <numeric>

#include "throng/report/tracks/track_figures.h"
#include "throng/report/tracks/track_sheets.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

/// A mean of fewer is mostly noise.
constexpr double least_in_a_cell = 20;

struct MapWords {
    std::string name;
    std::string title;
    std::string column;
    std::string key;
    std::string caption;
};

Figure map_around(const TrackSet& set, const TrackSets& sets, const NeighborMap& map,
                  std::vector<double> cells, const draw::ColorScale& scale, const MapWords& words) {
    const TrackInfo& info = set.measures.info;
    const Interval range{-map.reach, map.reach};
    const draw::Scale axis({}, range, 6);
    draw::GraphSheet sheet = square_sheet(title_for_set(words.title, set, sets), axis, axis);
    Figure figure{.name = name_for_set(words.name, set.index), .caption = words.caption};
    draw_cells(sheet, {range, range, map.side, std::move(cells)}, scale,
               {"right", "ahead", words.column}, figure);
    figure.data.columns.emplace_back("count");
    for (std::size_t cell = 0; cell < map.counts.size(); ++cell)
        figure.data.rows[cell].emplace_back(map.counts[cell]);
    const auto [x, y] = sheet.spot(0, 0);
    sheet.svg().outlined_area({{x, y - 11}, {x + 6, y + 9}, {x, y + 4}, {x - 6, y + 9}},
                              draw::colors::ink, {draw::colors::paper, 1.2});
    sheet.draw_axes(with_unit("left ← → right", info.unit),
                    with_unit("behind ← → ahead", info.unit));
    draw_key(sheet, scale, words.key);
    if (info.dimensions == 3) figure.caption += " Seen from above, with those at about its height.";
    figure.svg = sheet.finish();
    return figure;
}

void add_force_maps(const TrackSets& sets, const std::vector<Surroundings>& around,
                    NeighborMap Surroundings::* force, const MapWords& words,
                    std::vector<Figure>& figures) {
    std::vector<std::vector<double>> maps;
    for (const Surroundings& seen : around) {
        std::vector<double>& cells = maps.emplace_back();
        for (std::size_t cell = 0; cell < (seen.*force).counts.size(); ++cell)
            cells.push_back((seen.*force).mean(cell, least_in_a_cell));
    }
    const draw::ColorScale scale = signed_scale(usual_top(maps));
    for (const TrackSet& set : sets) {
        const std::vector<double>& cells = maps[set.index];
        if (std::any_of(cells.begin(), cells.end(), [](double cell) { return !std::isnan(cell); }))
            figures.push_back(map_around(set, sets, around[set.index].*force, cells, scale, words));
    }
}

}  // namespace

std::vector<Figure> neighbor_figures(const TrackSets& sets,
                                     const std::vector<Surroundings>& around) {
    std::vector<std::vector<double>> maps;
    for (const Surroundings& seen : around) {
        std::vector<double>& cells = maps.emplace_back(seen.places.counts);
        const double mean =
            std::accumulate(cells.begin(), cells.end(), 0.0) / static_cast<double>(cells.size());
        for (double& cell : cells) cell = mean > 0 ? cell / mean : 0;
    }
    const auto scale = draw::ColorScale::for_cells({0, usual_top(maps)});
    std::vector<Figure> figures;
    for (const TrackSet& set : sets) {
        const Surroundings& seen = around[set.index];
        if (seen.views == 0) continue;
        figures.push_back(map_around(
            set, sets, seen.places, maps[set.index], scale,
            {"neighbors", "Neighbors around an individual", "density",
             "density, as a multiple of the map's mean",
             fmt::format("All others, seen from an individual that heads up: {} from {}.",
                         counted(std::llround(seen.views), "view"),
                         sample_words(set.measures.observed))}));
    }
    return figures;
}

std::vector<Figure> force_figures(const TrackSets& sets, const std::vector<Surroundings>& around) {
    const std::string& unit = sets.front().measures.observed["acceleration"].unit;
    const std::string white =
        fmt::format(" White cells were seen fewer than {} times.", least_in_a_cell);
    std::vector<Figure> figures;
    add_force_maps(sets, around, &Surroundings::speeding,
                   {"speeding-force", "Speeding by a neighbor's place", "acceleration",
                    with_unit("brakes ← → speeds up", unit),
                    "The mean acceleration along the path while another is in that cell." + white},
                   figures);
    add_force_maps(sets, around, &Surroundings::turning,
                   {"turning-force", "Turning by a neighbor's place", "acceleration",
                    with_unit("turns right ← → turns left", unit),
                    "The mean acceleration to the left while another is in that cell." + white},
                   figures);
    return figures;
}

}  // namespace throng::report
