#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "throng/core/error.h"
#include "throng/io/memory.h"
#include "throng/io/tracks/track_files.h"
#include "throng/tracks/table/body_points.h"
#include "throng/tracks/table/track_columns.h"
#include "throng/tracks/table/units.h"
#include "throng/tracks/track_array.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

class Archive {
public:
    explicit Archive(const fs::path& path)
        : name_(path.string()), zip_(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard) {
        if (!zip_) {
            stored_file(path);  // says why, if the file cannot be read at all
            refuse_damaged();
        }
        for (zip_int64_t index = 0; index < zip_get_num_entries(zip_.get(), 0); ++index) {
            const char* const member =
                zip_get_name(zip_.get(), static_cast<zip_uint64_t>(index), 0);
            const std::string_view file = member ? member : "";
            if (file.ends_with(".npy")) names_.emplace_back(file.substr(0, file.size() - 4));
        }
        std::sort(names_.begin(), names_.end());
        if (names_.empty())
            throw InputError(name_ +
                             ": this zip archive holds no NumPy arrays; if it is a workbook "
                             "(.xlsx, .ods), save it as CSV");
    }

    const std::string& name() const { return name_; }
    const std::vector<std::string>& names() const { return names_; }
    bool has(const std::string& array) const {
        return std::binary_search(names_.begin(), names_.end(), array);
    }

    /// It is unpacked whole, as far as there are bytes: the size that the archive states is unused.
    NpyArray array(const std::string& array) const {
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
            zip_fopen(zip_.get(), (array + ".npy").c_str(), 0), zip_fclose);
        if (!file) refuse_damaged();
        const auto bytes = std::make_shared<std::string>();
        std::array<char, 1U << 14U> piece{};
        while (const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size())) {
            if (count < 0) refuse_damaged();
            if (bytes->size() > max_bytes_)
                throw InputError(fmt::format(
                    "{}: the array {} is too large to unpack in memory; save it as a .npy", name_,
                    excerpt(array)));
            bytes->append(piece.data(), static_cast<std::size_t>(count));
        }
        const auto read = [bytes](std::uint64_t offset, std::size_t count, char* into) {
            bytes->copy(into, count, offset);
        };
        return {{bytes->size(), read}, fmt::format("{} ({})", name_, excerpt(array))};
    }

    /// Of an array with a single value.
    std::optional<double> number(const std::string& name) const {
        if (!has(name)) return std::nullopt;
        const NpyArray values = array(name);
        double value = 0;
        if (values.size() != 1) return std::nullopt;
        values.read(0, 1, &value);
        return value;
    }

private:
    [[noreturn]] void refuse_damaged() const {
        throw InputError(name_ + ": this .npz is damaged or cut short; save it again");
    }

    std::string name_;
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip_;
    std::vector<std::string> names_;
    std::uint64_t max_bytes_ = usable_memory() / 16;
};

/// Arrays of one length, with a value for each frame.
class NpzSeries {
public:
    NpzSeries(const Archive& archive, const std::vector<std::size_t>& columns) {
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

void take_trex_unit(const Archive& archive, const TrackOptions& options, TrackInfo& info) {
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

double moment_at(const Archive& archive, const NpzSeries& series, const TrackColumns& columns,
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

void read_individual(const Archive& archive, const TrackOptions& options, std::uint32_t individual,
                     TrackRows& rows) {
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

}  // namespace

void read_npz_individual(const fs::path& path, const TrackOptions& options,
                         std::uint32_t individual, TrackRows& rows) {
    read_individual(Archive(path), options, individual, rows);
}

bool npz_has_positions(const fs::path& path, const TrackOptions& options) {
    const Archive archive(path);
    const auto x = options.columns.find("x");
    return !find_points(archive.names()).empty() ||
           (x != options.columns.end() && column_named(archive.names(), x->second));
}

std::unique_ptr<TrackSource> npz_tracks(const fs::path& path, const TrackOptions& options) {
    const Archive archive(path);
    if (archive.has("trajectories") || archive.names().size() == 1) {
        const std::string name = archive.has("trajectories") ? "trajectories" : archive.names()[0];
        TrackInfo info{archive.name(), "NumPy archive", {{"positions", name}}};
        if (archive.has("frames_per_second"))
            take_idtracker_attributes(archive.number("frames_per_second"),
                                      archive.number("length_unit"), info);
        if (info.fps) info.fps_source = "the array 'frames_per_second'";
        return array_tracks(track_array_of(archive.array(name)), std::move(info), options);
    }
    TrackRows rows(archive.name(), scratch_file);
    rows.info.kind = "NumPy archive";
    rows.files = {archive.name()};
    read_individual(archive, options, rows.individual({"", "0", ""}), rows);
    return tracks_of_rows(std::move(rows), options);
}

}  // namespace throng
