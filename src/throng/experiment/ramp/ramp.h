#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/simulation/frame.h"
#include "throng/simulation/metric.h"

namespace throng {

/// Up goes through the values in rising order. Up comes first, unless the values are given falling.
enum class RampDirection { up, down };

/// As ramp.csv spells it.
constexpr std::string_view name_of(RampDirection direction) {
    return direction == RampDirection::up ? "up" : "down";
}

/// What one seed showed while one value was held.
struct RampRow {
    std::int64_t seed = 0;
    RampDirection direction = RampDirection::up;
    std::size_t level = 0;  ///< an index into RampResults::values
    std::int64_t step = 0;  ///< at which the hold ended
    /// Over the hold's second half, one for each of RampResults::metrics; empty where undefined.
    std::vector<std::optional<double>> means;
    std::string hash;  ///< of the state at `step`, once the parameter has moved on
};

/// The first seed at the end of a hold.
struct RampFrame {
    std::int64_t seed = 0;
    RampDirection direction = RampDirection::up;
    std::size_t level = 0;
    Frame frame;
};

/// A ramp that has been run.
struct RampResults {
    std::string path;                 ///< of the parameter, in full
    std::string unit;                 ///< of the parameter; may be empty
    std::vector<double> values;       ///< rising; at least two
    std::int64_t hold = 0;            ///< steps at each value
    std::int64_t seeds = 0;           ///< how many have rows
    std::vector<MetricInfo> metrics;  ///< all of the scenario's
    /// Streams the rows: seed by seed, and within a seed as they were held. A seed that an event
    /// ended lacks the rest of its rows. It may be called again.
    std::function<void(const std::function<void(const RampRow&)>&)> for_each_row;
    /// A few levels, each on the way up and on the way down, in the order in which they were held.
    std::vector<RampFrame> frames;
};

}  // namespace throng
