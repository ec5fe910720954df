#include "throng/report/words.h"

#include <fmt/core.h>

#include "throng/draw/ticks.h"

namespace throng::report {

std::string number(double value, int digits) {
    if (std::isnan(value)) return "–";
    if (value == 0) return "0";
    if (value < 0) return "−" + number(-value, digits);
    const bool is_in_full =
        value >= std::pow(10.0, digits) - 0.5 || (value >= 1000 && value == std::round(value));
    return is_in_full ? draw::format_number(value) : fmt::format("{:.{}g}", value, digits);
}

std::string percent(double share) {
    if (share > 0 && share < 0.005) return "under 1%";
    if (share < 1 && share >= 0.995) return "over 99%";
    return fmt::format("{}%", std::lround(100 * std::clamp(share, 0.0, 1.0)));
}

std::string counted(std::int64_t count, const std::string& thing) {
    return number(static_cast<double>(count)) + " " + thing + (count == 1 ? "" : "s");
}

std::vector<std::string> cells_of(const Estimate& estimate) {
    return {number(estimate.value, 4), number(estimate.low, 4), number(estimate.high, 4)};
}

std::string seed_words(std::int64_t seeds) {
    if (seeds == 1) return "One seed, and so no intervals.";
    return "Means over " + counted(seeds, "seed") + ", with 95% confidence intervals.";
}

std::string with_unit(const std::string& label, const std::string& unit) {
    return unit.empty() || label.ends_with(')') ? label : label + " (" + unit + ")";
}

}  // namespace throng::report
