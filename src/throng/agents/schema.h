#pragma once

#include "throng/agents/move.h"
#include "throng/agents/rule.h"

namespace throng {

/// Every table of an "agents" scenario.
Schema agents_schema(const RuleCatalog& rules);

const Fields<Motion>& motion_fields();

}  // namespace throng
