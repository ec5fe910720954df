#pragma once

#include "throng/bugs1991/battle.h"
#include "throng/simulation/views.h"

namespace throng::bugs1991 {

/// The four fields, by the listing's names: its "friend" is white, and its "foe" black.
std::vector<std::string> layer_names();
Layer layer_of(const Battle& battle, const std::string& name);

std::vector<std::string> diagram_names();
std::vector<Chart> diagram_of(const Battle& battle, const std::string& name);

}  // namespace throng::bugs1991
