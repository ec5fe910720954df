#pragma once

#include <filesystem>
#include <string>

#include "throng/tracks/measure_tracks.h"

namespace throng {

struct TrackFolder {
    std::filesystem::path path;
    bool replace = false;  ///< the results of an earlier measurement
    std::string command;   ///< for the report's "To repeat it"; may be empty
};

/// Does what measure_tracks() does, and writes metrics.csv, summary.json, report.html and figures/.
/// Throws InputError, before it measures, for a folder that cannot be written or holds results.
Measurement measure_into_folder(const TrackFolder& folder, TrackSource& tracks,
                                TrackSource* compared, const MeasureOptions& options);

}  // namespace throng
