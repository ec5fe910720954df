#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct School : Senses {
    ByAgent dist_repulsive;
    ByAgent dist_parallel;
    float repel = 0;
    float align = 0;
    float attract = 0;
};

void steer_school(Device& device, const RuleJob<School>& job);

inline RuleType school_rule() {
    return declare_rule<School>(
        "school",
        "Turn from neighbors that are too near, align with the next, and approach the far ones.",
        steer_school,
        {
            {&School::weight, weight_parameter(1)},
            {&School::range,
             range_parameter("sensory_range", 6, "How far away a fish notes its neighbors.")},
            {&School::dist_repulsive,
             by_agent(distance_parameter("dist_repulsive", 3.0,
                                         "A fish turns away from a neighbor nearer than this."))},
            {&School::dist_parallel,
             by_agent(distance_parameter(
                 "dist_parallel", 5.6,
                 "Up to this distance it aligns with a neighbor; beyond, it approaches."))},
            {&School::picks,
             {.name = "accounted_fish",
              .kind = Kind::count,
              .unit = "agents",
              .range = {1, 1e9},
              .default_value = 4,
              .allows_all = true,
              .help = "How many of its neighbors a fish picks at random and heeds, each step."}},
            {&School::note_every,
             {.name = "update_neighborhood_every",
              .kind = Kind::count,
              .unit = "steps",
              .range = {1, 2e9},
              .default_value = 1,
              .help = "How often a fish notes anew who its neighbors are."}},
            {&School::repel, factor_parameter("repel", 1, "The strength of turning away.")},
            {&School::align, factor_parameter("align", 1, "The strength of aligning.")},
            {&School::attract, factor_parameter("attract", 1, "The strength of approaching.")},
            {{}, with_parameter()},
        },
        [](const RuleSource&, School& rule, BoundRule& bound) {
            bound.longest =
                std::max({std::abs(rule.repel), std::abs(rule.align), std::abs(rule.attract)});
        });
}

}  // namespace throng
