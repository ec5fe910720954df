#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace throng::test {

struct Estimate {
    double mean;
    double error;  ///< the standard error

    /// For a tolerance, which must not grow with the noise of what it judges.
    double error_up_to(double cap) const { return std::min(error, cap); }
};

inline Estimate estimate_of(const std::vector<double>& values) {
    const auto n = static_cast<double>(values.size());
    double mean = 0;
    for (const double value : values) mean += value / n;
    double variance = 0;
    for (const double value : values) variance += (value - mean) * (value - mean) / (n - 1);
    return {mean, std::sqrt(variance / n)};
}

}  // namespace throng::test
