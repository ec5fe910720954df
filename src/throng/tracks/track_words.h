#pragma once

// How the terminal and the report speak of a set of tracks.

#include <string>
#include <utility>
#include <vector>

#include "throng/tracks/measure_tracks.h"

namespace throng {

/// "frame", or "step" for a run.
std::string frame_word(const TrackInfo& info);

/// "cm"; "units" if it is unknown.
std::string length_unit(const TrackInfo& info);

/// "cm/s", "units/frame"
std::string speed_unit(const TrackInfo& info);

/// What was read and how, as names with their texts.
std::vector<std::pair<std::string, std::string>> describe(const TrackMeasures& measures);

}  // namespace throng
