#pragma once

#include <vector>

#include "throng/tracks/rows/track_rows.h"

namespace throng {

/// How the times of some rows are spaced. All is in the unit of those times.
struct Beat {
    double step = 1;      ///< from one frame to the next
    double rounding = 0;  ///< what the times are rounded to, if that makes their steps uneven
    double jitter = 0;    ///< by how much steps differ by chance
    double from = 0;      ///< a lone time before this one is damaged
    double to = 0;        ///< and so is one after this
    /// Whether individuals took their fixes at moments of their own, or at uneven ones.
    bool is_uneven = false;
    std::vector<double> intervals;  ///< by individual: the usual one; 0 with a single fix

    /// By how much the difference of two frames' times may be off the step.
    double tolerance() const;
};

/// `rows` has some, and their moments are times.
Beat find_beat(TrackRows& rows, const TrackOptions& options);

}  // namespace throng
