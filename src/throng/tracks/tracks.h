#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "throng/simulation/inputs.h"

namespace throng {

/// Thrown where a `go_on` function has returned false.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("interrupted") {}
};

/// For a role such as frame, id or x, a column's name, or its number from 0.
using ColumnChoice = std::map<std::string, std::string>;

/// Reads "id=track,x=X (cm)". `option` names it in messages. Throws InputError.
ColumnChoice parse_columns(std::string_view text, std::string_view option = "--columns");

/// Whether "up" or "down" is down; nothing for empty text. Throws InputError, which names `option`.
std::optional<bool> parse_y_axis(std::string_view way, std::string_view option = "--y-axis");

inline constexpr double default_min_likelihood = 0.6;

/// What the user says about a set of tracks.
struct TrackOptions {
    ColumnChoice columns;
    std::string species;          ///< by default the most numerous
    std::optional<double> fps;    ///< frames a second; by default the file's, if it tells
    std::optional<double> scale;  ///< the length of one unit of the file, in `unit`
    std::string unit;             ///< of the results; by default "m" with a scale, else the file's
    std::string prefix = "--";    ///< before an option's name in messages
    std::function<bool()> go_on;  ///< asked often while a table is read
    std::optional<StartQuery> start;       ///< if they are read as a start file
    std::string point;                     ///< the body point; by default a centroid
    std::optional<double> min_likelihood;  ///< below which a point is a gap
    bool trust_ids = false;                ///< even if they look like running numbers
    std::optional<bool> y_down;            ///< by default what the file's kind tells
};

/// What is known of a set of tracks once it is open.
struct TrackInfo {
    std::string name;                                          ///< its path
    std::string kind;                                          ///< "long table", "NumPy array"
    std::vector<std::pair<std::string, std::string>> columns;  ///< role, and what was taken for it
    std::string species;                                       ///< empty if the file names none
    int dimensions = 2;
    std::int64_t frames = 0;  ///< from the first to the last, those without a row too
    std::int64_t first_frame = 0;
    std::int64_t last_frame = 0;
    std::int64_t frame_step = 1;  ///< the usual difference between the numbers of two frames
    std::uint32_t individuals = 0;
    std::vector<std::string> labels;  ///< by individual; empty if they are just counted from 0
    bool has_ids = true;              ///< if not, a row's place in its frame says who it is
    bool has_headings = false;
    bool has_row_details = false;                      ///< see TrackFrame::details
    std::map<std::string, std::size_t> species_lines;  ///< of a table: where each is first named
    bool is_run = false;
    bool has_own_speeds = false;   ///< its frames are too far apart to tell them, and state them
    std::optional<Scenery> world;  ///< a run's, in the file's units

    std::optional<double> fps;  ///< frame numbers a second
    std::string fps_source;     ///< "column time"; empty if the user gave it
    double scale = 1;           ///< by which next() has multiplied the file's positions
    std::string unit;           ///< after that; empty if unknown
    std::optional<double> meters_per_unit;
    std::optional<double> file_fps;  ///< these two as the file itself tells them
    std::string file_unit;

    /// Whether y points down, as in film. Positions are as the file has them, so whoever draws
    /// them or tells left from right must consult this.
    bool y_down = false;
    std::string point;             ///< the body point taken; empty if the file names none
    bool has_likelihoods = false;  ///< by which points were left out
    std::optional<double>
        calibration;  ///< the pixels in a length whose unit the file does not name
    /// What was done to the file, each as a short name and a phrase: "Degrees", "projected to...".
    std::vector<std::pair<std::string, std::string>> facts;

    std::vector<std::string> notes;  ///< warnings for the user

    /// Adds to `facts`, or replaces the one of that name.
    void set_fact(const std::string& topic, std::string text);
    std::string label(std::uint32_t individual) const {
        return labels.empty() ? std::to_string(individual) : labels[individual];
    }
    /// Whether no frame is lacking between those with these numbers.
    bool are_adjacent(std::int64_t earlier, std::int64_t later) const {
        return 2 * (later - earlier) < 3 * frame_step;
    }
};

/// The individuals that have a position at one moment.
struct TrackFrame {
    std::int64_t number = 0;
    std::vector<std::uint32_t> individuals;  ///< rising, and below TrackInfo::individuals
    std::vector<Point> positions;            ///< finite
    std::vector<Point> headings;  ///< of any length, zero if unknown; empty if the file has none
    std::vector<double> speeds;   ///< with `has_own_speeds`, a frame number; empty if unknown
    std::size_t rows = 0;         ///< of a table, with those that have a gap
    /// Of a long table that is read as a start file: each one's line, mood and further values.
    std::vector<StartRow> details;
};

/// Tracks, a frame at a time, by rising number. Frames without any row may be passed over.
class TrackSource {
public:
    virtual ~TrackSource() = default;

    const TrackInfo& info() const { return info_; }

    /// False at the end. Throws InputError.
    bool next(TrackFrame& frame);
    virtual void rewind() = 0;

    /// Takes the frame rate, the scale and the unit from `options`. Throws InputError.
    void calibrate(const TrackOptions& options);
    /// Converts to the units of `other`, or throws InputError. With `is_scaled`, the lengths are
    /// in those units already.
    void match(const TrackInfo& other, bool is_scaled = false);

protected:
    /// `frame` comes empty.
    virtual bool read(TrackFrame& frame) = 0;

    TrackInfo& details() { return info_; }

private:
    TrackInfo info_;
    bool is_calibrated_ = false;
};

/// Of the `species`, which have so many rows or agents, the one that `options` names, else the
/// most numerous. Writes it into `info`, and returns its index. Throws InputError.
std::size_t choose_species(const std::vector<std::pair<std::string, std::uint64_t>>& species,
                           const TrackOptions& options, TrackInfo& info);

/// Throws InputError if `options` choose a species, a point or a likelihood, and the tracks have
/// none.
void check_choices(const TrackInfo& info, const TrackOptions& options);

/// Opens a set of tracks with those options.
using TrackOpener = std::function<std::unique_ptr<TrackSource>(const TrackOptions&)>;

/// Tracks to lay over `first`, which was opened with `first_options`, in its units. Unless they are
/// a run, they take from `first_options` what `options` leaves open. Throws InputError.
std::unique_ptr<TrackSource> compared_tracks(const TrackOpener& open, const TrackOptions& options,
                                             const TrackInfo& first,
                                             const TrackOptions& first_options);

/// For a unit of length such as "cm"; empty for any other.
std::optional<double> meters_in(std::string_view unit);

/// False for NaN and inf, and for the huge numbers that trackers write in their place.
bool is_position(const Point& point);

/// The tracks in a table or a .npy. `bytes` must outlive the source. Throws InputError.
std::unique_ptr<TrackSource> tracks_of_bytes(std::string_view bytes, const std::string& name,
                                             const TrackOptions& options);

struct NamedBytes {
    std::string name;  ///< a path within its folder, such as "video_id0.csv"
    std::string_view bytes;
};

/// The tracks in the files of `folder`: a table for each individual, or a session of idtracker.ai.
/// A .npz comes unpacked, with names such as "video_id0.npz/X.npy".
/// Other files are passed over, and a single one may be anything that tracks_of_bytes() reads. The
/// bytes must outlive the source. Throws InputError.
std::unique_ptr<TrackSource> tracks_of_files(const std::vector<NamedBytes>& files,
                                             const std::string& folder,
                                             const TrackOptions& options);

}  // namespace throng
