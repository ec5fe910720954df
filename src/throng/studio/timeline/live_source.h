#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "throng/scenario/scenario_run.h"

namespace throng::studio {

/// A run that goes on outside the session. A session that opens the same start repeats it from its
/// edits, so that nothing on the page can disturb it. Any thread may call it.
class LiveSource {
public:
    virtual ~LiveSource() = default;

    /// Whether it began as `start`, which is at step 0. It makes no edits at that step.
    virtual bool began_as(const ScenarioRun& start) const = 0;

    /// The last step whose edits are all made.
    virtual std::int64_t reached() const = 0;
    virtual EditLog edits_at(std::int64_t step) const = 0;

    /// Why it takes no more steps; nothing while it may.
    virtual std::optional<std::string> ending() const = 0;
};

}  // namespace throng::studio
