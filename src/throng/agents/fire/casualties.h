// What shots and deaths leave behind: wounds, suppression, losses and the fallen.
#pragma once

#include "throng/agents/step/state.h"

namespace throng {

/// Gives wounds and suppression to those who can be shot, and losses to those who feel them. All
/// species must have been read. Throws InputError.
void declare_casualties(const Settings& settings, Model& model);

/// Lets the step's shots land and memories fade, and notes all who die in it.
void take_casualties(const Model& model, State& state);

/// Adds the deaths that were noted to the fallen and to their friends' losses. Grids must be valid.
void mourn(const Model& model, State& state);

}  // namespace throng
