#include "throng/stats/sensitivity.h"

namespace throng {
namespace {

/// Half the squared difference between two points' true means. The mean product of two different
/// seeds' differences estimates it without bias.
double half_square(const std::vector<double>& from, const std::vector<double>& to) {
    Moments gaps;
    for (std::size_t seed = 0; seed < from.size(); ++seed) gaps.add(to[seed] - from[seed]);
    const double by_chance =
        gaps.count() > 1 ? gaps.variance() / static_cast<double>(gaps.count()) : 0;
    return (gaps.mean() * gaps.mean() - by_chance) / 2;
}

double variance_of(const std::vector<double>& values) {
    Moments moments;
    for (const double value : values) moments.add(value);
    return moments.variance();
}

}  // namespace

void RatioOfMeans::add(double upper, double lower) {
    const double offset = upper_.count() > 0 ? upper - upper_.mean() : 0;
    upper_.add(upper);
    lower_.add(lower);
    products_ += offset * (lower - lower_.mean());
}

Estimate RatioOfMeans::estimate() const {
    const double ratio = upper_.mean() / lower_.mean();
    if (upper_.count() < 2) return {.value = ratio};
    const auto n = static_cast<double>(upper_.count());
    const double squares =
        upper_.squares() - 2 * ratio * products_ + ratio * ratio * lower_.squares();
    const double reach = t_factor(upper_.count() - 1) *
                         std::sqrt(std::max(squares, 0.0) / (n * (n - 1))) / lower_.mean();
    return {ratio, ratio - reach, ratio + reach};
}

void SobolIndices::add(const std::vector<std::vector<double>>& points) {
    for (const std::vector<double>& point : points)
        for (const double value : point)
            if (!std::isfinite(value)) return;
    const std::vector<double>& a = points[0];
    const std::vector<double>& b = points[1];
    const double signal = half_square(a, b);
    const double noise = a.size() > 1 ? (variance_of(a) + variance_of(b)) / 2 : 0;
    variance_.add(signal + noise);
    if (a.size() > 1) noise_.add(noise, signal + noise);
    for (std::size_t axis = 0; axis < alone_.size(); ++axis) {
        alone_[axis].add(signal - half_square(b, points[2 + axis]), signal + noise);
        total_[axis].add(half_square(a, points[2 + axis]), signal + noise);
    }
}

std::optional<Sensitivity> SobolIndices::result() const {
    if (samples() < 2 || !(variance_.mean() > 0)) return std::nullopt;
    Sensitivity result{.noise = noise_.estimate()};
    for (std::size_t axis = 0; axis < alone_.size(); ++axis)
        result.effects.push_back({alone_[axis].estimate(), total_[axis].estimate()});
    return result;
}

VarianceShares::VarianceShares(const std::vector<std::size_t>& bins,
                               std::vector<std::size_t> levels)
    : levels_(std::move(levels)) {
    for (const std::size_t count : bins) groups_.emplace_back(count);
    for (const std::size_t count : levels_) grid_points_ *= static_cast<std::int64_t>(count);
}

void VarianceShares::add(const std::vector<std::size_t>& bins, const Moments& runs) {
    if (runs.count() == 0) return;
    for (std::size_t axis = 0; axis < bins.size(); ++axis)
        groups_[axis][bins[axis]].add(runs.mean());
    if (levels_.size() > 1 && grid_points_ <= max_kept_points) kept_.push_back(runs.mean());
    means_.add(runs.mean());
    inverse_counts_.add(1 / static_cast<double>(runs.count()));
    noise_squares_ += runs.squares();
    noise_freedom_ += runs.count() - 1;
}

double VarianceShares::noise() const {
    return noise_freedom_ > 0 ? noise_squares_ / static_cast<double>(noise_freedom_) : 0;
}

double VarianceShares::noise_of_mean() const {
    return noise() * inverse_counts_.mean();
}

VarianceShares::Split VarianceShares::split(std::size_t axis) const {
    Split split{.freedom = -1, .error = noise_of_mean(), .error_freedom = noise_freedom_};
    double within = 0;
    for (const Moments& group : groups_[axis]) {
        if (group.count() == 0) continue;
        const double offset = group.mean() - means_.mean();
        split.squares += static_cast<double>(group.count()) * offset * offset;
        ++split.freedom;
        within += group.squares();
    }
    // Rounding leaves a trace where an axis does nothing at all.
    if (split.squares <= 1e-18 * means_.squares()) split.squares = 0;
    if (levels_.empty()) {  // the other axes differ between the groups by chance, too
        split.error_freedom = means_.count() - split.freedom - 1;
        split.error =
            split.error_freedom > 0 ? within / static_cast<double>(split.error_freedom) : NAN;
    }
    return split;
}

double VarianceShares::chance(std::size_t axis) const {
    const auto [squares, freedom, error, error_freedom] = split(axis);
    if (freedom < 1) return NAN;
    return chance_of_ratio(squares / static_cast<double>(freedom), freedom, error, error_freedom);
}

/// Within the lines of the grid that run along this axis.
double VarianceShares::total_squares(std::size_t axis) const {
    std::size_t stride = 1;
    for (std::size_t later = axis + 1; later < levels_.size(); ++later) stride *= levels_[later];
    const std::size_t length = levels_[axis];
    double squares = 0;
    for (std::size_t start = 0; start < kept_.size(); ++start) {
        if (start / stride % length != 0) continue;
        Moments line;
        for (std::size_t level = 0; level < length; ++level)
            line.add(kept_[start + level * stride]);
        squares += line.squares() - static_cast<double>(length - 1) * noise_of_mean();
    }
    return squares;
}

std::optional<Sensitivity> VarianceShares::result() const {
    const auto points = static_cast<double>(means_.count());
    const double all = means_.squares() - (points - 1) * noise_of_mean() + points * noise();
    if (means_.count() < 2 || !(all > 0)) return std::nullopt;
    Sensitivity result;
    if (noise_freedom_ > 0) result.noise.value = points * noise() / all;
    const bool is_whole = levels_.size() > 1 && std::ssize(kept_) == grid_points_;
    for (std::size_t axis = 0; axis < groups_.size(); ++axis) {
        const Split parts = split(axis);
        Sensitivity::Effect effect;
        effect.alone.value =
            (parts.squares - static_cast<double>(parts.freedom) * parts.error) / all;
        if (std::isnan(effect.alone.value)) return std::nullopt;
        if (is_whole) effect.total.value = total_squares(axis) / all;
        result.effects.push_back(effect);
    }
    return result;
}

double chance_of_effect(const std::vector<Moments>& by_value) {
    VarianceShares shares({by_value.size()}, {by_value.size()});
    for (std::size_t value = 0; value < by_value.size(); ++value)
        shares.add({value}, by_value[value]);
    return shares.chance(0);
}

}  // namespace throng
