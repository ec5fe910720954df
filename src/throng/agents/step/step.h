#pragma once

#include "throng/agents/setup/environment.h"
#include "throng/agents/step/state.h"

namespace throng {

/// What all rules of a species are given.
Steering steering_of(const Model& model, const Environment& environment, State& state,
                     std::size_t species);

/// Adds what one rule is given; false if there is nobody for it to sense. In a step, the two states
/// are one.
bool aim(const Model& model, State& sensed, State& steered, std::size_t species, const Rule& rule,
         Steering& steering);

// The stages after sense().

/// Gives each agent with morale the sums of its other friends, and of its enemies.
void count_sides(const Model& model, const Environment& environment, State& state);

/// Turns those sums into deaths and moods.
void feel(const Model& model, State& state);

/// Adds every rule's vector to the wishes. Reads where agents are, and moves none.
void steer(const Model& model, const Environment& environment, State& state);

/// In a step, the two states are one.
void move(const Model& model, const Environment& environment, State& sensed, State& moved);

/// Ends the step: rules read their accumulators, the effects of scripts and shots land, patches
/// change, the dead go, children come, and all are sorted by cell. If a script has failed, or there
/// is no room for the children, the step ends without what failed and then throws InputError.
void settle(const Model& model, const Environment& environment, State& state);

/// How many children memory and ids allow in this step.
std::uint64_t room_for_births(const Model& model, const State& state);

/// Adds to each species' children a copy of the parent for each that the accumulator `spawn` asks
/// for.
void spawn_litters(const Model& model, State& state);

/// Puts a species' children behind its agents, with ids in the order of their parents'.
void add_children(const Model& model, State& state, std::size_t index);

void step(const Model& model, const Environment& environment, State& state);

/// Its two halves, between which the wishes are complete.
void form_wishes(const Model& model, const Environment& environment, State& state);
void follow_wishes(const Model& model, const Environment& environment, State& state);

/// Takes the snapshots and computes the fields that are due, tells each snapshot where its members
/// are now, and calls prepare_sensing().
void sense(const Model& model, State& state);

/// Resets the accumulators, and copies what agents read of one another.
void prepare_sensing(const Model& model, State& state);

/// One column of all agents, by global index. It is 0 for a species that lacks it.
void copy_sensed(const Model& model, const State& state, const std::string& name, Column& all);

/// The part of sense() for one snapshot.
void refresh_snapshot(const Model& model, State& state, std::size_t index);

/// Whether that replaces a stale snapshot, which is part of what a checkpoint holds.
bool stale_snapshot_is_due(const Model& model, const State& state, std::size_t index);

/// What one rule senses for `own`, agents of that species. Valid from sense() until agents move.
NeighborView neighbor_view_for(const Model& model, State& state, std::size_t species,
                               const SortedPoints& own, const Rule& rule, const Senses& senses);

}  // namespace throng
