#pragma once

#include "throng/agents/state.h"

namespace throng {

// The stages after sense(). `surfaces` must lie on the state's device.

/// Adds every rule's vector to the wishes. Reads where agents are, and moves none.
void steer(const Model& model, const Surfaces& surfaces, State& state);

void move(const Model& model, const Surfaces& surfaces, State& state);

/// Takes out the caught, and sorts the rest by cell.
void settle(const Model& model, State& state);

void step(const Model& model, const Surfaces& surfaces, State& state);

}  // namespace throng
