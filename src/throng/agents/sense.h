#pragma once

#include "throng/agents/state.h"

namespace throng {

/// Takes the rosters and computes the fields that are due, tells each roster where its members are
/// now, and clears the flags of the dead.
void sense(const Model& model, State& state);

/// What one rule of a species senses. Valid from sense() until agents move.
Crowd crowd_for(const Model& model, State& state, std::size_t species, const Rule& rule,
                const Senses& senses);

}  // namespace throng
