#include "throng/tracks/npz.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/tracks/table/body_points.h"
#include "throng/tracks/table/track_columns.h"
#include "throng/tracks/table/units.h"
#include "throng/tracks/track_array.h"

namespace throng {
namespace {

/// Arrays of one length, with a value for each frame.
class NpzSeries {
public:
    NpzSeries(const NpzArchive& archive, const std::vector<std::size_t>& columns) {
        for (const std::size_t column : columns) {
            const std::string& name = archive.names()[column];
            const NpyArray& array = arrays_.emplace(column, archive.array(name)).first->second;
            if (column == columns.front()) size_ = array.size();
            if (array.shape().size() != 1 || array.size() != size())
                throw InputError(
                    fmt::format("{}: the array {} has {} values; expected one for each frame",
                                archive.name(), excerpt(name), array.shape_text()));
        }
    }

    std::uint64_t size() const { return size_; }
    double at(std::size_t column, std::uint64_t index) const {
        double value = 0;
        arrays_.at(column).read(index, 1, &value);
        return value;
    }

private:
    std::map<std::size_t, NpyArray> arrays_;
    std::uint64_t size_ = 0;
};

void take_trex_unit(const NpzArchive& archive, const TrackOptions& options, TrackInfo& info) {
    const std::optional<double> cm_per_pixel = archive.number("cm_per_pixel");
    if (!cm_per_pixel || !info.unit.empty()) return;
    // TRex leaves this at 1 if it was not told, and older versions take the picture for 30 cm wide.
    info.unit = *cm_per_pixel == 1 ? pixels : "cm";
    info.meters_per_unit = meters_in(info.unit);
    if (!archive.has("video_size") || options.scale || options.start) return;
    const NpyArray size = archive.array("video_size");
    double width = 0;
    if (size.size() > 0) size.read(0, 1, &width);
    if (std::abs(*cm_per_pixel * width - 30) < 0.003)
        info.notes.push_back(fmt::format(
            "{}: its picture is 30 cm wide, as TRex assumes without a calibration; if it is not, "
            "give {}scale",
            info.name, options.prefix));
}

double moment_at(const NpzArchive& archive, const NpzSeries& series, const TrackColumns& columns,
                 std::uint64_t index) {
    const TrackColumns::Column column = columns.frame ? columns.frame : columns.time;
    if (!column) return static_cast<double>(index);
    const double moment = series.at(*column, index);
    if (columns.frame ? std::abs(moment) < 0x1p53 && moment == std::floor(moment)
                      : std::isfinite(moment))
        return moment;
    throw InputError(fmt::format("{}: value {} of {} is {}; expected a frame's {}", archive.name(),
                                 index + 1, excerpt(archive.names()[*column]), moment,
                                 columns.frame ? "whole number" : "time"));
}

}  // namespace

NpzArchive::NpzArchive(std::string name, const std::vector<std::string>& members, Unpack unpack)
    : name_(std::move(name)), unpack_(std::move(unpack)) {
    for (const std::string& member : members)
        if (member.ends_with(".npy")) names_.push_back(member.substr(0, member.size() - 4));
    std::sort(names_.begin(), names_.end());
    if (names_.empty())
        throw InputError(name_ +
                         ": this zip archive holds no NumPy arrays; if it is a workbook "
                         "(.xlsx, .ods), save it as CSV");
}

bool NpzArchive::has(const std::string& array) const {
    return std::binary_search(names_.begin(), names_.end(), array);
}

NpyArray NpzArchive::array(const std::string& array) const {
    return {unpack_(array + ".npy"), fmt::format("{} ({})", name_, excerpt(array))};
}

std::optional<double> NpzArchive::number(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const NpyArray values = array(name);
    double value = 0;
    if (values.size() != 1) return std::nullopt;
    values.read(0, 1, &value);
    return value;
}

void read_npz_individual(const NpzArchive& archive, const TrackOptions& options,
                         std::uint32_t individual, TrackRows& rows) {
    TrackInfo& info = rows.info;
    const std::vector<std::string>& names = archive.names();
    rows.program = program_with(names);
    const TrackHeader header{.names = names,
                             .program = rows.program,
                             .first_cells = std::vector<std::string>(names.size())};
    const TrackColumns columns = find_track_columns(header, archive.name(), options, true, info);
    const PointColumns& body = columns.bodies.front();
    info.has_headings = false;
    rows.are_degrees = body.are_degrees;
    std::vector<std::size_t> wanted = body.axes;
    for (const auto column : {columns.frame, columns.time, columns.missing, body.likelihood})
        if (column) wanted.push_back(*column);
    const NpzSeries series(archive, wanted);
    std::optional<double> seconds;
    if (columns.time && series.size() > 0)
        seconds = columns.seconds(series.at(*columns.time, 0), options, archive.name());
    if (!columns.frame) rows.seconds = seconds;

    for (std::uint64_t index = 0; index < series.size(); ++index) {
        TrackRow row{.moment = moment_at(archive, series, columns, index),
                     .individual = individual,
                     .line = index + 1};
        for (std::size_t axis = 0; axis < body.axes.size(); ++axis)
            row.position[axis] =
                series.at(body.axes[axis], index) * columns.factors[body.axes[axis]];
        if ((columns.missing && series.at(*columns.missing, index) > 0) ||
            (body.likelihood && !is_likely(series.at(*body.likelihood, index), options)))
            row.position[0] = NAN;
        rows.rows.add(row);
        if (columns.frame && columns.time && seconds && rows.rate.wants(row.moment))
            rows.rate.add(
                {row.moment, series.at(*columns.time, index) * *seconds, row.line, individual});
    }
    if (const auto rate = archive.number("frame_rate"); rate > 0.0) {
        info.fps = rate;
        info.fps_source = "the array 'frame_rate'";
    }
    take_trex_unit(archive, options, info);
}

bool npz_has_positions(const NpzArchive& archive, const TrackOptions& options) {
    const auto x = options.columns.find("x");
    return !find_points(archive.names()).empty() ||
           (x != options.columns.end() && column_named(archive.names(), x->second));
}

std::unique_ptr<TrackSource> npz_tracks(const NpzArchive& archive, const TrackOptions& options,
                                        const ScratchMaker& scratch) {
    if (archive.has("trajectories") || archive.names().size() == 1) {
        const std::string name = archive.has("trajectories") ? "trajectories" : archive.names()[0];
        TrackInfo info{archive.name(), "NumPy archive", {{"positions", name}}};
        if (archive.has("frames_per_second"))
            take_idtracker_attributes(archive.number("frames_per_second"),
                                      archive.number("length_unit"), info);
        if (info.fps) info.fps_source = "the array 'frames_per_second'";
        return array_tracks(track_array_of(archive.array(name)), std::move(info), options);
    }
    TrackRows rows(archive.name(), scratch);
    rows.info.kind = "NumPy archive";
    rows.files = {archive.name()};
    read_npz_individual(archive, options, rows.individual({"", "0", ""}), rows);
    return tracks_of_rows(std::move(rows), options);
}

}  // namespace throng
