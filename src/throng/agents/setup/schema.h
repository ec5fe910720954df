#pragma once

#include "throng/agents/rules/rule.h"
#include "throng/agents/step/move.h"

namespace throng {

/// Every table of an "agents" scenario.
Schema agents_schema(const RuleCatalog& rules);

const Fields<Motion>& motion_fields();

}  // namespace throng
