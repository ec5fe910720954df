#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Follow : RuleBase {
    float width = 0;
    float reach = 0;
};

void steer_follow(Device& device, const RuleJob<Follow>& job);

inline RuleType follow_rule() {
    return declare_rule<Follow>(
        "follow", "Take the mean heading of the others, the nearer ones counting more.",
        steer_follow,
        {
            {{}, whom_parameter("of", Value::List{"friends"}, "The species to march with.")},
            {&Follow::weight, weight_parameter(1)},
            {&Follow::width,
             range_parameter("width", 4, "The standard deviation of the Gaussian weights.")},
        },
        [](const RuleSource&, Follow& rule, BoundRule& bound) {
            const Potential potential{{{1, rule.width}}, true};
            rule.reach = potential.reach();
            bound.potential = potential;
        });
}

}  // namespace throng
