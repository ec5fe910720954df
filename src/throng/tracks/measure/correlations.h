#pragma once

// What is measured across time. Lags are counted in frames, and rise.

#include "throng/tracks/measure/motion.h"

namespace throng {

inline constexpr int longest_lag = 2000;

/// From 0 to `longest`, evenly spaced, and at most `count` above 0.
std::vector<int> lags_up_to(std::int64_t longest, int count = 64);

/// Up to 2 s, but at least 10 frames; without a frame rate 60. At most a third of the frames.
std::vector<int> usual_lags(const TrackInfo& info);

/// Of an individual's velocity with its own later one: Σ v·w / √(Σ v² Σ w²).
struct Autocorrelation {
    std::vector<double> lags;    ///< in seconds, or without a frame rate in frame numbers
    std::vector<double> values;  ///< NaN where nobody moved at both times
};

/// Who leads whom, by the delay at which two headings agree best (Nagy et al. 2010).
struct Leadership {
    /// Those whose mean cosine has a peak of at least 0.5 within the lags.
    struct Pair {
        std::uint32_t leader = 0;
        std::uint32_t follower = 0;
        double delay = 0;  ///< in the unit of Autocorrelation::lags; 0 if they turn together
        double correlation = 0;
    };

    std::uint32_t individuals = 0;  ///< the first so many were looked at
    std::vector<Pair> pairs;
    /// By individual, the mean of its delays: positive for a leader, NaN for one without a pair.
    std::vector<double> leads;
};

/// Keeps the frames of the longest lag, and of each its first 1,000 individuals.
class CorrelationMeter {
public:
    /// Throws InputError for lags that do not rise, or are out of range.
    CorrelationMeter(const TrackInfo& info, std::vector<int> lags, bool finds_leaders);

    void add(const TrackFrame& frame, const FrameMotion& motion);

    Autocorrelation autocorrelation() const;
    Leadership leadership() const;

private:
    struct Step {
        Point velocity;
        double square;
    };
    struct Moment {
        std::int64_t tick = -1;
        std::vector<std::uint32_t> individuals;  ///< those with a velocity
        std::vector<Step> steps;
        std::vector<Point> headings;  ///< by candidate for leading; zero if unknown
    };
    struct Products {
        double mixed = 0;
        double earlier = 0;
        double later = 0;
    };
    struct Cosines {
        double sum = 0;
        double count = 0;
    };

    void add_products(const Moment& earlier, const Moment& now, std::size_t lag);
    void add_cosines(const Moment& earlier, const Moment& now, std::size_t lag);
    std::optional<Leadership::Pair> peak_of(std::uint32_t a, std::uint32_t b) const;
    double time_of(std::size_t lag) const;

    const TrackInfo& info_;
    std::vector<int> lags_;
    std::uint32_t candidates_;
    std::int64_t stride_ = 1;  ///< between the frames at which headings are compared
    std::int64_t tick_ = -1;   ///< counts frames, the lacking ones too
    std::int64_t number_ = 0;
    std::vector<Moment> moments_;  ///< a ring
    std::vector<Products> products_;
    std::vector<Cosines> cosines_;  ///< lag × the later individual × the earlier
};

}  // namespace throng
