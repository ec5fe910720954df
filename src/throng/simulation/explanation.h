#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "throng/simulation/scenery.h"

namespace throng {

/// Why one agent does what it does, as plain data that a front end draws without knowing the model.
struct Explanation {
    /// A circle or sphere around the agent.
    struct Zone {
        std::string label;
        double radius = 0;           ///< world units
        double field_of_view = 360;  ///< degrees, centered on the heading
    };

    struct Neighbor {
        std::string species;
        std::uint32_t id = 0;
        Point offset{};  ///< from the agent to where it senses the neighbor, the shortest way
    };

    /// What one rule adds to the wish.
    struct Pull {
        std::string rule;         ///< "school", "climb.attack"
        Point vector{};           ///< its weight included
        std::vector<Zone> zones;  ///< from the smallest
        /// Those that the rule uses, from the nearest, up to max_neighbors. None on a grid.
        std::vector<Neighbor> neighbors;
        std::uint64_t neighbor_count = 0;
    };

    struct Fact {
        std::string label;
        double value = 0;
        std::string unit;
    };

    /// One of the agent's scripts, in its next step.
    struct Script {
        struct Line {
            std::string text;
            std::string value;  ///< empty if the agent does not get there, or the line has none
        };

        std::string name;  ///< of its rule, or "script"
        std::vector<Line> lines;
    };

    /// The agent's place in the charts of one of the simulation's diagrams.
    struct Place {
        std::string diagram;
        std::vector<std::optional<Point>> points;  ///< one for each chart
    };

    static constexpr std::size_t max_neighbors = 500;

    Point position{};
    Point heading{};
    Point wish{};  ///< the sum of the pulls, but for a flow that carries the agent
    std::vector<Pull> pulls;
    std::vector<Fact> facts;
    std::optional<Place> morale;
    std::vector<Script> scripts;
};

}  // namespace throng
