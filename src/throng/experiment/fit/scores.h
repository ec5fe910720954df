#pragma once

#include <string>
#include <vector>

#include "throng/experiment/fit/fit_plan.h"
#include "throng/stats/statistics.h"

namespace throng {

/// Thrown where nearly all of a model's runs fail.
class FailingModel : public InputError {
public:
    using InputError::InputError;
};

/// How a fitted model does at one observable of the film's held-out part. The distance is
/// Hellinger's, and for the autocorrelation the root of the mean squared difference.
struct Score {
    std::string name;
    std::string title;
    std::string unit;
    double held_out = 0;  ///< the mean distance of a run from the film
    double floor = 0;     ///< that between two runs
    double chance = 0;    ///< the greatest of any run from the others, on average

    std::vector<double> places;  ///< the middles of the bins, or the lags
    std::vector<double> film;    ///< the share in each bin, or the correlation
    std::vector<Estimate> runs;  ///< the same: their median, and the band of 90% of them

    // Of the values' sizes; NaN for the autocorrelation.
    double film_mean = NAN;
    double model_mean = NAN;
    double film_spread = NAN;
    double model_spread = NAN;

    bool is_distribution() const { return name != autocorrelation_name; }
    /// Whether the film is farther from the runs than chance explains, and by a visible amount.
    bool is_missed() const { return held_out > chance && held_out > floor + 0.05; }
};

struct Judgment {
    std::vector<Score> scores;
    Film example;  ///< the run whose distance from the film is the median

    /// Over the distributions.
    double mean(double Score::* of) const;
};

/// Runs a model with `values` from where the held-out part begins. Throws FailingModel or
/// Cancelled.
Judgment judge_model(const FitPlan& plan, const FitModel& model, const Value::List& values,
                     const ExecutionOptions& execution, const std::function<bool()>& go_on);

}  // namespace throng
