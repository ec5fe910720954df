#pragma once

// The function that writes the --out folder draws, and so is in report/tracks/track_folder.h.

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "throng/formats/metric_table.h"
#include "throng/tracks/measure/motion.h"

namespace throng {

inline constexpr int measurement_format = 1;

/// A frame with what was measured in it.
struct MeasuredFrame {
    const TrackFrame& frame;
    const FrameMotion& motion;
    const std::vector<Metric>& metrics;
};

struct MeasureOptions {
    /// Links individuals into groups, in the unit of the results. Without it there is no `groups`.
    std::optional<double> group_distance;
    /// Takes headings from the steps between frames, even if all the tracks hold their own.
    bool headings_from_steps = false;
    /// Fills TrackMeasures::table, which takes memory for each frame.
    bool keep_table = false;
    /// Asked at each frame, with the count of those done; false ends the work with Cancelled.
    std::function<bool(std::int64_t)> go_on;
    /// `set` is 0, or 1 for the compared tracks.
    std::function<void(std::size_t set, const MeasuredFrame&)> watch;
};

struct TrackMeasures {
    TrackInfo info;  ///< with `frames`, `individuals`, the columns taken and the warnings
    double missing_share = 0;
    std::int64_t heading_frames = 0;   ///< those that have a polarization
    std::int64_t distance_frames = 0;  ///< those that have a nearest distance
    bool stored_headings = false;      ///< whether the headings are the file's own
    std::vector<Metric> mean;          ///< each over the frames that have it
    MetricTable table;                 ///< its steps are the frames' numbers

    /// NaN if it is undefined.
    double mean_of(std::string_view name) const;
};

struct Measurement {
    TrackMeasures tracks;
    std::optional<TrackMeasures> compared;
};

/// Measures from the first frame, with two frames in memory. `compared` may be null.
/// Throws InputError or Cancelled.
Measurement measure_tracks(TrackSource& tracks, TrackSource* compared,
                           const MeasureOptions& options);

/// The shortest, in the wrapped world of a run.
inline Point offset_in(const TrackInfo& info, const Point& from, const Point& to) {
    return offset_in(period_of(info), from, to);
}

/// What `throng measure --json` prints.
std::string to_json(const Measurement& measurement);

// How the terminal and the report speak of a set of tracks.

/// "frame", or "step" for a run.
std::string frame_word(const TrackInfo& info);

/// "cm"; "units" if it is unknown.
std::string length_unit(const TrackInfo& info);

/// "cm/s", "units/frame"
std::string speed_unit(const TrackInfo& info);

/// What was read and how, as names with their texts.
std::vector<std::pair<std::string, std::string>> describe(const TrackMeasures& measures);

}  // namespace throng
