#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

/// Its two formulas become a script.
RuleType pair_rule();

}  // namespace throng
