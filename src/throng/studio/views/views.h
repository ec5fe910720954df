#pragma once

// What a simulation has to draw, in the protocol's forms.

#include <limits>
#include <optional>
#include <string>

#include "throng/simulation/edit.h"
#include "throng/simulation/frame.h"
#include "throng/simulation/views.h"
#include "throng/studio/protocol/envelope.h"
#include "throng/studio/protocol/request_part.h"

namespace throng::studio {

struct Watch {
    std::optional<std::string> layer;
    std::optional<AgentName> agent;
    std::optional<std::string> tint;
    std::optional<Region> window;  ///< the part of a board that is in sight
    std::size_t max_agents = std::numeric_limits<std::size_t>::max();
};

/// Throws InputError.
Watch watch_in(const RequestPart& request);

/// Null for no map.
Value describe_bitmap(const SolidMap* map, Body& body);
Value describe_ground(const Frame& frame, bool is_metric, Body& body);
Value describe_looks(const SpeciesFrame& species, double radius);
Value describe_discs(const Scenery& scenery, Body& body);

/// The SpeciesFrames. Small species stay whole, and the others share what is left of `max_agents`.
Value describe_agents(const Frame& frame, const Watch& watch, Body& body);

Value describe_layer(const std::string& name, const Layer& layer, Body& body);
Value describe_chart(const Chart& chart);

}  // namespace throng::studio
