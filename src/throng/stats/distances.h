#pragma once

// Distributions of samples, and the distances between them. Values are finite.

#include <cstddef>
#include <span>
#include <vector>

namespace throng {

std::vector<double> sorted(std::vector<double> values);

/// Of rising values, between the two nearest; NaN if there are none.
double quantile(std::span<const double> rising, double share);

/// The area between two samples' distribution functions, in their unit: how far, on average, the
/// values of one must move to become the other. NaN if either is empty.
double wasserstein(std::span<const double> rising_a, std::span<const double> rising_b);

/// Equal bins.
struct EqualBins {
    double low = 0;
    double high = 1;
    std::size_t count = 1;

    double edge(std::size_t index) const {
        return low + (high - low) * static_cast<double>(index) / static_cast<double>(count);
    }
};

/// The share of the values in each bin, and then two more: those below the bins, and above. The
/// last bin includes `high`. All are 0 without values.
std::vector<double> histogram(std::span<const double> values, const EqualBins& bins);

/// √(½ Σ (√p − √q)²) of two histograms with the same bins: 0 if they are equal, and 1 if they do
/// not overlap. NaN if either is empty.
double hellinger(std::span<const double> p, std::span<const double> q);

}  // namespace throng
