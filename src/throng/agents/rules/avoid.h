#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Avoid : RuleBase {
    float range = 0;
    bool fits_floats = false;  ///< the range is not lost in the rounding of the world's size
};

void steer_avoid(Device& device, const RuleJob<Avoid>& job);

inline RuleType avoid_rule() {
    return declare_rule<Avoid>(
        "avoid", "Turn away from the nearest obstacle or wall, the harder the nearer it is.",
        steer_avoid,
        {
            {&Avoid::weight, weight_parameter(6)},
            {&Avoid::range, range_parameter("range", 4, "The gap at which turning away begins.")},
        },
        [](const RuleSource& source, Avoid& rule, BoundRule&) {
            rule.fits_floats = rule.range * 300 > source.world.longest_side();
        });
}

}  // namespace throng
