#pragma once

#include "throng/agents/move.h"
#include "throng/model/fields.h"

namespace throng {

/// Every table of an "agents" scenario.
Schema agents_schema();

const Fields<Motion>& motion_fields();

}  // namespace throng
