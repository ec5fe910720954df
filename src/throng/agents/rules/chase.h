#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Chase : Senses {
    float catch_range = 0;  ///< world units
    Ref<Accumulator> die;
};

void steer_chase(Device& device, const RuleJob<Chase>& job);

inline RuleType chase_rule() {
    return declare_rule<Chase>(
        "chase", "Turn toward the nearest prey.", steer_chase,
        {
            {{}, whom_parameter("prey", {}, "The species to hunt.")},
            {&Chase::weight, weight_parameter(1)},
            {&Chase::range, range_parameter("range", 15, "How far away prey is noticed.")},
            {&Chase::catch_range,
             {.name = "catch_range",
              .unit = "world units",
              .range = any_distance,
              .default_value = 0.0,
              .help = "The prey that is chased dies when nearer than this; at 0, none is eaten."}},
        },
        [](const RuleSource& source, Chase& rule, BoundRule& bound) {
            bound.hunts = true;
            bound.seeks_nearest = true;
            bound.keep_deciding = [](std::vector<MetNeighbor>& met) {
                met.resize(std::min<std::size_t>(met.size(), 1));
            };
            if (rule.catch_range > 0) rule.die = source.accumulators.add(Accumulator::die());
        });
}

}  // namespace throng
