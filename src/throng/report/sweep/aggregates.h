#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "throng/experiment/plan.h"
#include "throng/report/sweep/bins.h"
#include "throng/report/sweep/cell.h"
#include "throng/report/sweep/outline.h"
#include "throng/stats/sensitivity.h"

namespace throng::report {

/// Streams a sweep's runs in run order. It may be called again.
using RunSource = std::function<void(const std::function<void(const RunResult&)>&)>;

/// All that a report knows of one outcome.
struct Findings {
    Moments all;
    Interval range;                       ///< of single runs
    std::vector<std::vector<Cell>> main;  ///< by axis and bin: the mean over all else
    std::vector<double> chances;          ///< by axis: see VarianceShares::chance
    std::optional<Sensitivity> sensitivity;
    std::vector<Cell> plane;  ///< row by row, over the plane

    /// The axes, those that matter most first.
    std::vector<std::size_t> ranked_axes() const;
};

/// What a sweep's runs come to. Its size does not depend on their number.
struct Aggregates {
    struct Failure {
        std::string reason;
        std::int64_t first_run = 0;
        std::int64_t count = 0;
    };
    struct Sample {
        std::int64_t point = 0;
        Value::List values;
        std::vector<double> means;  ///< by outcome
    };
    /// The two axes that are shown together: of more, those that matter most.
    struct Plane {
        Bins across;
        Bins up;
    };

    std::int64_t finished = 0;
    std::int64_t failed = 0;
    std::vector<Failure> failures;  ///< the first few reasons

    std::vector<Bins> bins;          ///< by axis
    std::vector<Plane> planes;       ///< one, given two axes or more
    std::vector<Findings> findings;  ///< by outcome
    std::vector<Sample> samples;     ///< some of the points
    std::size_t lead = 0;  ///< the first outcome that has a value in most runs, and varies
};

/// Reads the runs once, and with two axes or more a second time.
Aggregates aggregate_runs(const Plan& plan, const Outline& outline, const RunSource& runs);

}  // namespace throng::report
