#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "throng/agents/rules/pair.h"
#include "throng/core/error.h"
#include "throng/script/formula.h"
#include "throng/simulation/color.h"

namespace throng {
namespace {

constexpr double largest_value = 1e9;  // times any weight, it can still be squared as a float
constexpr std::size_t searched_peaks = 16;

class Curve {
public:
    Curve(const Settings& settings, const std::string& path)
        : settings_(settings), path_(path), formula_(settings.get(path).text()) {}

    double at(double r) const {
        try {
            const double value = formula_.evaluate([r](const std::string&) { return r; });
            if (std::abs(value) > largest_value) throw InputError("it is not within ±10^9");
            return value;
        } catch (const InputError& error) {
            settings_.refuse(path_, fmt::format("at r = {:.6g}: {}; between 0 and the range, keep "
                                                "it finite with max( ), min( ) or if( )",
                                                r, error.what()));
        }
    }

    /// Closes in on where the curve is farthest from `level`, within `reach` of `r`. At a pole,
    /// at() then throws.
    void climb(double r, double reach, double level) const {
        double height = std::abs(at(r) - level);
        for (int round = 0; round < 64; ++round) {
            reach *= 0.6;
            for (const double next : {r - reach, r + reach}) {
                if (const double there = std::abs(at(next) - level); there > height) {
                    height = there;
                    r = next;
                }
            }
        }
    }

private:
    const Settings& settings_;
    const std::string& path_;
    Formula formula_;
};

/// A pole such as that of 1 / (r - 2) lies between two samples, where the table bends most.
void seek_poles(const Curve& curve, const std::vector<double>& table, double stretch) {
    const auto bend = [&](std::size_t i) {
        return std::abs(table[i - 1] - 2.0 * table[i] + table[i + 1]);
    };
    std::vector<std::pair<double, std::size_t>> peaks;
    for (std::size_t i = 2; i + 2 < table.size(); ++i)
        if (bend(i) > bend(i - 1) && bend(i) >= bend(i + 1)) peaks.emplace_back(-bend(i), i);
    std::sort(peaks.begin(), peaks.end());
    peaks.resize(std::min(peaks.size(), searched_peaks));
    for (const auto& peak : peaks) {
        const std::size_t i = peak.second;
        curve.climb((static_cast<double>(i) + 0.5) * stretch, stretch,
                    (table[i - 2] + table[i + 2]) / 2);
    }
}

/// Rounds both to within a 4,000th of the larger, and gives their word of the table.
Word pack(double& attraction, double& alignment) {
    constexpr int most = (1 << (Pair::value_bits - 1)) - 1;
    int power = Pair::least_power;
    const double larger = std::max(std::abs(attraction), std::abs(alignment));
    while (std::ldexp(larger, -power) > most) ++power;
    Word entry = 0;
    for (double* value : {&attraction, &alignment}) {
        const auto units = static_cast<int>(std::round(std::ldexp(*value, -power)));
        *value = std::ldexp(units, power);
        entry = entry << Pair::value_bits | (static_cast<Word>(units) & (2 * most + 1));
    }
    return entry << Pair::power_bits | static_cast<Word>(power - Pair::least_power);
}

/// The value of the formula at `path` in each stretch of `range`. Throws InputError if it fails or
/// grows without bound anywhere between 0 and `range`.
std::vector<double> tabulate(const Settings& settings, const std::string& path, double range) {
    const Curve curve(settings, path);
    const double stretch = range / Pair::stretches;
    std::vector<double> table(Pair::stretches);
    for (Word i = 0; i < Pair::stretches; ++i) table[i] = curve.at((i + 0.5) * stretch);
    seek_poles(curve, table, stretch);
    return table;
}

Chart chart_of(const std::string& species, double range, const std::vector<double>& pulls,
               const std::vector<double>& aligns) {
    Chart chart{"The pair rule of " + species, {"distance", 0, range}, {"strength", 0, 0}};
    const auto add = [&](Chart::Mark mark, const std::vector<double>& table) {
        std::vector<Point>& path = mark.paths.emplace_back();
        for (Word i = 0; i < Pair::stretches; i += 8) {
            path.push_back({(i + 0.5) * range / Pair::stretches, table[i], 0});
            if (i < Pair::stretches / 20) continue;  // 1 / r would flatten all the rest
            chart.y.low = std::min(chart.y.low, table[i]);
            chart.y.high = std::max(chart.y.high, table[i]);
        }
        chart.marks.push_back(std::move(mark));
    };
    add({Chart::Style::line, "attraction", warm_color(0)}, pulls);
    add({Chart::Style::dashed_line, "alignment", cool_color(0)}, aligns);
    const double margin = chart.y.high > chart.y.low ? (chart.y.high - chart.y.low) / 10 : 1;
    chart.y.low -= margin;
    chart.y.high += margin;
    return chart;
}

void finish_pair(const RuleSource& source, Pair& rule, BoundRule& bound) {
    const double range = source.get("range").number();
    std::vector<double> pulls = tabulate(source.settings, source.path("attraction"), range);
    std::vector<double> aligns = tabulate(source.settings, source.path("alignment"), range);
    bound.diagram = chart_of(source.species(), range, pulls, aligns);
    if (!source.settings.is_set(source.path("attraction")) &&
        !source.settings.is_set(source.path("alignment"))) {
        bound.advice.push_back(source.settings.remark(
            source.table, "this has no effect without an attraction or an alignment"));
    }
    const auto table = std::make_shared<std::vector<Word>>();
    bound.longest = 0;
    Word peak = 0;
    for (Word i = 0; i < Pair::stretches; ++i) {
        table->push_back(pack(pulls[i], aligns[i]));
        const double size = std::abs(pulls[i]) + std::abs(aligns[i]);
        if (size > bound.longest) peak = i;
        bound.longest = std::max(bound.longest, size);
    }
    if (bound.longest > 2) {
        const bool is_pull = std::abs(pulls[peak]) >= std::abs(aligns[peak]);
        bound.why_long = fmt::format(
            "its {} is {:.4g} at r = {:.3g}, so bound that, as in max(-1, min(1, FORMULA))",
            is_pull ? "attraction" : "alignment", is_pull ? pulls[peak] : aligns[peak],
            (peak + 0.5) * range / Pair::stretches);
    }
    rule.table = table->data();
    rule.stretches_a_unit = static_cast<float>(Pair::stretches / std::max(range, 1e-30));
    // The closure owns the table that `rule` points to.
    bound.steer = [rule, table](Device& device, const Environment&, const Steering& steering) {
        steer_pair(device, {steering, rule});
    };
}

}  // namespace

RuleType pair_rule() {
    RuleType type = declare_rule<Pair>(
        "pair", "Approach each neighbor and align with it, by formulas of its distance r.",
        steer_pair,
        {
            {&Pair::weight, weight_parameter(1)},
            {&Pair::range, range_parameter("range", 6, "How far away a neighbor counts.")},
            {{},
             curve_parameter("attraction",
                             "The pull toward a neighbor at the distance r, such as \"1 - 2 / "
                             "r\"; below 0 it repels.")},
            {{},
             curve_parameter("alignment",
                             "The factor on the heading of a neighbor at the distance r, such as "
                             "\"exp(-r / 3)\".")},
            {{}, with_parameter()},
        },
        finish_pair);
    type.runs_on_gpu = false;  // its table lies on the host
    return type;
}

}  // namespace throng
