#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "scenario_flags.h"
#include "track_flags.h"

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

    /// For layers and diagrams. Among recorded frames it is the checkpoint's, of the last step.
    /// Tracks have none, and throw InputError.
    virtual const Simulation& simulation() const = 0;

    /// Only before the last step.
    virtual void advance() = 0;

    /// Goes back to the first frame.
    virtual void rewind() = 0;
};

/// What is wanted of the steps before the last, which a result folder does not have at hand.
enum class History { none, frames, simulation };

/// `input` is a result folder, a scenario or tracks. Throws InputError.
std::unique_ptr<FrameSource> open_frames(const std::string& input, const ScenarioFlags& flags,
                                         const TrackFlags& choice, History history);

/// The same for tracks alone, which end at the frame that --steps names.
std::unique_ptr<FrameSource> open_track_frames(const std::string& input, const ScenarioFlags& flags,
                                               const TrackFlags& choice);

}  // namespace throng::cli
