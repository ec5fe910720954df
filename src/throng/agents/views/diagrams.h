#pragma once

#include "throng/agents/engine.h"

namespace throng {

std::vector<std::string> diagram_names_of(const Engine& engine);

std::vector<Chart> diagram_of(const Engine& engine, const std::string& name);

}  // namespace throng
