#pragma once

#include "throng/agents/rules/rule.h"
#include "throng/simulation/simulation.h"

namespace throng {

/// The model "agents": species whose rules steer them through one pipeline. `rules` must outlive
/// it.
ModelType agents_model(const RuleCatalog& rules = built_in_rules());

}  // namespace throng
