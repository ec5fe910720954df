#pragma once

#include <string>
#include <vector>

#include "throng/params/settings.h"

namespace throng {

/// `parameter`, which may differ by agent: it takes { mean, sd, min, max }, { low, high } and
/// { column } as well.
Parameter by_agent(Parameter parameter);

/// The numbers that { mean, sd, min, max } or { low, high } stands for.
class Distribution {
public:
    /// A normal distribution ends this far from its mean, so that every agent's limits are known.
    static constexpr double reach_in_sds = 6;

    /// Of the value at `path`, which must be complete. Throws InputError.
    Distribution(const Settings& settings, const std::string& path);

    double lowest() const { return lowest_; }
    double highest() const { return highest_; }

    /// The number below which lies `share` of them all, which is between 0 and 1. An agent that
    /// keeps its share thus keeps its rank when the distribution changes.
    double quantile(double share) const;

private:
    void read_normal(const Settings& settings, const std::string& path);

    double lowest_ = 0;
    double highest_ = 0;
    /// The probability below each edge of equally wide bins, and so one entry more than bins.
    std::vector<double> below_{0, 1};
};

}  // namespace throng
