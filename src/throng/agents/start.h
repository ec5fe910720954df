#pragma once

#include "throng/agents/engine.h"

namespace throng {

/// An engine at step 0, with every species where the scenario starts it. Throws InputError.
Engine start_engine(const Settings& settings, Inputs& inputs, const Machine& machine);

}  // namespace throng
