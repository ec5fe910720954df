#include "throng/agents/views/views.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <list>

#include "throng/agents/scripts/patches.h"
#include "throng/core/text.h"
#include "throng/simulation/battlefield.h"
#include "throng/space/terrain.h"

namespace throng {
namespace {

struct Offer {
    std::string name;
    std::string title;
    std::string unit;
    std::function<Layer()> compute;
};

using Offers = std::vector<Offer>;

Layer over_the_world(const World& world, Raster raster) {
    return {.raster = std::move(raster), .high = world.size};
}

Layer potential_layer(const Engine& engine, const Rule& rule, const Potential& potential,
                      std::optional<int> heading_axis) {
    const World& world = engine.model.world;
    const double cell = std::clamp(potential.narrowest() / 5, world.longest_side() / 1024,
                                   world.longest_side() / 256);
    FieldSet fields(*engine.host, world,
                    {Lattice::of(world, cell, potential.widest()), 1, {{0, potential.gaussians}}});
    std::list<OnHost> held;
    std::vector<Deposit> deposits;
    deposits.reserve(rule.whom.size());
    for (const std::size_t species : rule.whom) {
        const auto& agents = engine.state.populations[species].agents;
        deposits.push_back(
            deposit_of(*held.emplace_back(*engine.host, engine.device(), agents), heading_axis));
    }
    fields.spread(0, deposits);
    fields.convolve();
    return fields.layer(0);
}

/// "white.climb.friends"
std::string short_name(const Rule& rule) {
    return rule.table.substr(rule.table.find('.') + 1);
}

std::string as_sensed(const Model& model, const std::vector<std::size_t>& whom, const Species& by) {
    std::vector<std::string> names;
    names.reserve(whom.size());
    for (const std::size_t species : whom) names.push_back(model.species[species].name);
    return fmt::format("{}, as {} senses it", join_words(names, "and"), by.name);
}

/// One of morale's two sums, which has a headcount for each presence among `side`.
Layer strength_layer(const Engine& engine, const Species& species,
                     const std::vector<std::size_t>& side) {
    Layer sum;
    for (const Rule& rule : species.rules) {
        if (!rule.feeds_morale || !rule.potential || !includes(side, rule.whom.front())) continue;
        Layer part = potential_layer(engine, rule, *rule.potential, std::nullopt);
        std::vector<float>& values = part.raster.values;
        sum.raster.values.resize(values.size());
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] =
                values[i] * engine.model.species[rule.whom.front()].presence + sum.raster.values[i];
        sum = std::move(part);
    }
    return sum;
}

void offer_morale(const Engine& engine, const Species& species, Offers& offers) {
    for (const auto* side : {&species.friends, &species.enemies}) {
        if (side->empty()) continue;
        offers.push_back(
            {species.name + (side == &species.friends ? ".morale.friend" : ".morale.enemy"),
             "The strength of " + as_sensed(engine.model, *side, species), "",
             [&, side] { return strength_layer(engine, species, *side); }});
    }
}

void offer_potential(const Engine& engine, const Species& species, const Rule& rule,
                     const Potential& potential, Offers& offers) {
    const std::string sensed = as_sensed(engine.model, rule.whom, species);
    const auto offer = [&](const std::string& ending, const std::string& what,
                           std::optional<int> axis) {
        offers.push_back({short_name(rule) + ending, what + " of " + sensed, "",
                          [&, axis] { return potential_layer(engine, rule, potential, axis); }});
    };
    if (potential.has_headings) {
        offer(".x", "The x of the headings", 0);
        offer(".y", "The y of the headings", 1);
    } else {
        offer("", "The potential", std::nullopt);
    }
}

void offer_routes(const Engine& engine, const Rule& rule, Offers& offers) {
    for (std::size_t leg = 0; leg < rule.goals.size(); ++leg) {
        const Route* route = engine.environment.route_to(rule.goals[leg]);
        if (!route) return;
        const bool is_last = leg + 1 == rule.goals.size();
        offers.push_back(
            {is_last ? short_name(rule) : fmt::format("{}.{}", short_name(rule), leg + 1),
             is_last ? "Travel time to the goal"
                     : fmt::format("Travel time to waypoint {}", leg + 1),
             "world units on the flat", [route] { return route->layer(); }});
    }
}

void offer_rasters(const Engine& engine, Offers& offers) {
    const World& world = engine.model.world;
    for (const auto& [key, raster] : engine.files.rasters) {
        const auto as_given = [&world, values = raster] { return over_the_world(world, *values); };
        if (key == heights_key()) {
            offers.push_back({"terrain.heights", "Height", "m", as_given});
            offers.push_back(
                {"terrain.slope", "Slope", "rise over run", [&world, heights = raster] {
                     return over_the_world(world, steepness(*heights));
                 }});
        } else {
            const char axis = "xy"[key.second];
            offers.push_back({fmt::format("{}.flow.{}", split(key.first, '.')[1], axis),
                              fmt::format("Flow along {}", axis), "", as_given});
        }
    }
}

/// Clarke's four: "A-B" is side A as side B's first such `climb` senses it. The friend is the
/// species "white" as in his report, or else the first that has enemies; the foe is its first
/// enemy. They go before all others.
void offer_the_reports_four(const Model& model, Offers& offers) {
    std::optional<std::size_t> first;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Species& species = model.species[index];
        if (!species.enemies.empty() && (!first || species.name == "white")) first = index;
    }
    if (!first) return;
    const std::size_t foe = model.species[*first].enemies.front();
    Offers four;
    const auto offer = [&](const char* name, std::size_t sensed, std::size_t sensing) {
        for (const Rule& rule : model.species[sensing].rules) {
            const auto same = std::find_if(offers.begin(), offers.end(), [&](const Offer& other) {
                return other.name == short_name(rule);
            });
            if (same == offers.end() || !includes(rule.whom, sensed)) continue;
            four.push_back({name, same->title, same->unit, same->compute});
            return;
        }
    };
    offer("friend-friend", *first, *first);
    offer("friend-foe", *first, foe);
    offer("foe-foe", foe, foe);
    offer("foe-friend", foe, *first);
    offers.insert(offers.begin(), four.begin(), four.end());
}

Offers offers_of(const Engine& engine) {
    const Model& model = engine.model;
    Offers offers;
    if (model.world.dimensions == 3) return offers;
    for (std::size_t index = 0; index < model.patches.size(); ++index) {
        offers.push_back({model.patches[index].name, model.patches[index].name, "", [&, index] {
                              return over_the_world(
                                  model.world,
                                  raster_of(model.patches[index], engine.state.patches[index]));
                          }});
    }
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Species& species = model.species[index];
        if (species.morale) offer_morale(engine, species, offers);
        for (const Rule& rule : species.rules) {
            if (rule.potential && !rule.feeds_morale)
                offer_potential(engine, species, rule, *rule.potential, offers);
            offer_routes(engine, rule, offers);
        }
        if (model.blocks_sight())
            offers.push_back(
                {species.name + ".sight", "What the side of " + species.name + " can see",
                 sight_unit,
                 [&, index] { return over_the_world(model.world, viewshed_of(engine, index)); }});
    }
    offer_the_reports_four(model, offers);
    offer_rasters(engine, offers);
    return offers;
}

}  // namespace

std::vector<std::string> layer_names_of(const Engine& engine) {
    std::vector<std::string> names;
    for (const Offer& offer : offers_of(engine)) names.push_back(offer.name);
    return names;
}

Layer layer_of(const Engine& engine, const std::string& name) {
    for (const Offer& offer : offers_of(engine)) {
        if (offer.name != name) continue;
        Layer layer = offer.compute();
        layer.title = offer.title;
        layer.unit = offer.unit;
        return layer;
    }
    throw std::out_of_range("there is no layer " + name);
}

}  // namespace throng
