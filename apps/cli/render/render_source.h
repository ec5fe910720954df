#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "scenario_flags.h"
#include "throng/draw/picture.h"
#include "throng/simulation/battlefield.h"
#include "throng/tracks/measure/prepare.h"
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

    /// Among recorded frames it is the checkpoint's.
    virtual Battlefield battlefield() const { return {}; }

    /// Only before the last step.
    virtual void advance() = 0;

    /// Goes back to the first frame.
    virtual void rewind() = 0;

    /// Where a point in the user's coordinates lies in the frames' world.
    virtual Point in_world(const Point& point) const { return point; }
    /// The other way around.
    virtual Point in_file(const Point& point) const { return point; }
    /// Says in `options` what only the source knows of its agents.
    virtual void describe(PictureOptions& /*options*/) const {}
};

/// What is wanted of the steps before the last, which a result folder does not have at hand.
enum class History { none, frames, simulation };

/// The options that only tracks take.
struct TrackChoice {
    TrackFlags reading;
    Preparation preparation;
    std::optional<std::string> figure;
    std::optional<double> body_length;

    /// Whether any was given.
    bool any() const {
        return reading.any() || preparation.frames || preparation.smooth || preparation.tank ||
               figure || body_length;
    }
};

/// `input` is a result folder, a scenario or tracks. Throws InputError.
std::unique_ptr<FrameSource> open_frames(const std::string& input, const ScenarioFlags& flags,
                                         const TrackChoice& choice, History history);

/// The same for tracks alone, which end at the frame that --steps names.
std::unique_ptr<FrameSource> open_track_frames(const std::string& input, const ScenarioFlags& flags,
                                               const TrackChoice& choice);

}  // namespace throng::cli
