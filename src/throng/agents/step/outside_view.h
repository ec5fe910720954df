#pragma once

#include "throng/agents/engine.h"
#include "throng/simulation/outside_rule.h"

namespace throng {

/// What the function of a checked rule is given. Throws InputError if the pairs would not fit the
/// memory.
OutsideView outside_view(const Engine& engine, const OutsideRule& rule);

}  // namespace throng
