#pragma once

#include <optional>

#include "throng/studio/protocol/request_part.h"
#include "throng/studio/timeline/timeline.h"

namespace throng::studio {

/// Carries out one of the protocol's Changes as edits. Throws InputError.
void make_change(Timeline& timeline, const RequestPart& change, bool may_repeat);

/// Throws InputError if the edit moves an event that happens once, and that has happened or would
/// have by now. It would then happen twice or never.
void check_event_times(const ScenarioRun& played, const SetParameters& edit);

/// False, with nothing changed, if the place is not free or the agent is gone. Throws JournalFull.
bool try_move(Timeline& timeline, const AgentName& agent, const Point& position,
              const std::optional<Point>& heading, bool may_repeat);

}  // namespace throng::studio
