#pragma once

#include "throng/agents/setup/environment.h"
#include "throng/agents/setup/scenery.h"

namespace throng {

/// One leg of the way. A species with waypoints is steered once for each.
struct Goal : RuleBase {
    float radius = 0;
    Word leg = 0;
    bool is_last = true;
    Place at{};  ///< unless the species has posts
    bool has_route = false;
    RouteView route;
    Ref<StateVariable> waypoint;  ///< the one that the agent is making for, if there are several
    StateVector post;             ///< where it entered the world, if that is its goal
};

void steer_goal(Device& device, const RuleJob<Goal>& job);

inline void finish_goal(const RuleSource& source, Goal& rule, BoundRule& bound) {
    constexpr std::size_t max_waypoints = 256;
    const World& world = source.world;
    const Value& at = source.get("at");
    if (at.is_text()) {
        rule.post = source.state.add_vector(
            {.name = "post",
             .type = StateVariable::Type::place,
             .first = [](const Place& place, bool, int axis) { return place[axis]; }},
            world.dimensions);
        return;
    }
    if (at.list().empty() || at.list().size() > max_waypoints)
        source.refuse("at", "give from 1 to " + std::to_string(max_waypoints) + " points");
    for (const Value& point : at.list())
        bound.goals.push_back(
            read_point(source.settings, source.path("at"), point, world.dimensions));
    if (bound.goals.size() > 1) {
        rule.waypoint = source.state.add({.name = "waypoint",
                                          .type = StateVariable::Type::index,
                                          .shown = StateVariable::Shown::in_inspector,
                                          .basis = at});
    }

    // In this order, an agent that reaches a waypoint makes for the next in the same step.
    bound.steer = [rule, goals = bound.goals](Device& device, const Environment& environment,
                                              const Steering& steering) {
        for (RuleJob<Goal> job{steering, rule}; job.rule.leg < goals.size(); ++job.rule.leg) {
            const Route* route = environment.route_to(goals[job.rule.leg]);
            job.rule.is_last = job.rule.leg + 1 == goals.size();
            job.rule.at = steering.surfaces.world.place(goals[job.rule.leg]);
            job.rule.has_route = route != nullptr;
            if (route) job.rule.route = route->view();
            steer_goal(device, job);
        }
    };
}

inline RuleType goal_rule() {
    return declare_rule<Goal>(
        "goal",
        "Take the quickest way to a place: around obstacles and over terrain, or in 3-D straight.",
        steer_goal,
        {
            {{},
             {.name = "at",
              .kind = Kind::numbers,
              .unit = "world units",
              .required = true,
              .choices = {"start"},
              .depth = 2,
              .allows_one = true,
              .form = "[x, y] or [[x, y], ...]",
              .help = "A point, or waypoints that each agent takes in turn. With \"start\", each "
                      "goes straight back to where it began."}},
            {&Goal::weight, weight_parameter(1)},
            {&Goal::radius,
             range_parameter("radius", 1, "Within this distance, a point counts as reached.")},
        },
        finish_goal);
}

}  // namespace throng
