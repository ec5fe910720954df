#pragma once

#include <algorithm>
#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "throng/dis/gateway/geodesy.h"
#include "throng/dis/gateway/pdu.h"
#include "throng/simulation/simulation.h"

namespace throng::dis {

/// What a species is on the network.
struct Role {
    std::string species;
    bool is_remote = false;
    Force force = Force::friendly;
    EntityType type;
};

/// One agent of a run.
struct AgentKey {
    std::uint32_t species = 0;  ///< among a frame's
    std::uint32_t id = 0;

    auto operator<=>(const AgentKey&) const = default;
};

/// A scenario's keys for DIS: see dis/parameters/parameters.cpp.
struct Setup {
    enum class WaitFor { nothing, entity, start };

    /// Throws InputError.
    Setup(const Simulation& simulation, double steps_per_second);

    /// In meters, between the centers of the terrain's cells that have data; 0 without terrain.
    double ground_height(const Point& position) const;
    /// Where on Earth an agent stands.
    Spot spot_of(const Point& position) const;

    Geodesy geodesy;
    World world;
    std::shared_ptr<const Terrain> terrain;
    double meters_per_unit;
    double step_seconds;  ///< on the clock
    Header header;
    std::uint16_t site;
    std::uint16_t application;  ///< the first
    WaitFor wait_for;
    double heartbeat;           ///< seconds
    double timeout;             ///< seconds
    double stationary_timeout;  ///< seconds
    double position_threshold;  ///< meters
    double angle_threshold;     ///< degrees
    double kill_radius;         ///< meters
    std::size_t max_entities;
    bool bundles;
    std::vector<Role> roles;  ///< in the order of a frame's species
};

/// An agent's place in a frame; nothing if it is not alive.
inline std::optional<std::size_t> index_of(const SpeciesFrame& species, std::uint32_t agent) {
    const auto found = std::lower_bound(species.ids.begin(), species.ids.end(), agent);
    if (found == species.ids.end() || *found != agent) return std::nullopt;
    return found - species.ids.begin();
}

/// An agent's vector among those of a frame.
template <class Number>
Point vector_at(const std::vector<Number>& numbers, std::size_t agent, int dimensions) {
    Point vector{};
    for (int axis = 0; axis < dimensions; ++axis) vector[axis] = numbers[agent * dimensions + axis];
    return vector;
}

}  // namespace throng::dis
