#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "throng/simulation/metric.h"

namespace throng {

/// What the runs of a sweep measure.
struct Measures {
    std::vector<std::string> metrics;  ///< "white.alive"
    std::vector<std::string> events;
    std::vector<std::string> conditions;  ///< those of them with `when`, which may stay undecided
    // Stored results lack these two.
    std::vector<MetricInfo> infos;  ///< of each of the metrics
    Sides sides;

    std::size_t size() const { return 2 * metrics.size() + events.size() + conditions.size(); }

    /// "final.METRIC" for each metric, then "mean.METRIC", "events.NAME" and "undecided.NAME".
    std::vector<std::string> headings() const;
};

/// What became of one run.
struct RunResult {
    std::int64_t run = 0;
    std::int64_t seed = 0;
    std::string error;  ///< why it failed; empty if it did not

    std::string hash;
    std::int64_t steps = 0;  ///< the step reached
    std::string stopped_by;  ///< the event that ended it, if one did
    double step_seconds = 0;

    /// One for each of Measures::headings(). NaN where undefined, for an event that never fired,
    /// and throughout a failed run.
    std::vector<double> outcomes;

    /// With `series`: the steps that were measured, and for each a row of Measures::metrics.
    std::vector<std::int64_t> series_steps;
    std::vector<double> series_values;

    bool failed() const { return !error.empty(); }
};

}  // namespace throng
