#include "throng/stats/time_blocks.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "throng/core/random.h"
#include "throng/stats/distances.h"

namespace throng {
namespace {

class TimeBlocks {
public:
    explicit TimeBlocks(const BlockedSample& sample) : values_(sample.values) {
        for (const std::size_t end : sample.block_ends)
            if (end > starts_.back()) starts_.push_back(end);
        mean_ = std::accumulate(values_.begin(), values_.end(), 0.0) / size();
        while (count() >= 8 && are_neighbors_alike()) {
            std::vector<std::size_t> fewer;
            for (std::size_t block = 0; block + 1 < count(); block += 2)
                fewer.push_back(starts_[block]);
            fewer.push_back(starts_.back());
            starts_ = std::move(fewer);
        }
    }

    std::size_t count() const { return starts_.size() - 1; }
    std::int64_t freedom() const { return std::ssize(starts_) - 2; }
    double mean() const { return mean_; }

    /// The square of the mean's standard error.
    double variance() const {
        double sum = 0;
        for (std::size_t block = 0; block < count(); ++block) sum += pull(block) * pull(block);
        return sum * correction();
    }

    /// For each block, what it adds to the error of the distribution function at the `grid`,
    /// widened as Student's interval is beside the normal one.
    std::vector<std::vector<double>> errors_at(const std::vector<double>& grid) const {
        std::vector<std::vector<double>> errors(count(), std::vector<double>(grid.size()));
        std::vector<double> shares(grid.size());
        for (std::size_t block = 0; block < count(); ++block) {
            std::vector<double>& counts = errors[block];
            for (const double value : values_of(block))
                ++counts[static_cast<std::size_t>(
                    std::lower_bound(grid.begin(), grid.end(), value) - grid.begin())];
            std::partial_sum(counts.begin(), counts.end(), counts.begin());
            for (std::size_t i = 0; i < grid.size(); ++i) shares[i] += counts[i] / size();
        }
        const double factor = std::sqrt(correction()) * t_factor(freedom()) / 1.96 / size();
        for (std::vector<double>& counts : errors) {
            const double all = counts.back();
            for (std::size_t i = 0; i < grid.size(); ++i)
                counts[i] = (counts[i] - shares[i] * all) * factor;
        }
        return errors;
    }

private:
    double size() const { return static_cast<double>(values_.size()); }
    double correction() const { return 1 + 1 / static_cast<double>(freedom()); }
    std::span<const double> values_of(std::size_t block) const {
        return values_.subspan(starts_[block], starts_[block + 1] - starts_[block]);
    }

    /// What a block adds to the error of the mean.
    double pull(std::size_t block) const {
        double sum = 0;
        for (const double value : values_of(block)) sum += value - mean_;
        return sum / size();
    }

    bool are_neighbors_alike() const {
        double products = 0;
        for (std::size_t block = 1; block < count(); ++block)
            products += pull(block - 1) * pull(block);
        return products > 0.1 * variance() / correction();
    }

    std::span<const double> values_;
    std::vector<std::size_t> starts_{0};
    double mean_ = NAN;
};

/// Nearly normal, and the same in every call.
double weight_of(std::size_t round, std::size_t block) {
    double sum = -2;
    for (const Word word : philox4x32({static_cast<Word>(round), static_cast<Word>(block)}, 0))
        sum += fraction_of(word);
    return sum * std::numbers::sqrt3;
}

/// The area of the errors under random weights (a multiplier bootstrap) that 95% stay below.
double usual_area(const std::vector<std::vector<double>>& errors, const std::vector<double>& grid) {
    std::vector<double> areas(400);
    for (std::size_t round = 0; round < areas.size(); ++round) {
        std::vector<double> sum(grid.size());
        for (std::size_t block = 0; block < errors.size(); ++block) {
            const double weight = weight_of(round, block);
            for (std::size_t i = 0; i < grid.size(); ++i) sum[i] += weight * errors[block][i];
        }
        for (std::size_t i = 0; i + 1 < grid.size(); ++i)
            areas[round] += std::abs(sum[i]) * (grid[i + 1] - grid[i]);
    }
    return quantile(sorted(std::move(areas)), 0.95);
}

}  // namespace

Estimate mean_by_blocks(const BlockedSample& sample) {
    const TimeBlocks blocks(sample);
    if (blocks.count() < 2) return {.value = blocks.mean()};
    const double reach = t_factor(blocks.freedom()) * std::sqrt(blocks.variance());
    return {blocks.mean(), blocks.mean() - reach, blocks.mean() + reach};
}

Estimate difference_by_blocks(const BlockedSample& a, const BlockedSample& b) {
    const std::array sets{TimeBlocks(a), TimeBlocks(b)};
    const double difference = sets[1].mean() - sets[0].mean();
    if (sets[0].count() < 2 || sets[1].count() < 2) return {.value = difference};
    const double variance = sets[0].variance() + sets[1].variance();
    if (!(variance > 0 && variance < HUGE_VAL)) return {difference, difference, difference};
    double inverse_freedom = 0;
    for (const TimeBlocks& set : sets) {
        const double share = set.variance() / variance;
        inverse_freedom += share * share / static_cast<double>(set.freedom());
    }
    const double reach = t_factor(std::llround(1 / inverse_freedom)) * std::sqrt(variance);
    return {difference, difference - reach, difference + reach};
}

Estimate wasserstein_by_blocks(const BlockedSample& a, const BlockedSample& b) {
    const std::array sets{TimeBlocks(a), TimeBlocks(b)};
    const std::array rising{sorted({a.values.begin(), a.values.end()}),
                            sorted({b.values.begin(), b.values.end()})};
    const double distance = wasserstein(rising[0], rising[1]);
    if (sets[0].count() < 2 || sets[1].count() < 2) return {.value = distance};

    // The grid is finer towards the ends, where a few values may lie far out.
    constexpr int steps = 100;
    std::vector<double> grid;
    for (const std::vector<double>& values : rising) {
        for (int step = 0; step <= steps; ++step) {
            const double x = static_cast<double>(step) / steps;
            grid.push_back(quantile(values, x * x * (3 - 2 * x)));
        }
    }
    std::sort(grid.begin(), grid.end());
    std::vector<std::vector<double>> errors = sets[0].errors_at(grid);
    for (std::vector<double>& error : sets[1].errors_at(grid)) errors.push_back(std::move(error));
    const double reach = usual_area(errors, grid);
    return {distance, std::max(distance - reach, 0.0), distance + reach};
}

}  // namespace throng
