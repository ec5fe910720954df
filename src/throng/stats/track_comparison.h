#pragma once

// The observables of tracks in a few numbers. Of one that has a left and a right, means and
// medians are those of its absolute values.

#include "throng/stats/distances.h"
#include "throng/stats/statistics.h"
#include "throng/tracks/measure/observables.h"

namespace throng {

/// Bins with round edges that hold 99% of each of these samples of one observable. A tracker's
/// jumps would else squeeze all other values into one.
EqualBins bins_for(const std::vector<const Observable*>& samples);

/// With its interval from blocks of time.
Estimate mean_of(const Observable& observable);
double median_of(const Observable& observable);

struct ObservedDifference {
    const Observable* first = nullptr;
    const Observable* other = nullptr;
    Estimate of_means;  ///< the other's less the first's
    Estimate wasserstein;
    double hellinger = NAN;  ///< in bins_for() the two
};

/// For each observable that both have values of.
std::vector<ObservedDifference> differences_between(const Observations& first,
                                                    const Observations& other);

}  // namespace throng
