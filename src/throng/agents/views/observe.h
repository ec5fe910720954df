#pragma once

#include "throng/agents/engine.h"
#include "throng/simulation/simulation.h"

namespace throng {

Frame frame_of(const Engine& engine);

}  // namespace throng
