#pragma once

// What a fit sees of a film, and how far two films are apart.

#include <string>
#include <vector>

#include "throng/experiment/abc/sequential_abc.h"
#include "throng/scenario/film/film.h"

namespace throng {

inline constexpr const char* autocorrelation_name = "velocity_autocorrelation";

/// The names of the observables that a fit takes, as far as the film has them.
std::vector<std::string> fitted_observables(const Observations& film);

/// The part of a real film that runs are held against.
struct FitTarget {
    std::vector<int> lags;
    std::vector<std::string> names;
    /// By name, the rising values; and then the autocorrelation at the lags.
    std::vector<std::vector<double>> samples;
};

FitTarget target_of(const Film& film, std::vector<std::string> names);

/// A distance for each of the target's samples, and then the offsets of summary statistics. Throws
/// InputError if the run lacks an observable.
std::vector<double> discrepancy_from(const FitTarget& target, const Film& run);

/// From those numbers; empty for none.
abc::Discrepancy split_discrepancy(const FitTarget& target, const std::vector<double>& numbers);

}  // namespace throng
