#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Vicsek : Senses {};

void steer_vicsek(Device& device, const RuleJob<Vicsek>& job);

inline RuleType vicsek_rule() {
    return declare_rule<Vicsek>(
        "vicsek", "Take the mean heading of the neighbors and the agent itself.", steer_vicsek,
        {
            {&Vicsek::weight, weight_parameter(1)},
            {&Vicsek::range, range_parameter("range", 1, "How far away a neighbor counts.")},
            {{}, with_parameter()},
        },
        [](const RuleSource&, Vicsek&, BoundRule& bound) { bound.acts_alone = true; });
}

}  // namespace throng
