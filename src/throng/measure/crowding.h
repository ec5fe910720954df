#pragma once

#include <optional>

#include "throng/core/device.h"
#include "throng/space/sorted_points.h"

namespace throng {

/// How many others share an agent's cell, on average.
double cell_mates(const SortedPoints& agents);

/// A copy of the places alone, with no grid.
SortedPoints places_of(Device& host, const SortedPoints& agents);

/// The places alone, in rows as much lower as it takes to leave few in a cell, but not below
/// `least_height` (world units). Nothing if the present rows will do.
std::optional<SortedPoints> spread_out(Device& host, const World& world, const SortedPoints& agents,
                                       double least_height);

}  // namespace throng
