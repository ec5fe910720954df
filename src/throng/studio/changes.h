#pragma once

#include <optional>

#include "throng/studio/protocol/request_part.h"
#include "throng/studio/timeline/timeline.h"

namespace throng::studio {

/// Carries out one of the protocol's Changes as edits. Throws InputError.
void make_change(Timeline& timeline, const RequestPart& change, bool may_repeat);

/// False, with nothing changed, if the place is not free or the agent is gone. Throws JournalFull.
bool try_move(Timeline& timeline, const AgentName& agent, const Point& position,
              const std::optional<Point>& heading, bool may_repeat);

}  // namespace throng::studio
