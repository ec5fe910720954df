#include "throng/tracks/rows/frame_rate.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "throng/formats/number_text.h"

namespace throng {
namespace {

double with_digits(double value, int digits) {
    return read_plain_number(fmt::format("{:.{}e}", value, digits - 1)).value_or(NAN);
}

}  // namespace

double plain_rate(double rate, double share) {
    const auto fits = [&](double plain) {
        return std::abs(plain - rate) <= std::max(share, 1e-9) * rate;
    };
    for (int digits = 1; digits < 10; ++digits) {
        // People choose the rate of a camera, and the interval of a logger.
        const double by_rate = with_digits(rate, digits);
        const double by_interval =
            1 / with_digits(1 / rate, std::max(digits - (rate > 1 ? 1 : 0), 1));
        const double of_video = std::round(rate * 1.001) / 1.001;
        if (rate < 1 && fits(by_interval)) return by_interval;
        if (digits == 3 && rate > 20 && fits(of_video)) return of_video;
        if (fits(by_rate)) return by_rate;
        if (digits > 1 && fits(by_interval)) return by_interval;
    }
    return rate;
}

double lower_median(std::vector<double> values) {
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() - 1) / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

bool RateSample::wants(double frame) {
    return std::exchange(last_frame_, frame) != frame && seen_++ % stride_ == 0;
}

void RateSample::add(const Pair& pair) {
    constexpr std::size_t most = 1U << 13U;
    if (!(std::abs(pair.seconds) < 1e100)) return;
    if (pairs_.size() == most) {
        for (std::size_t index = 0; index < most / 2; ++index) pairs_[index] = pairs_[2 * index];
        pairs_.resize(most / 2);
        stride_ *= 2;
    }
    pairs_.push_back(pair);
}

RateSample::Result RateSample::result() const {
    std::vector<Pair> pairs = pairs_;
    std::stable_sort(pairs.begin(), pairs.end(),
                     [](const Pair& a, const Pair& b) { return a.frame < b.frame; });
    pairs.erase(std::unique(pairs.begin(), pairs.end(),
                            [](const Pair& a, const Pair& b) { return a.frame == b.frame; }),
                pairs.end());
    if (pairs.size() < 2) return {};

    // Pairs are far enough apart to outweigh rounding, and so near that few span a pause.
    const std::size_t lag = std::max<std::size_t>(pairs.size() / 5, 1);
    std::vector<double> values;
    for (std::size_t index = lag; index < pairs.size(); ++index)
        values.push_back((pairs[index].seconds - pairs[index - lag].seconds) /
                         (pairs[index].frame - pairs[index - lag].frame));
    const double slope = lower_median(values);
    if (!(slope > 0)) return {};
    const auto start_by = [](const Pair& pair, double interval) {
        return pair.seconds - interval * pair.frame;
    };
    values.clear();
    for (const Pair& pair : pairs) values.push_back(start_by(pair, slope));
    const double start = lower_median(values);
    for (double& value : values) value = std::abs(value - start);
    const double limit = std::max(6 * lower_median(values), slope / 2);

    Result result;
    std::erase_if(pairs, [&](const Pair& pair) {
        const bool strays = std::abs(start_by(pair, slope) - start) > limit;
        if (strays && !result.stray) result.stray = pair;
        return strays;
    });
    const double seconds = pairs.back().seconds - pairs.front().seconds;
    const double interval = seconds / (pairs.back().frame - pairs.front().frame);
    if (!(interval > 0)) return result;
    values.clear();
    for (const Pair& pair : pairs) values.push_back(start_by(pair, interval));
    const auto [low, high] = std::minmax_element(values.begin(), values.end());
    // What rounding did to the two ends, the times between them show only in part.
    result.fps = plain_rate(1 / interval, 1.5 * (*high - *low) / seconds);
    return result;
}

}  // namespace throng
