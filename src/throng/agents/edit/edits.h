#pragma once

#include "throng/agents/engine.h"
#include "throng/simulation/edit.h"

namespace throng {

/// Applies an edit, or throws InputError and changes nothing.
void apply_edit(Engine& engine, const Edit& edit);

/// See Simulation::check.
void check_change(const Engine& engine, const Change& change);

}  // namespace throng
