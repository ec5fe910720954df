#pragma once

#include "throng/simulation/simulation.h"

namespace throng {

/// Conway's Life for two species, which count against each other.
const ModelType& life_model();

namespace life {

/// The file TwoSpeciesLife.rule, by which Golly reads and runs a board with these settings' sums.
std::string golly_rule(const Settings& settings);

}  // namespace life
}  // namespace throng
