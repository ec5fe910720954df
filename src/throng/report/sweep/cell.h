#pragma once

#include <vector>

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

}  // namespace throng::report
