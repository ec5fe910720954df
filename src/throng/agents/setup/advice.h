#pragma once

#include "throng/agents/engine.h"

namespace throng {

/// Warnings about values that are allowed, but have no effect or not the one that was meant.
std::vector<std::string> advice_on(const Engine& engine);

}  // namespace throng
