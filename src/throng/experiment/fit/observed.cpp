#include "throng/experiment/fit/observed.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "throng/stats/distances.h"
#include "throng/stats/statistics.h"

namespace throng {
namespace {

/// Frames that follow each other differ little, so more would cost time and tell no more.
constexpr std::size_t observed_positions = 6000;
constexpr int fitted_lags = 6;

/// What distances are measured in. A speed that never changes must still give a yardstick.
double spread_of(const std::vector<double>& values) {
    Moments moments;
    for (const double value : values) moments.add(value);
    return std::max({std::sqrt(moments.variance()), 0.02 * std::abs(moments.mean()), 1e-12});
}

/// The means of the lower half of the values' sizes and of the upper half.
std::array<double, 2> half_means(const std::vector<double>& rising) {
    std::vector<double> sizes = rising;
    for (double& size : sizes) size = std::abs(size);
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    const auto zero = sizes.begin() + (std::ranges::lower_bound(rising, 0.0) - rising.begin());
    std::reverse(sizes.begin(), zero);
    std::inplace_merge(sizes.begin(), zero, sizes.end());
    return {
        std::accumulate(sizes.begin(), middle, 0.0) / static_cast<double>(middle - sizes.begin()),
        std::accumulate(middle, sizes.end(), 0.0) / static_cast<double>(sizes.end() - middle)};
}

std::vector<double> rising_values(const Observable& observable, const std::string& film) {
    if (observable.values.size() < 2)
        throw InputError(film + " has no " + observable.name + ": too few of its individuals move");
    return sorted(observable.values);
}

std::vector<double> curve_of(const Observations& seen) {
    std::vector<double> curve = seen.autocorrelation.values;
    std::replace_if(curve.begin(), curve.end(), [](double value) { return std::isnan(value); }, 0);
    return curve;
}

}  // namespace

std::vector<std::string> fitted_observables(const Observations& film) {
    std::vector<std::string> names;
    for (const char* name : {"speed", "turning_rate", "nearest_distance", "bearing",
                             "relative_heading", "wall_gap", "polarization", "rotation"})
        if (!film[name].values.empty()) names.emplace_back(name);
    return names;
}

FitTarget target_of(const Film& film, std::vector<std::string> names) {
    FitTarget target{lags_up_to(usual_lags(film.tracks()->info()).back(), fitted_lags),
                     std::move(names)};
    const Observations seen = film.observed(target.lags, observed_positions);
    for (const std::string& name : target.names)
        target.samples.push_back(rising_values(seen[name], film.info.name));
    target.samples.push_back(curve_of(seen));
    return target;
}

std::vector<double> discrepancy_from(const FitTarget& target, const Film& run) {
    const Observations seen = run.observed(target.lags, observed_positions);
    std::vector<double> distances;
    std::vector<double> offsets;
    for (std::size_t i = 0; i < target.names.size(); ++i) {
        const std::vector<double>& real = target.samples[i];
        const std::vector<double> own = rising_values(seen[target.names[i]], "the run");
        const double spread = spread_of(real);
        distances.push_back(wasserstein(real, own) / spread);
        const std::array<double, 2> real_means = half_means(real);
        const std::array<double, 2> own_means = half_means(own);
        for (std::size_t half = 0; half < 2; ++half)
            offsets.push_back((own_means[half] - real_means[half]) / spread);
    }
    const std::vector<double> curve = curve_of(seen);
    double& distance = distances.emplace_back();
    for (std::size_t lag = 1; lag < curve.size(); ++lag) {
        const double offset = curve[lag] - target.samples.back()[lag];
        distance += std::abs(offset) / static_cast<double>(curve.size() - 1);
        if (lag % 2 == 1) offsets.push_back(offset);
    }
    distances.insert(distances.end(), offsets.begin(), offsets.end());
    if (!std::ranges::all_of(distances, [](double value) { return std::isfinite(value); }))
        throw InputError("the run's numbers have grown beyond all bounds");
    return distances;
}

abc::Discrepancy split_discrepancy(const FitTarget& target, const std::vector<double>& numbers) {
    if (numbers.size() < target.samples.size()) return {};
    const auto border = numbers.begin() + std::ssize(target.samples);
    return {{numbers.begin(), border}, {border, numbers.end()}};
}

}  // namespace throng
