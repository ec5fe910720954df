#pragma once

#include "throng/agents/engine.h"
#include "throng/simulation/explanation.h"

namespace throng {

/// Takes a copy of one agent through the next step's own kernels. Throws InputError on a GPU.
std::optional<Explanation> explain_agent(Engine& engine, const std::string& species, Word id);

}  // namespace throng
