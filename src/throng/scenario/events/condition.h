#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/params/settings.h"

namespace throng {

/// A metric compared with a number, such as "white.bold_share < 0.5".
class Condition {
public:
    /// The number may be a formula of the settings' variables. Throws InputError, without an
    /// origin.
    Condition(std::string_view text, const std::vector<std::string>& metrics,
              const Settings& settings);

    /// The variables that the number in `text` depends on; none if it is malformed.
    static std::vector<std::string> variables_in(std::string_view text);

    const std::string& metric() const { return metric_; }

    bool holds_for(double value) const { return compare_(value, threshold_); }

private:
    std::string metric_;
    bool (*compare_)(double, double) = nullptr;
    double threshold_ = 0;
};

}  // namespace throng
