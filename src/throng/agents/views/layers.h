#pragma once

#include "throng/agents/engine.h"

namespace throng {

std::vector<std::string> layer_names_of(const Engine& engine);

/// Computed anew from where the agents are, whatever method the run uses.
Layer layer_of(const Engine& engine, const std::string& name);

}  // namespace throng
