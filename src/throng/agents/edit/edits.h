#pragma once

#include "throng/agents/edit/drafts.h"
#include "throng/simulation/edit.h"

namespace throng {

/// Applies an edit, or throws InputError and changes nothing. One of single agents may stay in
/// `drafts`.
void apply_edit(Engine& engine, Drafts& drafts, const Edit& edit);

/// See Simulation::check.
void check_change(const Engine& engine, const Change& change);

/// Gives the agent in the i-th of `slots` the i-th of each of `values`. Agents that are new also
/// take a given speed for that of their last move. Throws InputError, perhaps midway.
void put_values(const Engine& engine, std::size_t species, const AgentValues& values,
                const std::vector<Word>& slots, bool are_new, SortedPoints& agents);

/// The index of the patch. Throws InputError unless the cells fit it.
std::size_t check_patch(const Model& model, const SetPatch& edit);

/// Carries out the edit, or throws InputError and changes nothing.
void set_patch(Engine& engine, const SetPatch& edit);

/// Carries out the edit, or throws InputError and changes nothing.
void drive(Engine& engine, Drafts& drafts, const DriveAgents& edit);

/// A driven species' part in a step: each agent moves by its velocity, unless that would take it
/// through the world's wall, and none dies.
void coast(const Model& model, State& state, std::size_t species);

}  // namespace throng
