#pragma once

// The figures of a report on tracks. Several sets share their axes and their colors' scale.

#include "throng/report/document.h"
#include "throng/report/tracks/track_sample.h"
#include "throng/tracks/measure_tracks.h"

namespace throng::draw {
class GraphSheet;
}

namespace throng::report {

using TrackSets = std::vector<TrackSet>;

/// Where others are, seen from an individual that heads up.
struct Surroundings {
    static constexpr std::size_t side = 31;
    static constexpr std::size_t sectors = 24;

    double reach = 0;              ///< from the middle to an edge
    std::vector<double> cells;     ///< side × side counts, row by row from the bottom
    std::vector<double> bearings;  ///< of the nearest: counts, from behind over the left to ahead
    double views = 0;              ///< individuals that looked around
};

void add_to_legend(draw::GraphSheet& sheet, const std::string& label, std::size_t look);
/// Nothing for a single set.
void add_sets_to_legend(draw::GraphSheet& sheet, const TrackSets& sets);

/// One for each set.
std::vector<Surroundings> surroundings_of(const TrackSets& sets);

/// Of a set's nearest neighbors, those within 45° of ahead or behind.
double share_in_line(const Surroundings& surroundings);

std::vector<Figure> path_figures(const TrackSets& sets);
std::vector<Figure> neighbor_figures(const TrackSets& sets,
                                     const std::vector<Surroundings>& around);

Figure state_figure(const TrackSets& sets);
/// Both figures of one set in a figure, or a figure for each figure of several.
std::vector<Figure> course_figures(const TrackSets& sets);
Figure speed_figure(const TrackSets& sets);
Figure nearest_figure(const TrackSets& sets);
Figure bearing_figure(const TrackSets& sets, const std::vector<Surroundings>& around);

/// `samples` has one for each set of the measurement.
Document track_document(const Measurement& measurement, const std::vector<TrackSample>& samples,
                        const std::string& command);

}  // namespace throng::report
