#pragma once

#include <cmath>
#include <numbers>

#include "throng/agents/rules/rule.h"
#include "throng/agents/setup/scenery.h"
#include "throng/core/exponential.h"
#include "throng/core/trig.h"

namespace throng {

struct Climb : RuleBase {
    float width = 0;
    float well = 0;  ///< 0 for none
    PairKernel kernel;
    float per_pull = 0;  ///< makes a slope of the kernel's sum of offsets
    bool has_matrix = false;
    std::array<std::array<float, 2>, 2> matrix{};  ///< `turn` included
};

void steer_climb(Device& device, const RuleJob<Climb>& job);

inline void read_matrix(const RuleSource& source, Climb& rule, BoundRule& bound) {
    const Value& given = source.get("matrix");
    const double degrees = source.get("turn").number();
    rule.has_matrix = !given.is_none() || degrees != 0;
    if (!rule.has_matrix) return;
    require_plane(source.settings, source.path(given.is_none() ? "turn" : "matrix"));

    const Value::List rows =
        given.is_none() ? Value::List{Value::List{1, 0}, Value::List{0, 1}} : given.list();
    if (rows.size() != 2 || rows[0].list().size() != 2 || rows[1].list().size() != 2)
        source.refuse("matrix", "expected [[xx, xy], [yx, yy]], not " + to_toml(given));
    const auto [cos, sin] = cos_sin(degrees / 360);
    for (int column = 0; column < 2; ++column) {
        const double x = rows[0].list()[column].number();
        const double y = rows[1].list()[column].number();
        rule.matrix[0][column] = static_cast<float>(cos * x - sin * y);
        rule.matrix[1][column] = static_cast<float>(sin * x + cos * y);
    }
    // The largest singular value.
    const auto& [top, bottom] = rule.matrix;
    bound.longest = (length({top[0] + bottom[1], bottom[0] - top[1], 0}) +
                     length({top[0] - bottom[1], bottom[0] + top[1], 0})) /
                    2;
}

inline void finish_climb(const RuleSource& source, Climb& rule, BoundRule& bound) {
    const auto gaussian = [](double sign, double width) {
        return Gaussian{sign / (2 * std::numbers::pi * width), width};
    };
    Potential potential{{gaussian(1, rule.width)}};
    if (!source.get("well").is_none()) {
        // Beyond this, floats cannot hold the slopes of both Gaussians.
        if (rule.well < rule.width / 1000 || rule.well > rule.width * 1000)
            source.refuse("well", "give from a thousandth of the width to a thousand times it");
        potential.gaussians.push_back(gaussian(-1, rule.well));
    }
    const double outer = potential.widest();
    const double ratio = outer / potential.narrowest();
    // A narrower Gaussian is steeper by the square of the ratio, and is cut off where it is as
    // faint.
    const double inner_widths =
        std::sqrt(potential.reach_in_widths * potential.reach_in_widths + 4 * natural_log(ratio));
    rule.kernel = {
        static_cast<float>(outer), potential.reach(), static_cast<float>(ratio * ratio),
        std::min(static_cast<float>(potential.narrowest() * inner_widths), potential.reach()),
        static_cast<float>(-ratio * ratio * ratio)};
    const double outer_height = rule.well > rule.width ? -1 / (ratio * ratio * ratio) : 1;
    rule.per_pull = static_cast<float>(outer_height / rule.width);
    bound.potential = std::move(potential);
    read_matrix(source, rule, bound);
}

inline RuleType climb_rule() {
    return declare_rule<Climb>(
        "climb.*",
        "Go up a potential: the sum of a Gaussian around each agent of some species. A negative "
        "weight goes down. A species may have several, under names of your own.",
        steer_climb,
        {
            {{}, whom_parameter("of", {}, "The species that make the potential.")},
            {&Climb::weight, weight_parameter(1)},
            {&Climb::width, range_parameter("width", 4, "The Gaussian's standard deviation.")},
            {&Climb::well,
             {.name = "well",
              .unit = "world units",
              .range = positive_distance,
              .when_unset = "no well",
              .help = "The width of a second Gaussian, which is subtracted to keep agents apart."}},
            {{},
             {.name = "matrix",
              .kind = Kind::numbers,
              .range = {-1000, 1000},
              .when_unset = "none",
              .depth = 2,
              .form = "[[xx, xy], [yx, yy]]",
              .help = "Is applied to the vector. 2-D only."}},
            {{},
             {.name = "turn",
              .unit = "degrees",
              .range = {-360, 360},
              .default_value = 0.0,
              .help = "Turns the vector counterclockwise, after any matrix. 2-D only."}},
        },
        finish_climb);
}

}  // namespace throng
