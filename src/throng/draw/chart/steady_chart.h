#pragma once

#include <vector>

#include "throng/draw/interval.h"
#include "throng/simulation/views.h"

namespace throng {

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
