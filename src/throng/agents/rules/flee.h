#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Flee : Senses {};

void steer_flee(Device& device, const RuleJob<Flee>& job);

inline RuleType flee_rule() {
    return declare_rule<Flee>(
        "flee", "Turn away from predators.", steer_flee,
        {
            {{}, whom_parameter("from", {}, "The species to flee from.")},
            {&Flee::weight, weight_parameter(10)},
            {&Flee::range, range_parameter("range", 8, "How far away a predator is noticed.")},
        });
}

}  // namespace throng
