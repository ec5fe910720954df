#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Boids : Senses {
    float cohere = 0;
    float separate = 0;
    float separation = 0;
    float match = 0;
};

void steer_boids(Device& device, const RuleJob<Boids>& job);

inline RuleType boids_rule() {
    return declare_rule<Boids>(
        "boids", "Approach the neighbors' center, back away from the nearest, and match headings.",
        steer_boids,
        {
            {&Boids::weight, weight_parameter(1)},
            {&Boids::range, range_parameter("range", 5, "How far away a neighbor counts.")},
            {&Boids::cohere,
             factor_parameter("cohere", 0.03, "The factor on the offset to each neighbor.")},
            {&Boids::separate,
             factor_parameter("separate", 0.015,
                              "The factor on the offset from each neighbor that is too near.")},
            {&Boids::separation,
             distance_parameter("separation", 1.0, "A neighbor nearer than this is too near.")},
            {&Boids::match,
             factor_parameter("match", 0.05, "The factor on each neighbor's heading.")},
            {{}, with_parameter()},
        },
        [](const RuleSource&, Boids& rule, BoundRule& bound) {
            bound.longest = std::abs(rule.cohere) * rule.range + std::abs(rule.match) +
                            std::abs(rule.separate) * std::min(rule.separation, rule.range);
        });
}

}  // namespace throng
