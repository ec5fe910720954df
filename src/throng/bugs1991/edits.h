#pragma once

#include "throng/bugs1991/battle.h"
#include "throng/simulation/edit.h"

namespace throng::bugs1991 {

/// Throws InputError and changes nothing if the edit cannot act. Added agents are timid.
void apply_edit(Battle& battle, const Edit& edit);

/// See Simulation::check.
void check_change(const Battle& battle, const Change& change);

}  // namespace throng::bugs1991
