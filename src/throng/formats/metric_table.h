#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "throng/simulation/simulation.h"

namespace throng {

/// The metrics of a run: a row for each step that was measured.
struct MetricTable {
    static constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

    std::vector<std::string> names;
    std::vector<std::int64_t> steps;  ///< rising
    std::vector<double> values;       ///< steps × names; NaN where undefined

    void add_row(std::int64_t step, const std::vector<Metric>& metrics);
    /// Measures its present step.
    void add_row(const Simulation& simulation);

    /// Rearranges the rows by name; a new column is undefined in them. A checkpoint may come from
    /// a version of throng that had other metrics.
    void use_columns(const std::vector<std::string>& new_names);

    /// Drops the rows of `step` and later.
    void drop_from(std::int64_t step);

    std::vector<Metric> row(std::size_t index) const;

    /// Each metric's mean over the rows after `step`, undefined values left out.
    std::vector<Metric> mean_after(std::int64_t step) const;
    /// Over the second half of the run.
    std::vector<Metric> late_mean() const {
        return mean_after(steps.empty() ? 0 : steps.back() / 2);
    }
};

}  // namespace throng
