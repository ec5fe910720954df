#pragma once

#include "throng/agents/site.h"
#include "throng/agents/state.h"

namespace throng {

// The stages after sense().

/// Leaves in the wish of each agent with morale the sums of its other friends, and of its enemies.
void count_sides(const Model& model, const Site& site, State& state);

/// Turns those sums into deaths and moods.
void feel(const Model& model, State& state);

/// Adds every rule's vector to the wishes. Reads where agents are, and moves none.
void steer(const Model& model, const Site& site, State& state);

void move(const Model& model, const Site& site, State& state);

/// Takes out the dead, and sorts the rest by cell.
void settle(const Model& model, State& state);

void step(const Model& model, const Site& site, State& state);

}  // namespace throng
