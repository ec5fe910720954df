#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "scenario_flags.h"

namespace throng::cli {

/// The frames of a run, in order, one at a time. It starts at the first.
class FrameSource {
public:
    virtual ~FrameSource() = default;

    virtual std::int64_t step() const = 0;
    virtual std::int64_t last_step() const = 0;

    /// The steps from one frame to the next; the last may come sooner.
    virtual std::int64_t interval() const { return 1; }

    virtual Frame frame() const = 0;

    /// Only before the last step.
    virtual void advance() = 0;
};

/// `input` is a result folder or a scenario. Without `history`, only the last frame is wanted,
/// which a folder has at hand. Throws InputError.
std::unique_ptr<FrameSource> open_frames(const std::string& input, const ScenarioFlags& flags,
                                         bool history);

}  // namespace throng::cli
