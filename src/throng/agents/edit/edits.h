#pragma once

#include "throng/agents/engine.h"
#include "throng/simulation/edit.h"

namespace throng {

/// Applies an edit, or throws InputError and changes nothing.
void apply_edit(Engine& engine, const Edit& edit);

/// See Simulation::check.
void check_change(const Engine& engine, const Change& change);

/// Carries out the edit, or throws InputError and changes nothing.
void drive(Engine& engine, const DriveAgents& edit);

/// A driven species' part in a step: each agent moves by its velocity, unless that would take it
/// through the world's wall, and none dies.
void coast(const Model& model, State& state, std::size_t species);

}  // namespace throng
