#pragma once

#include <cmath>
#include <cstdint>

namespace throng {

/// A value and its confidence interval.
struct Estimate {
    double value = NAN;
    double low = NAN;
    double high = NAN;
};

/// An effect is called clear if chance alone would give it less often than this. It is
/// stricter than the intervals, since a report looks at several effects.
inline constexpr double clear_below = 0.01;

/// The mean and spread of a stream of numbers, by Welford's method.
class Moments {
public:
    /// Passes over NaN and infinities.
    void add(double value);
    void add(const Moments& other);

    std::int64_t count() const { return count_; }
    /// NaN without values.
    double mean() const { return count_ > 0 ? mean_ : NAN; }
    /// The sum of the squared distances from the mean.
    double squares() const { return squares_; }
    /// Of a sample: NaN with fewer than two values.
    double variance() const;

    /// With Student's 95% interval, given two values or more.
    Estimate estimate() const;
    /// How often a true mean of 0 would give one so far from it; NaN with fewer than two values.
    double chance_of_zero() const;

private:
    std::int64_t count_ = 0;
    double mean_ = 0;
    double squares_ = 0;
};

/// Half the width of a 95% interval, in standard errors.
double t_factor(std::int64_t degrees_of_freedom);

/// A share of some trials, with Wilson's 95% interval.
Estimate wilson(double share, std::int64_t trials);

/// The F test: how often two estimates of one variance would be in so high a ratio. NaN if either
/// has no degree of freedom.
double chance_of_ratio(double effect, std::int64_t effect_freedom, double error,
                       std::int64_t error_freedom);

}  // namespace throng
