#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "throng/experiment/abc/normal.h"

namespace throng::abc {

/// How a run differs from the data. Both lists are empty for a run that failed.
struct Discrepancy {
    std::vector<double> distances;  ///< one for each observable
    std::vector<double> offsets;    ///< of summary statistics: the run's less the data's
};

/// Sequential approximate Bayesian computation with a uniform prior on the unit cube. It knows no
/// model: it proposes points, and is told how their runs came out. docs/fitting.md has the method.
class SequentialAbc {
public:
    SequentialAbc(std::size_t dimensions, std::int64_t runs, std::uint64_t seed);

    /// The points of the next round; none once the runs are spent.
    std::vector<Vector> propose();

    /// One for each of those points. At least one run of the first round must have succeeded.
    void accept(std::vector<Discrepancy> round);

    /// Points of equal weight.
    std::vector<Vector> posterior(std::size_t count) const;

private:
    /// The method works where the prior is a standard normal, and so has no edges.
    struct Particle {
        Vector place;
        Discrepancy discrepancy;
    };
    struct Round {
        Normal proposal;
        std::size_t runs = 0;
    };

    std::vector<const Particle*> nearest(std::size_t count) const;
    /// The logarithms of the prior over the mixture of all proposals.
    Vector log_weights(const std::vector<const Particle*>& particles) const;
    Normal next_proposal() const;

    std::size_t dimensions_;
    std::size_t runs_;
    std::size_t round_count_;
    std::uint64_t seed_;
    std::vector<Round> rounds_;
    std::vector<Particle> particles_;
    Vector scales_;  ///< by observable: the median distance in the latest round
};

}  // namespace throng::abc
