#pragma once

#include <string>
#include <vector>

#include "throng/draw/interval.h"
#include "throng/draw/picture.h"
#include "throng/simulation/views.h"

namespace throng {

/// Charts under one title. They stand side by side, in as many rows as they need.
struct Diagram {
    std::string title;
    std::string note;  ///< a few words beside the title
    std::vector<Chart> charts;
};

/// Gives the same axes to charts of the same plane that can be traced anew, so that sides under the
/// same rules look the same.
void share_axes(std::vector<Chart>& charts);

/// Charts under a frame's title and step.
Diagram diagram_of(const Frame& frame, std::vector<Chart> charts);

/// The bytes of a picture file. Only the options' width and height count.
std::string draw_picture(const Diagram& diagram, PictureFormat format,
                         const PictureOptions& options);

/// The same picture, not encoded.
Pixels draw_pixels(const Diagram& diagram, const PictureOptions& options);

/// Holds a chart's axes and legend still through a movie, whose every frame it has seen before.
class SteadyChart {
public:
    void survey(const Chart& chart);

    /// `chart` on axes that hold all surveyed ones, with a legend entry for all their dots.
    Chart steadied(const Chart& chart) const;

private:
    Interval x_;
    Interval y_;
    std::vector<Chart::Mark> dots_;  // one of each label, without points
};

}  // namespace throng
