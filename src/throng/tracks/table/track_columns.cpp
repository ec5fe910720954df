#include "throng/tracks/table/track_columns.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/tracks/table/column_picker.h"
#include "throng/tracks/table/units.h"

namespace throng {
namespace {

using Column = TrackColumns::Column;

/// In compact form, and best first. Plain numbers are seconds under the first of these lists.
constexpr std::string_view time_names =
    "time seconds t recordingtime trialtime elapsedtime elapsed videotime secs sec";
constexpr std::string_view stamp_names =
    "datetime timestamp positiont gpstime utctime fixtime acquisitiontime localtime utc "
    "milliseconds msec microseconds minutes hours days";

/// "Time in ms" and "time_ms" have the stem "time" and the unit "ms". A time zone is no unit.
ColumnName time_name(const std::string& name) {
    ColumnName parts = column_name(name);
    std::vector<std::string> words = split(parts.stem, '_');
    const auto is_zone = [](const std::string& word) {
        return has_word({"utc", "gmt", "local"}, lowercase(word));
    };
    if (!words.empty() && parts.unit.empty() && seconds_in(words.back())) parts.unit = words.back();
    if (words.size() > 1 && (seconds_in(words.back()) || is_zone(words.back()))) words.pop_back();
    if (words.size() > 1 && words.back() == "in") words.pop_back();
    if (is_zone(parts.unit)) parts.unit.clear();
    parts.stem.clear();
    for (const std::string& word : words) parts.stem += word;
    return parts;
}

class RoleFinder {
public:
    RoleFinder(const TrackHeader& header, const std::string& where, const TrackOptions& options,
               TrackInfo& info)
        : picker_(header, where, options), header_(header), options_(options), info_(info) {}

    TrackColumns find(bool is_one_individual) {
        const bool is_stacked = header_.program == tracker::deeplabcut;
        found_.frame = picker_.pick(
            "frame", "frame frames framenumber framenum frameid frameidx frameindex imagenumber");
        found_.rows_are_frames = header_.has_every_frame && !found_.frame;
        if (!is_stacked) find_time();
        if (!found_.frame && !found_.time)
            found_.frame = picker_.pick("frame", "step tick framenr frameno fnum fr");
        if (!found_.frame && !found_.time) refuse_unknown_time();
        if (!is_one_individual && !is_stacked) {
            found_.id = find_id();
            found_.species = picker_.pick("species", "species");
            if (!found_.species && !picker_.is_given("species") && !options_.start)
                found_.species = picker_.pick("species", "individualtaxoncanonicalname");
            found_.point = picker_.pick("bodypart", "bodypart bodyparts keypoint keypoints");
        }
        find_positions(picker_, is_one_individual, found_, info_);
        if (found_.bodies.size() == 1) {
            find_heading();
            if (!options_.start || header_.program == tracker::trex)
                found_.missing = picker_.pick("missing", "missing");
            if (found_.bodies[0].are_degrees) {
                found_.visible = picker_.pick("visible", "visible");
                found_.north_or_south = picker_.pick("", "ns latdir lathemisphere");
                found_.east_or_west = picker_.pick("", "ew londir lonhemisphere");
            }
        } else {
            found_.species = found_.point = std::nullopt;
        }
        describe();
        return std::move(found_);
    }

private:
    Column time_named(std::string_view names) const {
        std::vector<std::string> stems;
        stems.reserve(header_.names.size());
        for (const std::string& name : header_.names) stems.push_back(time_name(name).stem);
        for (const std::string& wanted : split(names, ' '))
            for (std::size_t column = 0; column < stems.size(); ++column)
                if (stems[column] == wanted && picker_.is_free(column)) return column;
        return std::nullopt;
    }

    bool holds_clock_times(Column column) const {
        return column && header_.first_cells[*column].find(':') != std::string::npos;
    }

    void find_time() {
        const Column stamp = time_named(stamp_names);
        found_.date = picker_.is_given("date") ? picker_.chosen("date")
                                               : time_named("date gpsdate utcdate localdate");
        found_.time = picker_.is_given("time") ? picker_.chosen("time") : time_named(time_names);
        if (!picker_.is_given("time")) {
            // A time of day without its date tells less than a whole stamp.
            if (!found_.time ||
                (holds_clock_times(found_.time) && !found_.date && holds_clock_times(stamp)))
                found_.time = stamp;
            // In a start file a date is more likely that of a birth or a capture.
            if (!found_.time && !found_.frame && (!options_.start || picker_.is_given("date")))
                found_.time = std::exchange(found_.date, std::nullopt);
            found_.time_is_stamp = found_.time && found_.time != time_named(time_names);
        }
        if (!holds_clock_times(found_.time)) found_.date.reset();
        if (!found_.time) return;
        found_.time_unit = time_name(picker_.name(*found_.time)).unit;
        if (has_word({"frame", "frames", "step", "steps"}, lowercase(found_.time_unit))) {
            if (!found_.frame) found_.frame = found_.time;
            found_.time.reset();
        }
    }

    /// Such as time_ticks, without which the rows would be taken for one frame or for even ones.
    void refuse_unknown_time() const {
        if (picker_.is_given("time") || picker_.is_given("frame") || options_.start) return;
        for (std::size_t column = 0; column < header_.names.size(); ++column) {
            if (!column_name(picker_.name(column)).stem.starts_with("time_") ||
                !picker_.is_free(column))
                continue;
            picker_.refuse(fmt::format(
                "the unit of the column {0} is unknown; expected a name such as time_ms. Give "
                "{1}columns time=NAME if it holds seconds or dates, frame=NAME if it counts "
                "frames, or time=none",
                excerpt(picker_.name(column)), options_.prefix));
        }
    }

    /// Such as sheep_id.
    std::vector<std::size_t> other_ids() const {
        const std::vector<std::string> others =
            split("event frame trial session video study arena camera group row spot", ' ');
        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < header_.names.size(); ++column) {
            const std::vector<std::string> words =
                split(column_name(picker_.name(column)).stem, '_');
            const bool is_id =
                (words.size() == 2 && words[1] == "id" && !has_word(others, words[0])) ||
                (words.size() == 1 && words[0] == "name");
            if (is_id && picker_.is_free(column) && !header_.first_cells[column].empty())
                columns.push_back(column);
        }
        return columns;
    }

    Column find_id() const {
        if (picker_.is_given("id")) return picker_.chosen("id");
        // TrackMate's ID is that of a spot, and Movebank's tags move from one animal to another.
        std::vector<std::size_t> candidates = picker_.all_named(
            header_.program == tracker::trackmate ? "trackid" : "individuallocalidentifier");
        if (candidates.empty())
            candidates = picker_.all_named(
                "id identity individual individuals individualid track trackid trackfixed "
                "trajectory particle animal animalid fish fishid agent agentid who");
        // The rows of a single frame need none.
        const bool has_moments = found_.frame || found_.time;
        for (const std::string_view names :
             {"persid person personid pedestrian subject subjectid bird birdid trackno tracknr",
              "taglocalidentifier tagid tag collar collarid device deviceid"})
            if (candidates.empty() && has_moments) candidates = picker_.all_named(names);
        if (candidates.empty() && has_moments && !options_.start) candidates = other_ids();
        if (candidates.size() > 1)
            picker_.refuse(fmt::format(
                "each of the columns {} may say who is who; name the one that follows an "
                "individual from frame to frame with {}columns id=NAME",
                picker_.listed(candidates), options_.prefix));
        return candidates.empty() ? Column() : candidates[0];
    }

    void find_heading() {
        const bool is_flat = found_.bodies[0].axes.size() == 2;
        found_.heading = picker_.all_named(is_flat ? "hx hy" : "hx hy hz");
        if (found_.heading.size() < found_.bodies[0].axes.size()) found_.heading.clear();
    }

    void tell(const std::string& role, Column column) {
        if (!column) return;
        const std::vector<std::string>& names = header_.names;
        info_.columns.emplace_back(role, names[*column]);
        if (picker_.is_given(role) && index_in(options_.columns.at(role))) return;
        for (std::size_t other = *column + 1; other < names.size(); ++other)
            if (lowercase(names[other]) == lowercase(names[*column]))
                found_.twins.emplace_back(*column, other);
    }

    void describe() {
        const PointColumns& first = found_.bodies.front();
        info_.columns.clear();
        tell("frame", found_.frame);
        tell("date", found_.date);
        tell("time", found_.time);
        tell("species", found_.species);
        tell("id", found_.id);
        tell("bodypart", found_.point);
        const std::vector<std::string> axes = split(first.are_degrees ? "lon lat z" : "x y z", ' ');
        for (std::size_t axis = 0; axis < first.axes.size(); ++axis) {
            tell(axes[axis], first.axes[axis]);
            if (found_.bodies.size() > 1)
                info_.columns.back().second +=
                    " to " + picker_.name(found_.bodies.back().axes[axis]);
        }
        if (found_.bodies.size() == 1) tell("likelihood", first.likelihood);
        for (std::size_t axis = 0; axis < found_.heading.size(); ++axis)
            tell({'h', "xyz"[axis]}, found_.heading[axis]);
        info_.dimensions = static_cast<int>(first.axes.size());
        info_.has_headings = !found_.heading.empty();
        if (found_.time) info_.fps_source = "the column " + excerpt(picker_.name(*found_.time));

        // EthoVision and PeTrack turn the picture's y into that of a map.
        const std::string_view program = header_.program;
        info_.y_down =
            info_.unit == pixels || (!program.empty() && program != tracker::ethovision &&
                                     program != tracker::petrack && !first.are_degrees);
    }

    ColumnPicker picker_;
    const TrackHeader& header_;
    const TrackOptions& options_;
    TrackInfo& info_;
    TrackColumns found_;
};

}  // namespace

std::optional<double> TrackColumns::seconds(double first, const TrackOptions& options,
                                            const std::string& where) const {
    if (const auto known = time_unit.empty() ? seconds_in_unix_time(first) : seconds_in(time_unit))
        return known;
    if (time_unit.empty() && !time_is_stamp) return 1;
    if (has_frames() && (time_unit.empty() || options.fps || options.start)) return std::nullopt;
    if (options.fps || options.start) return 1;
    throw InputError(fmt::format(
        "{}: {}; put one such as (s), (ms), (min) or (h) after the column's name, or give the "
        "frames a second with {}fps",
        where,
        time_unit.empty() ? "the times have no unit"
                          : fmt::format("the times' unit {} is unknown", excerpt(time_unit)),
        options.prefix));
}

TrackColumns find_track_columns(const TrackHeader& header, const std::string& where,
                                const TrackOptions& options, bool is_one_individual,
                                TrackInfo& info) {
    return RoleFinder(header, where, options, info).find(is_one_individual);
}

}  // namespace throng
