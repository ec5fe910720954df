#pragma once

#include <string>

#include "throng/experiment/experiment.h"

namespace throng::report {

/// How a report shows a quantity that is stored in steps and world units.
struct Conversion {
    double factor = 1;
    std::string unit;  ///< "m", "s", "m/s"; empty if it is shown as it is stored

    explicit operator bool() const { return !unit.empty(); }

    /// "label (m)"
    std::string named(const std::string& label) const;
};

/// `unit` is as a parameter or a metric declares it: "world units a step".
Conversion conversion_for(const Experiment& experiment, const std::string& unit);

/// Only an axis of plain numbers is converted.
Conversion conversion_for(const Experiment& experiment, const Axis& axis);

/// "1,000 steps", or "500 s (1,000 steps)"
std::string duration_words(const Experiment& experiment, std::int64_t steps);

/// "step 1,000", or "500 s (step 1,000)"
std::string moment_words(const Experiment& experiment, std::int64_t step);

}  // namespace throng::report
