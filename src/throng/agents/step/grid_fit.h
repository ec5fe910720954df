// How tall each grid's rows are. That decides the order of sums, so it follows from the state
// alone.
#pragma once

#include "throng/agents/step/state.h"

namespace throng {

inline constexpr std::int64_t steps_between_grid_fits = 32;

/// Gives each grid that is searched the rows that make its searches cheapest, as crowded as it is.
void fit_grids(const Model& model, State& state);

/// Agents a square or cube of world units, as the typical agent finds it around itself.
double local_density(Device& device, const World& world, const SortedPoints& points);

}  // namespace throng
