#pragma once

#include "throng/agents/setup/model.h"

namespace throng {

/// Gives each species its color, length and figure. Throws InputError.
void read_looks(const Settings& settings, std::vector<Species>& all);

}  // namespace throng
