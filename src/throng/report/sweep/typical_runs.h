#pragma once

#include "throng/experiment/sweep/results.h"
#include "throng/experiment/sweep_context.h"
#include "throng/report/sweep/figures.h"

namespace throng::report {

/// Up to `most` points that stand for the design: spread along a lone axis, and else from the
/// lowest mean of the leading outcome to the highest.
std::vector<Aggregates::Sample> chosen_points(const ReportData& report_data, std::size_t most);

/// At a few points, the run nearest the median is run again and drawn.
Chapter typical_runs(const ReportData& report_data, const SweepContext& context,
                     const Results& results, const ExecutionOptions& execution,
                     const std::function<bool()>& go_on);

/// The shown metrics over time, at a few points of a sweep that kept its series.
Chapter over_time(const ReportData& report_data, const Results& results);

}  // namespace throng::report
