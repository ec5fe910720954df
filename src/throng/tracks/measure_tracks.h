#pragma once

// The function that writes the --out folder draws, and so is in report/tracks/track_folder.h.

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "throng/formats/metric_table.h"
#include "throng/tracks/measure/observables.h"
#include "throng/tracks/measure/prepare.h"

namespace throng {

inline constexpr int measurement_format = 1;

/// A frame with what was measured in it.
struct MeasuredFrame {
    const TrackFrame& frame;
    const std::vector<Metric>& metrics;
};

struct MeasureOptions {
    /// Links individuals into groups, in the unit of the results. Without it there is no `groups`.
    std::optional<double> group_distance;
    /// Takes headings from the steps between frames, even if all the tracks hold their own.
    bool headings_from_steps = false;
    /// Of the correlations, in frames of the first set.
    std::optional<std::int64_t> max_lag;
    /// Fills TrackMeasures::observed.
    bool observe = true;
    /// Fills TrackMeasures::table, which takes memory for each frame.
    bool keep_table = false;
    /// Asked at each frame, with the count of those done; false ends the work with Cancelled.
    std::function<bool(std::int64_t)> go_on;
    /// `set` is 0 for the first tracks, and counts on for the compared ones.
    std::function<void(std::size_t set, const MeasuredFrame&)> watch;
};

struct TrackMeasures {
    TrackInfo info;     ///< with `frames`, `individuals`, the columns taken and the warnings
    std::string label;  ///< short, and unlike those of the other sets
    std::optional<Tank> tank;
    std::string tank_source;  ///< this and the next as in PreparedTracks
    double smooth = 0;
    double missing_share = 0;
    std::int64_t heading_frames = 0;   ///< those that have a polarization
    std::int64_t distance_frames = 0;  ///< those that have a nearest distance
    bool stored_headings = false;      ///< whether the headings are the file's own
    std::vector<Metric> mean;          ///< each over the frames that have it
    MetricTable table;                 ///< its steps are the frames' numbers
    Observations observed;

    /// NaN if it is undefined.
    double mean_of(std::string_view name) const;
};

struct Measurement {
    TrackMeasures tracks;
    std::vector<TrackMeasures> compared;

    /// `tracks`, and then the compared.
    std::vector<const TrackMeasures*> sets() const;
};

/// Measures one set or more from their first frames, in memory that does not grow with the frames.
/// Throws InputError or Cancelled.
Measurement measure_tracks(const std::vector<PreparedTracks>& sets, const MeasureOptions& options);

/// The same for tracks as they are, without a tank. `compared` may be null.
Measurement measure_tracks(TrackSource& tracks, TrackSource* compared,
                           const MeasureOptions& options);

/// What `throng measure --json` prints.
std::string to_json(const Measurement& measurement);

// How the terminal and the report speak of a set of tracks.

/// "frame", or "step" for a run.
std::string frame_word(const TrackInfo& info);

/// "s", else frame_word().
std::string time_unit(const TrackInfo& info);

/// "cm"; "units" if it is unknown.
std::string length_unit(const TrackInfo& info);

/// "cm/s", "units/frame"
std::string speed_unit(const TrackInfo& info);

/// A file by its name; a run, whose file has the name that all have, by its folder's.
std::string short_name(const TrackInfo& info);

/// What was read and how, as names with their texts.
std::vector<std::pair<std::string, std::string>> describe(const TrackMeasures& measures);

}  // namespace throng
