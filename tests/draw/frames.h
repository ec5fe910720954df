#pragma once

#include <string>
#include <vector>

#include "throng/simulation/frame.h"

namespace throng::test {

inline constexpr std::uint32_t blue = 0x0072B2;
inline constexpr std::uint32_t orange = 0xD55E00;

/// An empty world that wraps; 2-D if it has no depth.
inline Frame world(double width, double height, double depth = 0) {
    Frame frame{.title = "A test"};
    frame.scenery.dimensions = depth > 0 ? 3 : 2;
    frame.scenery.size = {width, height, depth};
    return frame;
}

/// Adds a species whose agents all have one heading.
inline void add_species(Frame& frame, std::uint32_t color, double body_length,
                        const std::vector<Point>& positions, const Point& heading = {1, 0, 0}) {
    SpeciesFrame species{.name = "species " + std::to_string(frame.species.size()),
                         .color = color,
                         .body_length = body_length};
    for (const Point& position : positions) {
        species.ids.push_back(static_cast<std::uint32_t>(species.ids.size()));
        for (int axis = 0; axis < frame.scenery.dimensions; ++axis) {
            species.positions.push_back(position[axis]);
            species.headings.push_back(static_cast<float>(heading[axis]));
        }
    }
    frame.species.push_back(std::move(species));
}

}  // namespace throng::test
