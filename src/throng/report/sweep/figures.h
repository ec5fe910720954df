#pragma once

#include "throng/experiment/sweep/results.h"
#include "throng/experiment/sweep_context.h"
#include "throng/report/document.h"
#include "throng/report/sweep/aggregates.h"
#include "throng/report/sweep/references.h"

namespace throng::report {

/// What the figures and sentences of a sweep's report are made from.
struct ReportData {
    const Plan& plan;
    const Outline& outline;
    const Aggregates& aggregates;
    const References& references;

    const Experiment& experiment() const { return plan.experiment(); }
    bool is_grid() const { return experiment().design == Design::grid; }
};

/// An axis for values that span `range`: intervals do not carry it past 0 or 1 if they keep within.
GraphAxis value_axis(const std::string& label, const Interval& range, bool is_share);

/// With a capital, unless it opens with a name from the scenario.
std::string sentence_case(std::string label);

/// One outcome along one axis, or several shares in one graph.
Figure curve_figure(const ReportData& report_data, const std::vector<std::size_t>& outcomes,
                    std::size_t axis);

// Over the survey's plane.
Figure family_figure(const ReportData& report_data, std::size_t outcome);
Figure map_figure(const ReportData& report_data, std::size_t outcome);
/// Nothing if one state prevails everywhere.
std::optional<Figure> states_figure(const ReportData& report_data, const Topic& topic);

/// For an outcome that has a Sensitivity.
Figure ranking_figure(const ReportData& report_data, std::size_t outcome);

/// What the runs show of an outcome, in plain words. It claims no effect that chance could give.
std::string answer_for(const ReportData& report_data, std::size_t outcome);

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
