#include "throng/stats/track_comparison.h"

#include <algorithm>

#include "throng/stats/time_blocks.h"

namespace throng {
namespace {

std::vector<double> sizes_of(const Observable& observable) {
    std::vector<double> sizes = observable.values;
    for (double& size : sizes) size = std::abs(size);
    return sizes;
}

/// The least of ..., 0.5, 1, 2, 5, 10, ... that is no less.
double round_above(double value) {
    double power = 1;
    while (power > value) power /= 10;
    while (10 * power <= value) power *= 10;
    for (const double factor : {1, 2, 5})
        if (factor * power >= value) return factor * power;
    return 10 * power;
}

}  // namespace

EqualBins bins_for(const std::vector<const Observable*>& samples) {
    using Range = Observable::Range;
    const Range range = samples.front()->range;
    if (range == Range::share) return {0, 1, 25};
    if (range == Range::whole_circle) return {-180, 180, 24};
    double top = 0;
    for (const Observable* sample : samples)
        top = std::fmax(top, 1.1 * quantile(sorted(sizes_of(*sample)), 0.99));
    if (!(top > 1e-100)) top = 1;
    const bool has_sides = range == Range::either_side;
    const double width = round_above(top / (has_sides ? 40 : 60));
    const auto count = static_cast<std::size_t>(top / width) + 1;
    const double high = width * static_cast<double>(count);
    // Those who go straight are in the middle of a bin, and on neither side.
    if (has_sides) return {-high - width / 2, high + width / 2, 2 * count + 1};
    return {0, high, count};
}

Estimate mean_of(const Observable& observable) {
    return mean_by_blocks({sizes_of(observable), observable.block_ends});
}

double median_of(const Observable& observable) {
    return quantile(sorted(sizes_of(observable)), 0.5);
}

std::vector<ObservedDifference> differences_between(const Observations& first,
                                                    const Observations& other) {
    std::vector<ObservedDifference> differences;
    for (const Observable& a : first.observables) {
        const Observable& b = other[a.name];
        if (a.values.empty() || b.values.empty()) continue;
        const EqualBins bins = bins_for({&a, &b});
        differences.push_back(
            {&a, &b, difference_by_blocks({sizes_of(a), a.block_ends}, {sizes_of(b), b.block_ends}),
             wasserstein_by_blocks({a.values, a.block_ends}, {b.values, b.block_ends}),
             hellinger(histogram(a.values, bins), histogram(b.values, bins))});
    }
    return differences;
}

}  // namespace throng
