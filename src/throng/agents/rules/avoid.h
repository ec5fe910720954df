#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Avoid : RuleBase {
    float range = 0;
    /// The range is not lost in the rounding of the world's size, and meets no shape from both
    /// sides.
    bool fits_floats = false;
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
            const World& world = source.world;
            rule.fits_floats = rule.range * 300 > world.longest_side() &&
                               (!world.wraps || rule.range * 4 < world.shortest_side());
        });
}

}  // namespace throng
