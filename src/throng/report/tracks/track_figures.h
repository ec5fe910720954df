#pragma once

// The figures of a report on tracks. Several sets share their axes and their colors' scale.

#include "throng/report/document.h"
#include "throng/report/tracks/track_sample.h"
#include "throng/stats/track_comparison.h"
#include "throng/tracks/measure/neighbors.h"

namespace throng::draw {
class GraphSheet;
struct Pen;
}  // namespace throng::draw

namespace throng::report {

struct TrackSet {
    const TrackMeasures& measures;
    const TrackSample& sample;
    std::size_t index = 0;
    std::vector<ObservedDifference> differences;  ///< from the first set
};
using TrackSets = std::vector<TrackSet>;

/// "paths", then "paths-compared", "paths-compared-2" and so on.
std::string name_for_set(const std::string& name, std::size_t set);
/// With the set's label, if there are several.
std::string title_for_set(const std::string& title, const TrackSet& set, const TrackSets& sets);

/// When the colors are used up, they come again with dashes.
draw::Pen pen_of_set(std::size_t index);
void add_to_legend(draw::GraphSheet& sheet, const std::string& label, std::size_t look);

struct LabeledObservations {
    std::string label;
    const Observations& observed;
};

/// The distribution of the observable `name` in each set; nothing if none has values.
std::optional<Figure> distribution_figure(const std::string& name,
                                          const std::vector<LabeledObservations>& sets);
std::optional<Figure> autocorrelation_figure(const std::string& time_unit,
                                             const std::vector<LabeledObservations>& sets);
std::optional<Figure> difference_figure(const TrackSets& sets);

std::vector<Figure> path_figures(const TrackSets& sets);
/// `around` has one for each set.
std::vector<Figure> neighbor_figures(const TrackSets& sets,
                                     const std::vector<Surroundings>& around);
std::vector<Figure> force_figures(const TrackSets& sets, const std::vector<Surroundings>& around);
std::vector<Figure> leader_figures(const TrackSets& sets);

Figure state_figure(const TrackSets& sets);
/// Both figures of one set in a figure, or a figure for each figure of several.
std::vector<Figure> course_figures(const TrackSets& sets);

/// `samples` has one for each set of the measurement.
Document track_document(const Measurement& measurement, const std::vector<TrackSample>& samples,
                        const std::string& command);

}  // namespace throng::report
