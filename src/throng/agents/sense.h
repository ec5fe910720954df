#pragma once

#include "throng/agents/state.h"

namespace throng {

/// Takes the rosters that are due, and tells each where its members are now.
void sense(const Model& model, State& state);

/// What one rule of a species senses. Valid from sense() until agents move.
Crowd crowd_for(const Model& model, State& state, std::size_t species, const Rule& rule,
                const Senses& senses);

}  // namespace throng
