#pragma once

#include <optional>

#include "throng/space/sorted_points.h"

namespace throng {

/// Over agents, of the distance to the nearest other, in world units. Both need two agents.
struct Spacing {
    std::optional<double> mean;
    std::optional<double> median;
};

/// `agents` are sorted, and lie on the host.
Spacing measure_spacing(Device& host, const World& world, const SortedPoints& agents);

}  // namespace throng
