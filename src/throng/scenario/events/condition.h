#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/params/settings.h"
#include "throng/script/formula.h"

namespace throng {

/// Comparisons of metrics, [vars] and `step`, such as "white.bold_share < 0.5 or white.dead > n".
class Condition {
public:
    /// Throws InputError, without an origin.
    Condition(std::string_view text, const std::vector<std::string>& metrics,
              const Settings& settings);

    /// Nothing if that depends on a metric without a value, or on a division by zero or the like.
    std::optional<bool> holds(std::int64_t step, const Formula::Lookup& metric) const;

private:
    Formula formula_;
    std::map<std::string, double> constants_;
};

}  // namespace throng
