#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "throng/experiment/plan.h"
#include "throng/report/sweep/bins.h"
#include "throng/report/sweep/outline.h"
#include "throng/stats/sensitivity.h"
#include "throng/stats/statistics.h"

namespace throng::report {

/// One outcome over the seeds at one point of a design.
struct PointTally {
    /// Seeds fall by turns into so many batches, for intervals of means over several points.
    static constexpr std::size_t max_batches = 20;

    Moments runs;
    std::vector<Moments> batches;
    std::vector<double> first_values;  ///< by replicate; NaN where undefined or not run
};

/// What is independent among the values in a cell, and so what its interval rests on.
enum class Unit {
    run,    ///< it holds one point
    seed,   ///< several points of a grid, which share their seeds
    point,  ///< points that are sampled
};

/// One outcome over the points that a figure shows as one mark.
class Cell {
public:
    void add(const PointTally& point, Unit unit);

    /// The runs that had a value.
    std::int64_t runs() const { return runs_.count(); }

    double mean() const { return (unit_ == Unit::point ? points_ : runs_).mean(); }

    /// With Wilson's interval for a share, and else Student's.
    Estimate estimate(bool is_share) const;

private:
    Unit unit_ = Unit::run;
    Moments runs_;
    Moments points_;
    std::vector<Moments> batches_;
};

/// Streams a sweep's runs in run order. It may be called again.
using RunSource = std::function<void(const std::function<void(const RunResult&)>&)>;

/// All that a report knows of one outcome.
struct Findings {
    Moments all;
    Interval range;                       ///< of single runs
    std::vector<std::vector<Cell>> main;  ///< by axis and bin: the mean over all else
    std::vector<double> chances;          ///< by axis: see VarianceShares::chance
    bool is_balanced = true;              ///< nearly every run has a value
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
        std::size_t across_axis = 0;
        std::size_t up_axis = 0;

        /// The cell of a point's values, counted row by row.
        std::size_t of(const Value::List& values) const {
            return up.of(values[up_axis]) * across.size() + across.of(values[across_axis]);
        }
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
