#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Avoid : RuleBase {
    float range = 0;
};

void steer_avoid(Device& device, const RuleJob<Avoid>& job);

inline RuleType avoid_rule() {
    return declare_rule<Avoid>(
        "avoid", "Turn away from the nearest obstacle or wall, the harder the nearer it is.",
        steer_avoid,
        {
            {&Avoid::weight, weight_parameter(6)},
            {&Avoid::range, range_parameter("range", 4, "The gap at which turning away begins.")},
        });
}

}  // namespace throng
