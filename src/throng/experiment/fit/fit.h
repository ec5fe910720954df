#pragma once

// Whole fits, for any front end: plan_fit(), and then fit_models(), or fit_into_folder() of the
// layer `report`.

#include <functional>
#include <string>
#include <vector>

#include "throng/experiment/fit/fit_journal.h"
#include "throng/experiment/fit/scores.h"
#include "throng/experiment/sweep/sweep.h"

namespace throng {

inline constexpr int fit_summary_format = 1;

struct FittedParameter {
    FreeParameter range;
    Value best;  ///< the posterior's median
    Value low;   ///< the ends of its 90% interval
    Value high;
    std::vector<double> samples;  ///< of equal weight, in the same order for all parameters

    /// The share of the range that the interval covers.
    double width() const {
        const double ends = range.is_whole ? 1 : 0;
        return (high.number() - low.number() + ends) / (range.high - range.low + ends);
    }
    bool is_pinned_down() const { return width() <= 0.5; }
    /// Whether the interval is pressed against an end of the range that could lie farther out.
    bool is_at_edge() const;
};

struct FittedModel {
    const FitModel* model = nullptr;
    std::vector<FittedParameter> parameters;
    Settings settings;  ///< with the best values
    Judgment judgment;
    std::int64_t failures = 0;  ///< of runs
    std::string first_failure;
};

struct FitOptions {
    SweepWatcher watcher;
    /// Empties the queue in place of the machine's threads, as a cluster does.
    std::function<void(RunQueue&, const RunSet&)> work;
    const FitJournal* journal = nullptr;  ///< keeps each run, and has those from before
};

/// The best first; they point into the plan. Throws FailingModel, or Cancelled if the watcher stops
/// it.
std::vector<FittedModel> fit_models(const FitPlan& plan, const ExecutionOptions& execution,
                                    const FitOptions& options);

/// What `throng fit --json` prints.
std::string to_json(const FitPlan& plan, const std::vector<FittedModel>& ranked);

/// A row for each sample of each model, and a column for each path.
std::string posterior_csv(const std::vector<FittedModel>& ranked);

}  // namespace throng
