#pragma once

#include <string>
#include <vector>

#include "throng/simulation/simulation.h"

namespace throng {

/// Gives a running simulation the values that `wanted` has at `paths`, as one edit. `wanted` is its
/// settings after apply_override(), which returns those paths. Throws InputError.
void apply_live(Simulation& simulation, const Settings& wanted,
                const std::vector<std::string>& paths);

}  // namespace throng
