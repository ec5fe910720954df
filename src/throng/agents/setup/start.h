#pragma once

#include "throng/agents/engine.h"

namespace throng {

/// An engine at step 0, with every species where the scenario starts it. Throws InputError.
Engine start_engine(const Settings& settings, Inputs& inputs, const Machine& machine,
                    const RuleCatalog& rules = built_in_rules());

/// Takes an engine that has had no edit back to step 0, with another seed. Throws InputError.
void restart_engine(Engine& engine, std::int64_t seed, Inputs& inputs);

}  // namespace throng
