#pragma once

#include <vector>

#include "throng/agents/rules/rule.h"

namespace throng {

/// Those that the neighbor loop hands to a rule, for the one agent of `steering`, on the host.
std::vector<Met> witness_neighbors(const Steering& steering, const Senses& senses);

}  // namespace throng
