#pragma once

#include <optional>
#include <vector>

#include "throng/stats/statistics.h"

namespace throng {

/// Where the variance between single runs comes from, as shares of it. Estimates near 0 or 1 may
/// lie a little beyond.
struct Sensitivity {
    struct Effect {
        Estimate alone;  ///< the first-order index
        Estimate total;  ///< with all its interactions; NaN where the design cannot tell
    };

    std::vector<Effect> effects;  ///< by axis
    Estimate noise;               ///< between the seeds at one point; NaN with one seed
};

/// The ratio of two means, with a 95% interval by the delta method.
class RatioOfMeans {
public:
    void add(double upper, double lower);
    Estimate estimate() const;

private:
    Moments upper_;
    Moments lower_;
    double products_ = 0;  // of the distances from the two means
};

/// Sobol indices from Saltelli's design, by Jansen's estimators. Each product is taken between
/// different seeds, so that noise is credited to no axis.
class SobolIndices {
public:
    explicit SobolIndices(std::size_t axes) : alone_(axes), total_(axes) {}

    /// One sample: the outcomes by seed at A, B, AB_0, AB_1, ... If any is NaN, it is left out.
    void add(const std::vector<std::vector<double>>& points);

    std::int64_t samples() const { return variance_.count(); }

    /// Nothing if the outcome does not vary.
    std::optional<Sensitivity> result() const;

private:
    std::vector<RatioOfMeans> alone_;
    std::vector<RatioOfMeans> total_;
    RatioOfMeans noise_;
    Moments variance_;
};

/// The analysis of variance of a grid or a Latin hypercube. From each sum of squares, the part
/// that chance would give is taken off, as in ω².
class VarianceShares {
public:
    /// Up to so many points, a grid's means are kept for the total indices.
    static constexpr std::int64_t max_kept_points = 20'000;

    /// `bins` has the number of groups on each axis, and `levels` that of a grid's values; it is
    /// empty for points that are sampled.
    VarianceShares(const std::vector<std::size_t>& bins, std::vector<std::size_t> levels);

    /// The runs at the next point, and its group on each axis.
    void add(const std::vector<std::size_t>& bins, const Moments& runs);

    /// Nothing if the outcome does not vary.
    std::optional<Sensitivity> result() const;

    /// How often chance would make an axis's groups differ so much; NaN if that cannot be told.
    double chance(std::size_t axis) const;

private:
    struct Split {
        double squares = 0;  // between the groups
        std::int64_t freedom = 0;
        double error = 0;  // the variance that chance gives to a point's mean
        std::int64_t error_freedom = 0;
    };

    Split split(std::size_t axis) const;
    double noise() const;
    double noise_of_mean() const;
    double total_squares(std::size_t axis) const;

    std::vector<std::vector<Moments>> groups_;  // of the points' means
    std::vector<std::size_t> levels_;
    std::int64_t grid_points_ = 1;
    std::vector<double> kept_;
    Moments means_;
    Moments inverse_counts_;
    double noise_squares_ = 0;
    std::int64_t noise_freedom_ = 0;
};

/// Whether an axis matters, given its VarianceShares::chance() and how many axes were varied.
inline bool is_clear(double chance, std::size_t axes) {
    return chance < clear_below / static_cast<double>(axes);
}

/// That chance for a single axis, from the outcomes of the runs at each of its values.
double chance_of_effect(const std::vector<Moments>& by_value);

}  // namespace throng
