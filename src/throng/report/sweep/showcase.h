#pragma once

#include "throng/experiment/runner.h"
#include "throng/experiment/sweep/results.h"
#include "throng/report/sweep/plates.h"

namespace throng::report {

/// Up to `most` points that stand for the design: spread along a lone axis, and else from the
/// lowest mean of the leading outcome to the highest.
std::vector<Survey::Sample> chosen_points(const Evidence& evidence, std::size_t most);

/// At a few points, the run nearest the median is run again and drawn.
Chapter typical_runs(const Evidence& evidence, const Runner& runner, const Results& results,
                     const Machine& machine, const std::function<bool()>& go_on);

/// The shown metrics over time, at a few points of a sweep that kept its series.
Chapter over_time(const Evidence& evidence, const Results& results);

}  // namespace throng::report
