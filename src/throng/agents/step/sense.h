#pragma once

#include "throng/agents/step/state.h"

namespace throng {

/// Takes the rosters and computes the fields that are due, tells each roster where its members are
/// now, and resets the accumulators.
void sense(const Model& model, State& state);

/// The part of sense() for one roster.
void refresh_roster(const Model& model, State& state, std::size_t index);

/// Whether that replaces a stale roster, which is part of what a checkpoint holds.
bool stale_roster_is_due(const Model& model, const State& state, std::size_t index);

/// What one rule senses for `own`, agents of that species. Valid from sense() until agents move.
Crowd crowd_for(const Model& model, State& state, std::size_t species, const SortedPoints& own,
                const Rule& rule, const Senses& senses);

}  // namespace throng
