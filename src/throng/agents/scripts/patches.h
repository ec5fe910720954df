#pragma once

#include "throng/agents/engine.h"

namespace throng {

/// Gives each patch its first values. Throws InputError.
void start_patches(Engine& engine, Inputs& inputs);

/// Takes, adds, diffusion, and then the updates.
void settle_patches(const Model& model, const Environment& environment, State& state);

/// In rows from the top.
Raster raster_of(const Patch& patch, const PatchState& state);

/// For a patch that diffuses among obstacles: 1 for each cell whose center is free, and else 0.
std::vector<float> open_cells(const Obstacles& obstacles, const Patch& patch);

}  // namespace throng
