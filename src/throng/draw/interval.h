#pragma once

#include <algorithm>
#include <cmath>

namespace throng {

/// The numbers from `low` to `high`. It starts out empty.
struct Interval {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    bool empty() const { return low > high; }
    double span() const { return high - low; }

    /// Passes over NaN and infinities.
    void include(double value) {
        if (!std::isfinite(value)) return;
        low = std::min(low, value);
        high = std::max(high, value);
    }

    void include(const Interval& other) {
        include(other.low);
        include(other.high);
    }
};

}  // namespace throng
