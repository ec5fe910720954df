#pragma once

#include "throng/simulation/simulation.h"

namespace throng {

/// Throws InputError, with its line, for an event that would be refused when it fires, as far as
/// that can be told now.
void check_events(const Simulation& simulation);

/// The same for the events that `edit` would change, as they would be after it.
void check_events_after(const Simulation& simulation, const SetParameters& edit);

}  // namespace throng
