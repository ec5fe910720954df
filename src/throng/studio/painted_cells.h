#pragma once

#include <vector>

#include "throng/studio/protocol/request_part.h"
#include "throng/studio/timeline/timeline.h"

// What is painted on a board before its first step belongs to the start. It is kept by place, so it
// also fits another seed or size.

namespace throng::studio {

/// The protocol's `painted` and `handEdits`, of the run up to its present step.
void describe_hand_edits(const Timeline& timeline, Value::Table& recipe);

/// The edits that put a recipe's `painted` on a start; none if that has no board. Cells outside
/// the board are left out. Throws InputError.
std::vector<Change> painting_of(const RequestPart& painted, const ScenarioRun& started);

}  // namespace throng::studio
