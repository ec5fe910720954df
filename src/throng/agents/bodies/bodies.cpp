#include "throng/agents/bodies/bodies.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/agents/step/step.h"

namespace throng {
namespace {

constexpr double falloff_meters = 0.1;
constexpr double wall_falloff_meters = 0.02;

Body body_of(const Model& model, const Species& species, const Rule& others) {
    Body body;
    body.radius = static_cast<float>(species.radius);
    for (const std::size_t other : others.whom)
        body.radii[others.snapshot ? other : 0] =
            bits_of(static_cast<float>(model.species[other].radius));
    body.falloff = static_cast<float>(falloff_meters / model.meters_per_unit);
    body.wall_falloff = static_cast<float>(wall_falloff_meters / model.meters_per_unit);
    body.gap_share = static_cast<float>(1 / species.time_gap);
    return body;
}

float longest_stride(const Population& population) {
    float longest = 0;
    for (Word slot = 0; slot < population.agents.count(); ++slot) {
        float squared = 0;
        for (const Column& part : population.wish)
            squared += float_of(part[slot]) * float_of(part[slot]);
        longest = std::max(longest, squared);
    }
    return std::sqrt(longest);
}

/// Zero for those who are driven, and in a dry run for all.
Axes list_strides(const Model& model, State& sensed) {
    Axes axes{};
    while (std::ssize(sensed.strides) < model.world.dimensions)
        sensed.strides.emplace_back(*sensed.device);
    for (int axis = 0; axis < model.world.dimensions; ++axis) {
        sensed.strides[axis].resize(sensed.agent_count());
        Word* to = sensed.strides[axis].data();
        axes[axis] = to;
        for (const Population& population : sensed.populations)
            to = std::copy_n(population.wish[axis].data(), population.agents.count(), to);
    }
    return axes;
}

}  // namespace

void declare_bodies(const Settings& settings, Model& model) {
    std::vector<std::size_t> bodies;
    double widest = 0;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        Species& species = model.species[index];
        species.radius = settings.get(species.path("radius")).number();
        species.time_gap = settings.get(species.path("time_gap")).number() /
                           settings.get("world.seconds_per_step").number();
        if (species.radius == 0) continue;
        const double least = model.world.longest_side() / 1e7;
        if (const double most = model.world.shortest_side() / 2;
            species.radius < least || species.radius > most)
            settings.refuse(
                species.path("radius"),
                fmt::format("in this world a radius is from {:.6g} to {:.6g}, or 0; not {}", least,
                            most, species.radius));
        bodies.push_back(index);
        widest = std::max(widest, species.radius);
    }
    model.has_bodies = !bodies.empty();
    for (const std::size_t index : bodies) {
        Species& species = model.species[index];
        if (species.is_driven) continue;
        Rule& others =
            species.other_bodies.emplace(Rule{.table = "species." + species.name, .whom = bodies});
        others.acts_alone = true;
        others.senses.emplace().range = static_cast<float>(std::min(
            species.radius + widest + Body::falloffs_felt * falloff_meters / model.meters_per_unit,
            length(model.world.size)));
    }
}

void jostle(const Model& model, const Environment& environment, State& sensed, State& moved) {
    Axes strides{};
    for (const bool has_turned : {false, true}) {
        if (has_turned) strides = list_strides(model, sensed);
        for (std::size_t index = 0; index < model.species.size(); ++index) {
            const Species& species = model.species[index];
            Population& population = moved.populations[index];
            if (!species.other_bodies || population.agents.count() == 0) continue;
            const Rule& others = *species.other_bodies;
            RuleJob<Body> job{steering_of(model, environment, moved, index),
                              body_of(model, species, others)};
            Body& body = job.rule;
            body.strides = strides;
            // Farther off, a body neither slows this one nor can meet it.
            const float room = has_turned
                                   ? longest_stride(population) * std::max(2.0F, 1 / body.gap_share)
                                   : Body::falloffs_felt * body.falloff;
            const float widest = float_of(*std::max_element(body.radii.begin(), body.radii.end()));
            body.range = std::min((body.radius + widest + room) * 1.001F,
                                  static_cast<float>(1.01 * length(model.world.size)));
            job.steering.neighbor_view =
                neighbor_view_for(model, sensed, index, population.agents, others, body);
            if (&sensed != &moved && !others.snapshot)
                job.steering.neighbor_view.own_slot = moved.real_slots;
            job.steering.wish = axes_of(population.wish);
            (has_turned ? slow_bodies : turn_bodies)(*moved.device, job);
        }
    }
}

}  // namespace throng
