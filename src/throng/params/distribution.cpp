#include "throng/params/distribution.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "throng/core/exponential.h"

namespace throng {
namespace {

/// The density is level within a bin, which widens a normal distribution by 3 parts in a million.
constexpr int bins = 2048;
/// Bounds that leave less of a normal distribution are taken for a slip.
constexpr double least_probability = 1e-3;

void check_order(const Settings& settings, const std::string& path, const char* lower,
                 const char* upper) {
    const Value& low = settings.get(join_path(path, lower));
    const Value& high = settings.get(join_path(path, upper));
    if (low.is_none() || high.is_none() || low.number() <= high.number()) return;
    settings.refuse(path, fmt::format("{} is {}, which is above {}, {}; swap them", lower,
                                      low.number(), upper, high.number()));
}

}  // namespace

Parameter by_agent(Parameter parameter) {
    const auto add = [&](const char* name, const char* form) -> Parameter& {
        return parameter.parts.emplace_back(Parameter{.name = name,
                                                      .unit = parameter.unit,
                                                      .range = parameter.range,
                                                      .required = true,
                                                      .form = form,
                                                      .only_by_name = true});
    };
    const char* normal = "{ mean, sd, min, max }";
    add("mean", normal).only_by_name = false;
    add("sd", normal).range = {0, parameter.range.high};
    for (const char* bound : {"min", "max"}) add(bound, normal).required = false;
    for (const char* end : {"low", "high"}) add(end, "{ low, high }");
    add("column", "{ column }").kind = Kind::text;
    return parameter;
}

Distribution::Distribution(const Settings& settings, const std::string& path) {
    const Value& low = settings.get(path + ".low");
    if (low.is_none()) {
        read_normal(settings, path);
        return;
    }
    check_order(settings, path, "low", "high");
    lowest_ = low.number();
    highest_ = settings.get(path + ".high").number();
}

void Distribution::read_normal(const Settings& settings, const std::string& path) {
    check_order(settings, path, "min", "max");
    const auto number = [&](const char* key, double otherwise) {
        const Value& value = settings.get(join_path(path, key));
        return value.is_none() ? otherwise : value.number();
    };
    const Range& range = settings.find(path)->range;
    const double mean = number("mean", 0);
    const double sd = number("sd", 0);
    const double min = number("min", range.low);
    const double max = number("max", range.high);
    lowest_ = std::max(min, mean - reach_in_sds * sd);
    highest_ = std::min(max, mean + reach_in_sds * sd);
    const bool is_one_number = mean - sd == mean && lowest_ <= highest_;
    if (is_one_number) return;

    double probability = 0;
    if (lowest_ < highest_) {
        const double first = (lowest_ - mean) / sd;
        const double width = (highest_ - lowest_) / sd / bins;
        below_.assign(bins + 1, 0);
        for (int bin = 0; bin < bins; ++bin) {
            const double z = first + (bin + 0.5) * width;
            below_[bin + 1] = below_[bin] + exponential(-z * z / 2);
        }
        probability = below_.back() * width / std::sqrt(2 * std::numbers::pi);
    }
    if (probability >= least_probability) return;
    settings.refuse(path, fmt::format("with a mean of {} and an sd of {}, less than one draw in "
                                      "{:.0f} lies from {} to {}; change these, or give "
                                      "{{ low = ..., high = ... }}",
                                      mean, sd, 1 / least_probability, min, max));
}

double Distribution::quantile(double share) const {
    const double wanted = share * below_.back();
    const auto above = std::upper_bound(below_.begin() + 1, below_.end() - 1, wanted);
    const double within = (wanted - above[-1]) / (above[0] - above[-1]);
    const double along = (static_cast<double>(above - below_.begin() - 1) + within) /
                         static_cast<double>(below_.size() - 1);
    return std::min(lowest_ + along * (highest_ - lowest_), highest_);  // against rounding
}

}  // namespace throng
