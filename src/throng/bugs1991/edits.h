#pragma once

#include "throng/bugs1991/battle.h"
#include "throng/model/edit.h"

namespace throng::bugs1991 {

/// Throws InputError and changes nothing if the edit cannot act. Added agents are timid.
void apply_edit(Battle& battle, const Edit& edit);

}  // namespace throng::bugs1991
