#pragma once

#include <optional>
#include <string>
#include <vector>

#include "throng/draw/chart/graph.h"
#include "throng/experiment/plan.h"
#include "throng/report/document.h"
#include "throng/report/sweep/aggregates.h"

namespace throng::report {

/// The values that an experiment's references expect. Each is averaged over the same points of the
/// design as the runs beside which it is drawn.
class References {
public:
    /// `planes` has at most one. Points at which a formula cannot be computed are left out.
    References(const Plan& plan, const std::vector<Bins>& bins,
               const std::vector<Aggregates::Plane>& planes = {});

    /// Adds those of an outcome to its graph along an axis, and to that graph's table.
    void add_along(std::size_t axis, const Outcome& outcome, Graph& graph, Table& table) const;

    /// The same across the plane, for each of these rows in which a reference differs.
    void add_across(const std::vector<std::size_t>& rows, const Outcome& outcome, Graph& graph,
                    Table& table) const;

    /// Adds rows of a name, no runs, a value and two ends, for a design without axes.
    void add_overall(const Outcome& outcome, Table& table) const;

private:
    struct Mean {
        Moments value;
        Moments low;
        Moments high;

        void add(const Estimate& expected);
        Estimate times(double factor) const;
    };
    struct Expected {
        const Reference* reference;
        std::optional<std::size_t> axis;  ///< of its points
        Mean all;
        std::vector<std::vector<Mean>> main;  ///< by axis and bin
        std::vector<Mean> plane;              ///< row by row
    };

    /// `means` has one for each bin.
    static Series expected_series(const Expected& expected, const Bins& bins, const Mean* means,
                                  const Outcome& outcome);

    std::vector<Bins> bins_;
    std::vector<Aggregates::Plane> planes_;
    std::vector<Expected> all_;
};

/// Throws InputError for a reference that cannot be computed at the design's first or last point.
void check_references(const Plan& plan);

}  // namespace throng::report
