#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "throng/simulation/frame.h"

namespace throng {

/// Where agents have lately been. Its memory is bounded: it keeps a few dozen of the frames that
/// it is shown, and nothing of a species with too many agents to draw one by one.
class Trails {
public:
    struct Mark {
        Point position;
        double age;  ///< from 0 (now) to 1 (where the trail ends)
    };

    /// `steps` is how far back trails reach; at least 1.
    explicit Trails(std::int64_t steps);

    /// Whether add() would keep a frame of this step, given that a picture is next drawn at
    /// `picture_step`. Asking spares the making of frames that are not needed.
    bool wants(std::int64_t step, std::int64_t picture_step) const;

    /// Frames must come by rising step.
    void add(const Frame& frame);

    /// An agent's marks before the step `now`, the newest first.
    std::vector<Mark> marks(const std::string& species, std::uint32_t id, std::int64_t now) const;

private:
    struct Places {
        std::vector<std::uint32_t> ids;
        std::vector<double> positions;
    };
    struct Snapshot {
        std::int64_t step;
        int dimensions;
        std::map<std::string, Places> species;
    };

    std::int64_t steps_;
    std::int64_t stride_ = 1;      // steps between snapshots, at least
    std::deque<Snapshot> recent_;  // the newest first
};

}  // namespace throng
