#include "throng/agents/rules/pair.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/script/formula.h"
#include "throng/simulation/color.h"

namespace throng {
namespace {

constexpr double largest_value = 1e9;  // times any weight, it can still be squared as a float
constexpr std::size_t searched_peaks = 16;
/// At load, a formula is tried at the middles of so many equal stretches of the range.
constexpr Word stretches = 4096;

struct Pair : Senses {};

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

/// The value of the formula at `path` in each stretch of `range`. Throws InputError if it fails or
/// grows without bound anywhere between 0 and `range`.
std::vector<double> tabulate(const Settings& settings, const std::string& path, double range) {
    const Curve curve(settings, path);
    const double stretch = range / stretches;
    std::vector<double> table(stretches);
    for (Word i = 0; i < stretches; ++i) table[i] = curve.at((i + 0.5) * stretch);
    seek_poles(curve, table, stretch);
    return table;
}

Chart chart_of(const std::string& species, double range, const std::vector<double>& pulls,
               const std::vector<double>& aligns) {
    Chart chart{"The pair rule of " + species, {"distance", 0, range}, {"strength", 0, 0}};
    const auto add = [&](Chart::Mark mark, const std::vector<double>& table) {
        std::vector<Point>& path = mark.paths.emplace_back();
        for (Word i = 0; i < stretches; i += 8) {
            path.push_back({(i + 0.5) * range / stretches, table[i], 0});
            if (i < stretches / 20) continue;  // 1 / r would flatten all the rest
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

/// `r` stays between the first and the last middle, so that 1 / r has a value.
std::string script_of(const RuleSource& source, const Pair& rule) {
    const auto term = [&](const char* vector, const char* key) {
        const std::string& text = source.get(key).text();
        const std::size_t start = text.find_first_not_of(" \t\r\n=");
        return fmt::format(
            "def {0}(r):\n    return ({1}\n)\npull += sum(o.{2} * {0}(held(o.distance)) for o in "
            "near)\n",
            key, text.substr(start), vector);
    };
    std::string script = fmt::format(
        "def held(r):\n    return clamp(r, range / {0}, range - range / {0})\n"
        "near = neighbors({1}within=range, field_of_view=field_of_view{2})\npull = vec(0, 0)\n",
        2 * stretches, source.get("with").is_none() ? "" : "self.pair.with, ",
        rule.nearest > 0 ? ", nearest=nearest" : "");
    if (source.get("attraction") != Value("0")) script += term("direction", "attraction");
    if (source.get("alignment") != Value("0")) script += term("heading", "alignment");
    return script + "self.steer(pull * (1 / max(len(near), 1)) * weight)\n";
}

void finish_pair(const RuleSource& source, Pair& rule, BoundRule& bound) {
    const double range = source.get("range").number();
    const std::vector<double> pulls = tabulate(source.settings, source.path("attraction"), range);
    const std::vector<double> aligns = tabulate(source.settings, source.path("alignment"), range);
    bound.diagram = chart_of(source.species(), range, pulls, aligns);
    if (!source.settings.is_set(source.path("attraction")) &&
        !source.settings.is_set(source.path("alignment"))) {
        bound.advice.push_back(source.settings.remark(
            source.table, "this has no effect without an attraction or an alignment"));
    }
    bound.longest = 0;
    Word peak = 0;
    for (Word i = 0; i < stretches; ++i) {
        const double size = std::abs(pulls[i]) + std::abs(aligns[i]);
        if (size > bound.longest) peak = i;
        bound.longest = std::max(bound.longest, size);
    }
    if (bound.longest > 2) {
        const bool is_pull = std::abs(pulls[peak]) >= std::abs(aligns[peak]);
        bound.why_long = fmt::format(
            "its {} is {:.4g} at r = {:.3g}, so bound that, as in max(-1, min(1, FORMULA))",
            is_pull ? "attraction" : "alignment", is_pull ? pulls[peak] : aligns[peak],
            (peak + 0.5) * range / stretches);
    }
    bound.script = script_of(source, rule);
    bound.steer = [](Device&, const Environment&, const Steering&) {};
}

}  // namespace

RuleType pair_rule() {
    RuleType type = declare_rule<Pair>(
        "pair", "Approach each neighbor and align with it, by formulas of its distance r.", nullptr,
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
    type.runs_on_gpu = false;
    return type;
}

}  // namespace throng
