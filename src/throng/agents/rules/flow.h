#pragma once

#include "throng/agents/setup/environment.h"
#include "throng/agents/setup/scenery.h"

namespace throng {

struct Flow : RuleBase {
    Word carries = 0;
    std::array<float, 3> vector{};
    std::array<RasterView, 2> rasters{};  ///< without values if there is a vector
};

void steer_flow(Device& device, const RuleJob<Flow>& job);

inline void finish_flow(const RuleSource& source, Flow& rule, BoundRule& bound) {
    bound.carries = rule.carries != 0;
    const Value& given = source.get("vector");
    const bool has_rasters = !source.get("rasters").is_none();
    if (given.is_none() && !has_rasters && source.get("weight") == Value(0.0)) return;
    if (given.is_none() != has_rasters) source.refuse("vector", "give either a vector or rasters");
    Point longest{};
    if (given.is_none()) {
        const std::string key = source.path("rasters");
        for (int axis = 0; axis < 2; ++axis) {
            for (const float value : source.files.rasters.at({key, axis})->values)
                longest[axis] = std::fmax(longest[axis], std::abs(value));
            if (longest[axis] > any_factor.high)
                source.refuse("rasters", "a flow's values may be at most 10^6");
        }
        bound.steer = [rule, key](Device& device, const Environment& environment,
                                  const Steering& steering) {
            RuleJob<Flow> job{steering, rule};
            job.rule.rasters = {environment.flow({key, 0}), environment.flow({key, 1})};
            steer_flow(device, job);
        };
    } else {
        longest =
            read_point(source.settings, source.path("vector"), given, source.world.dimensions);
        for (int axis = 0; axis < 3; ++axis) rule.vector[axis] = static_cast<float>(longest[axis]);
    }
    bound.longest = length(longest);
}

inline RuleType flow_rule() {
    return declare_rule<Flow>(
        "flow", "A preferred direction, or a wind or current that carries agents along.",
        steer_flow,
        {
            {{},
             {.name = "vector",
              .kind = Kind::numbers,
              .range = any_factor,
              .when_unset = "required, unless there are rasters or the weight is 0",
              .form = "[x, y] or [x, y, z]",
              .help = "The flow, the same everywhere."}},
            {{},
             {.name = "rasters",
              .kind = Kind::paths,
              .when_unset = "none",
              .form = R"(["x.asc", "y.asc"])",
              .live = false,
              .help = "ESRI ASCII grids or GeoTIFFs of the flow's two parts, stretched over the "
                      "world; no data is no flow. 2-D only."}},
            {&Flow::weight, weight_parameter(1)},
            {&Flow::carries,
             {.name = "carries",
              .kind = Kind::flag,
              .default_value = false,
              .help = "Whether weight × flow is added to the move, in world units a step, and "
                      "not to the wish."}},
        },
        finish_flow);
}

}  // namespace throng
