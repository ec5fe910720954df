#pragma once

#include "throng/agents/setup/model.h"

namespace throng {

/// Decides, from the rules alone, which rosters there are and how tall each grid's rows are.
void plan_grids(const Settings& settings, Model& model);

}  // namespace throng
