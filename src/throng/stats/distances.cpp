#include "throng/stats/distances.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace throng {

std::vector<double> sorted(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values;
}

double quantile(std::span<const double> rising, double share) {
    if (rising.empty()) return NAN;
    const double place = share * static_cast<double>(rising.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(rising[below], rising[std::min(below + 1, rising.size() - 1)],
                     place - std::floor(place));
}

double wasserstein(std::span<const double> rising_a, std::span<const double> rising_b) {
    if (rising_a.empty() || rising_b.empty()) return NAN;
    // Shares are counted in whole parts of 1 / (size_a × size_b), so that they compare exactly.
    const std::uint64_t size_a = rising_a.size();
    const std::uint64_t size_b = rising_b.size();
    double total = 0;
    std::uint64_t moved = 0;
    for (std::size_t a = 0, b = 0; a < rising_a.size();) {
        const std::uint64_t end_a = (a + 1) * size_b;
        const std::uint64_t end_b = (b + 1) * size_a;
        const std::uint64_t end = std::min(end_a, end_b);
        total += static_cast<double>(end - moved) * std::abs(rising_a[a] - rising_b[b]);
        moved = end;
        a += end == end_a ? 1 : 0;
        b += end == end_b ? 1 : 0;
    }
    return total / static_cast<double>(moved);
}

std::vector<double> histogram(std::span<const double> values, const EqualBins& bins) {
    std::vector<double> shares(bins.count + 2);
    const auto count = static_cast<double>(bins.count);
    const double bins_a_unit = count / (bins.high - bins.low);
    // Equal values on an edge, such as a run's one speed, must not part by their rounding.
    constexpr double slack = 1e-4;
    for (const double value : values) {
        const double place = (value - bins.low) * bins_a_unit + slack;
        if (place < 0)
            ++shares[bins.count];
        else if (place <= count + 2 * slack)
            ++shares[std::min(static_cast<std::size_t>(place), bins.count - 1)];
        else
            ++shares[bins.count + 1];
    }
    for (double& share : shares) share /= std::max(static_cast<double>(values.size()), 1.0);
    return shares;
}

double hellinger(std::span<const double> p, std::span<const double> q) {
    const double total_p = std::accumulate(p.begin(), p.end(), 0.0);
    const double total_q = std::accumulate(q.begin(), q.end(), 0.0);
    if (!(total_p > 0 && total_q > 0) || p.size() != q.size()) return NAN;
    double sum = 0;
    for (std::size_t bin = 0; bin < p.size(); ++bin) {
        const double difference = std::sqrt(p[bin] / total_p) - std::sqrt(q[bin] / total_q);
        sum += difference * difference;
    }
    return std::min(std::sqrt(sum / 2), 1.0);
}

}  // namespace throng
