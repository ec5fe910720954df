#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Couzin : Senses {
    float repulsion = 0;
    float orientation = 0;
    float attraction_from = 0;
    float attraction = 0;
    Word normalize = 0;
};

void steer_couzin(Device& device, const RuleJob<Couzin>& job);

inline void finish_couzin(const RuleSource& source, Couzin& rule, BoundRule& bound) {
    if (source.get("attraction_from").is_none()) rule.attraction_from = rule.orientation;
    rule.range = std::max({rule.repulsion, rule.orientation, rule.attraction});
    rule.all_round_range = rule.repulsion;
    if (std::max(rule.repulsion, rule.attraction_from) > rule.attraction) {
        // Without fmt, which nvcc cannot compile.
        const char* from =
            source.get("attraction_from").is_none() ? "orientation" : "attraction_from";
        const Value& start = source.get(rule.repulsion > rule.attraction_from ? "repulsion" : from);
        bound.advice.push_back(source.settings.remark(
            source.path("attraction"),
            "nobody attracts, since that zone would begin at " + to_toml(start)));
    }
    // Repellers rule out all others, and a gap may lie between the other two zones.
    bound.keep_deciding = [rule](std::vector<MetNeighbor>& met) {
        const auto is_within = [](const MetNeighbor& other, float distance) {
            return other.distance_squared < distance * distance;
        };
        const bool is_repelled = !met.empty() && is_within(met.front(), rule.repulsion);
        std::erase_if(met, [&](const MetNeighbor& other) {
            if (is_repelled) return !is_within(other, rule.repulsion);
            return !is_within(other, rule.orientation) &&
                   (is_within(other, rule.attraction_from) || !is_within(other, rule.attraction));
        });
    };
}

inline RuleType couzin_rule() {
    Parameter attraction_from =
        distance_parameter("attraction_from", {}, "Where the zone of attraction begins.");
    attraction_from.when_unset = "where the zone of orientation ends";
    return declare_rule<Couzin>(
        "couzin",
        "Turn from all who are too near; if none is, align with the near and approach the far.",
        steer_couzin,
        {
            {&Couzin::weight, weight_parameter(1)},
            {&Couzin::repulsion,
             distance_parameter("repulsion", 1.0,
                                "Those nearer than this repel, even outside the field of view.")},
            {&Couzin::orientation,
             distance_parameter("orientation", 4.0,
                                "An agent aligns with those nearer than this.")},
            {&Couzin::attraction_from, attraction_from},
            {&Couzin::attraction,
             distance_parameter("attraction", 14.0, "Where the zone of attraction ends.")},
            {&Couzin::normalize,
             {.name = "normalize",
              .kind = Kind::flag,
              .default_value = false,
              .help = "Makes the sums of orientation and attraction unit vectors before they are "
                      "added, so that neither wins by numbers."}},
            {{}, with_parameter()},
        },
        finish_couzin);
}

}  // namespace throng
