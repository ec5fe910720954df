#include "throng/agents/rules/pair.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/agents/rules/curve.h"
#include "throng/simulation/color.h"

namespace throng {
namespace {

struct Pair : Senses {};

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
