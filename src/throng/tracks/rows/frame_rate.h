#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace throng {

/// The plainest rate that is within `share` of `rate`, such as 30 for 29.99, since files round
/// their times.
double plain_rate(double rate, double share);

/// The lower one of an even count. `values` is not empty.
double lower_median(std::vector<double> values);

/// Tells the rate of frames that have both numbers and times, from a sample of them.
class RateSample {
public:
    struct Pair {
        double frame = 0;
        double seconds = 0;
        std::uint64_t line = 0;
        std::uint32_t individual = 0;
    };
    struct Result {
        std::optional<double> fps;
        std::optional<Pair> stray;  ///< the first whose time is off the line that the others make
    };

    /// Ask it for each row. If it says so, add() that row.
    bool wants(double frame);
    void add(const Pair& pair);

    Result result() const;

private:
    std::vector<Pair> pairs_;
    std::optional<double> last_frame_;
    std::uint64_t seen_ = 0;
    std::uint64_t stride_ = 1;
};

}  // namespace throng
