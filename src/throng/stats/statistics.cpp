#include "throng/stats/statistics.h"

#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace throng {

// Long doubles are slow, and differ by machine.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

void Moments::add(double value) {
    if (!std::isfinite(value)) return;
    const double offset = value - mean_;
    mean_ += offset / static_cast<double>(++count_);
    squares_ += offset * (value - mean_);
}

void Moments::add(const Moments& other) {
    if (other.count_ == 0) return;
    const double offset = other.mean_ - mean_;
    const double weight =
        static_cast<double>(other.count_) / static_cast<double>(count_ + other.count_);
    squares_ += other.squares_ + offset * offset * weight * static_cast<double>(count_);
    mean_ += offset * weight;
    count_ += other.count_;
}

double Moments::variance() const {
    return count_ > 1 ? squares_ / static_cast<double>(count_ - 1) : NAN;
}

Estimate Moments::estimate() const {
    if (count_ < 2) return {.value = mean()};
    const double reach = t_factor(count_ - 1) * std::sqrt(variance() / static_cast<double>(count_));
    return {mean_, mean_ - reach, mean_ + reach};
}

double Moments::chance_of_zero() const {
    return chance_of_ratio(static_cast<double>(count_) * mean_ * mean_, 1, variance(), count_ - 1);
}

double t_factor(std::int64_t degrees_of_freedom) {
    return quantile(boost::math::students_t_distribution<double, InDoubles>(
                        static_cast<double>(degrees_of_freedom)),
                    0.975);
}

Estimate wilson(double share, std::int64_t trials) {
    if (trials < 1) return {};
    constexpr double z = 1.959963984540054;
    const auto n = static_cast<double>(trials);
    const double scale = 1 + z * z / n;
    const double center = (share + z * z / (2 * n)) / scale;
    const double reach = z / scale * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n));
    return {share, share > 0 ? center - reach : 0, share < 1 ? center + reach : 1};
}

double chance_of_ratio(double effect, std::int64_t effect_freedom, double error,
                       std::int64_t error_freedom) {
    if (effect_freedom < 1 || error_freedom < 1) return NAN;
    if (!(effect > 0)) return 1;
    const double ratio = effect / error;
    if (!std::isfinite(ratio)) return 0;
    const boost::math::fisher_f_distribution<double, InDoubles> ratios(
        static_cast<double>(effect_freedom), static_cast<double>(error_freedom));
    return cdf(complement(ratios, ratio));
}

}  // namespace throng
