#pragma once

#include <filesystem>
#include <string>

#include "throng/report/document.h"
#include "throng/tracks/measure_tracks.h"

namespace throng {

struct TrackFolder {
    std::filesystem::path path;
    bool replace = false;  ///< the results of an earlier measurement
    std::string command;   ///< for the report's "To repeat it"; may be empty
};

struct TrackReport {
    Measurement measurement;
    report::Document document;
};

/// Does what measure_tracks() does, and makes the report in memory.
TrackReport report_on_tracks(const std::vector<PreparedTracks>& sets, const MeasureOptions& options,
                             const std::string& command = "");

/// Does the same, and writes metrics.csv, summary.json, report.html and figures/.
/// Throws InputError, before it measures, for a folder that cannot be written or holds results.
TrackReport measure_into_folder(const TrackFolder& folder, const std::vector<PreparedTracks>& sets,
                                const MeasureOptions& options);

}  // namespace throng
