#include "throng/tracks/measure/correlations.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/error.h"

namespace throng {
namespace {

constexpr std::size_t max_correlated = 1000;
constexpr std::uint32_t max_candidates = 128;

}  // namespace

std::vector<int> lags_up_to(std::int64_t longest, int count) {
    if (longest < 0 || longest > longest_lag)
        throw InputError(fmt::format("--max-lag: {} is out of range; expected 0 to {} frames",
                                     longest, longest_lag));
    const int step = std::max((static_cast<int>(longest) + count - 1) / count, 1);
    std::vector<int> lags;
    for (int lag = 0; lag <= longest; lag += step) lags.push_back(lag);
    return lags;
}

std::vector<int> usual_lags(const TrackInfo& info) {
    const double frames = info.fps ? 2 * *info.fps / static_cast<double>(info.frame_step) : 60;
    const double longest = std::clamp<double>(std::round(frames), 10, longest_lag);
    return lags_up_to(static_cast<int>(std::min(longest, static_cast<double>(info.frames) / 3)));
}

CorrelationMeter::CorrelationMeter(const TrackInfo& info, std::vector<int> lags, bool finds_leaders)
    : info_(info),
      lags_(std::move(lags)),
      candidates_(finds_leaders ? std::min(info.individuals, max_candidates) : 0),
      products_(lags_.size()) {
    if (lags_.empty()) return;
    if (lags_.front() < 0 || lags_.back() > longest_lag ||
        std::adjacent_find(lags_.begin(), lags_.end(), std::greater_equal<>()) != lags_.end())
        throw InputError(fmt::format("lags must rise, from 0 to {} frames", longest_lag));
    moments_.resize(static_cast<std::size_t>(lags_.back()) + 1);
    cosines_.resize(lags_.size() * candidates_ * candidates_);
    // Headings change slowly, so a long film of many loses little if frames are passed over.
    const auto cost = static_cast<double>(cosines_.size());
    stride_ += static_cast<std::int64_t>(
        std::min(cost / 2e4, cost * static_cast<double>(info.frames) / 2e8));
}

void CorrelationMeter::add(const TrackFrame& frame, const FrameMotion& motion) {
    if (lags_.empty()) return;
    if (tick_ < 0 || info_.are_adjacent(number_, frame.number))
        ++tick_;
    else
        tick_ += (frame.number - number_ + info_.frame_step / 2) / info_.frame_step;
    number_ = frame.number;
    const auto moment_at = [&](std::int64_t tick) -> Moment& {
        return moments_[static_cast<std::size_t>(tick % std::ssize(moments_))];
    };
    Moment& now = moment_at(tick_);
    now.tick = tick_;
    now.individuals.clear();
    now.steps.clear();
    now.headings.assign(candidates_, Point{});
    for (std::size_t i = 0; i < std::min(motion.movers.size(), max_correlated); ++i) {
        const Mover& mover = motion.movers[i];
        if (frame.individuals[i] < candidates_) now.headings[frame.individuals[i]] = mover.heading;
        if (std::isnan(mover.velocity[0])) continue;
        now.individuals.push_back(frame.individuals[i]);
        now.steps.push_back({mover.velocity, dot(mover.velocity, mover.velocity)});
    }
    for (std::size_t lag = 0; lag < lags_.size() && lags_[lag] <= tick_; ++lag) {
        const Moment& earlier = moment_at(tick_ - lags_[lag]);
        if (earlier.tick != tick_ - lags_[lag]) continue;
        add_products(earlier, now, lag);
        if (candidates_ > 1 && tick_ % stride_ == 0) add_cosines(earlier, now, lag);
    }
}

void CorrelationMeter::add_products(const Moment& earlier, const Moment& now, std::size_t lag) {
    Products sums = products_[lag];
    const auto add_pair = [&](const Step& first, const Step& second) {
        sums.mixed += dot(first.velocity, second.velocity);
        sums.earlier += first.square;
        sums.later += second.square;
    };
    if (earlier.individuals == now.individuals) {
        for (std::size_t i = 0; i < now.steps.size(); ++i) add_pair(earlier.steps[i], now.steps[i]);
    } else {
        IndividualFinder in_earlier(earlier.individuals);
        for (std::size_t i = 0; i < now.steps.size(); ++i)
            if (const auto found = in_earlier.find(now.individuals[i]))
                add_pair(earlier.steps[*found], now.steps[i]);
    }
    products_[lag] = sums;
}

void CorrelationMeter::add_cosines(const Moment& earlier, const Moment& now, std::size_t lag) {
    for (std::size_t b = 0; b < candidates_; ++b) {
        const Point heading = now.headings[b];
        if (heading == Point{}) continue;
        Cosines* cosines = &cosines_[(lag * candidates_ + b) * candidates_];
        for (const Point& before : earlier.headings) {
            cosines->sum += dot(before, heading);
            cosines->count += before == Point{} ? 0 : 1;
            ++cosines;
        }
    }
}

double CorrelationMeter::time_of(std::size_t lag) const {
    return static_cast<double>(lags_[lag] * info_.frame_step) / info_.fps.value_or(1);
}

Autocorrelation CorrelationMeter::autocorrelation() const {
    Autocorrelation result;
    for (std::size_t lag = 0; lag < lags_.size(); ++lag) {
        const Products& sums = products_[lag];
        const double scale = std::sqrt(sums.earlier) * std::sqrt(sums.later);
        result.lags.push_back(time_of(lag));
        result.values.push_back(scale > 0 ? sums.mixed / scale : NAN);
    }
    return result;
}

std::optional<Leadership::Pair> CorrelationMeter::peak_of(std::uint32_t a, std::uint32_t b) const {
    constexpr double least_count = 20;
    Leadership::Pair best{.correlation = -HUGE_VAL};
    bool is_peak = false;
    for (const Leadership::Pair& pair : {Leadership::Pair{a, b}, Leadership::Pair{b, a}}) {
        const auto mean_at = [&](std::size_t lag) {
            if (lag == lags_.size()) return double{NAN};
            const Cosines& cosines =
                cosines_[(lag * candidates_ + pair.follower) * candidates_ + pair.leader];
            return cosines.count >= least_count ? cosines.sum / cosines.count : NAN;
        };
        for (std::size_t lag = 0; lag < lags_.size(); ++lag) {
            // Rounding must not make a leader of one in a pair that never turns.
            if (!(mean_at(lag) > best.correlation + 1e-12)) continue;
            best = {pair.leader, pair.follower, time_of(lag), mean_at(lag)};
            is_peak = !std::isnan(mean_at(lag + 1));
        }
    }
    return is_peak && best.correlation >= 0.5 ? std::optional(best) : std::nullopt;
}

Leadership CorrelationMeter::leadership() const {
    Leadership result{.individuals = candidates_, .leads = std::vector<double>(candidates_)};
    std::vector<double> counts(candidates_);
    for (std::uint32_t a = 0; a < candidates_; ++a) {
        for (std::uint32_t b = a + 1; b < candidates_; ++b) {
            const std::optional<Leadership::Pair> pair = peak_of(a, b);
            if (!pair) continue;
            result.pairs.push_back(*pair);
            result.leads[pair->leader] += pair->delay;
            result.leads[pair->follower] -= pair->delay;
            ++counts[a];
            ++counts[b];
        }
    }
    for (std::size_t i = 0; i < counts.size(); ++i)
        result.leads[i] = counts[i] > 0 ? result.leads[i] / counts[i] : NAN;
    return result;
}

}  // namespace throng
