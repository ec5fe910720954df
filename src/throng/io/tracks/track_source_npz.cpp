#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "throng/core/error.h"
#include "throng/io/memory.h"
#include "throng/io/tracks/track_files.h"
#include "throng/tracks/track_array.h"
#include "throng/tracks/track_columns.h"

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
            const NpyArray& array = arrays_.emplace_back(archive.array(name));
            if (array.shape().size() != 1 || array.size() != size())
                throw InputError(
                    fmt::format("{}: the array {} has {} values; expected one for each frame",
                                archive.name(), excerpt(name), array.shape_text()));
        }
    }

    std::uint64_t size() const { return arrays_.front().size(); }
    double at(std::size_t series, std::uint64_t index) const {
        double value = 0;
        arrays_[series].read(index, 1, &value);
        return value;
    }

private:
    std::vector<NpyArray> arrays_;
};

void read_individual(const Archive& archive, const TrackOptions& options, std::uint32_t individual,
                     TrackRows& rows) {
    TrackInfo& info = rows.info;
    const TrackColumns columns =
        find_track_columns(archive.names(), archive.name(), options, true, info);
    info.has_headings = false;
    std::vector<std::size_t> wanted = columns.bodies.front().axes;
    const std::size_t axes = wanted.size();
    if (columns.frame) wanted.push_back(*columns.frame);
    if (columns.time) wanted.push_back(*columns.time);
    if (columns.time && !columns.frame) rows.seconds = columns.seconds;
    const NpzSeries series(archive, wanted);
    for (std::uint64_t index = 0; index < series.size(); ++index) {
        TrackRow row{
            .moment = static_cast<double>(index), .individual = individual, .line = index + 1};
        if (wanted.size() > axes) row.moment = series.at(axes, index);
        if (!(std::abs(row.moment) < 0x1p53) ||
            (columns.frame && row.moment != std::floor(row.moment)))
            throw InputError(fmt::format("{}: value {} of {} is {}; expected a frame's {}",
                                         archive.name(), row.line,
                                         excerpt(archive.names()[wanted[axes]]), row.moment,
                                         columns.frame ? "whole number" : "time"));
        for (std::size_t axis = 0; axis < axes; ++axis) row.position[axis] = series.at(axis, index);
        rows.rows.add(row);
    }
    if (const auto rate = archive.number("frame_rate")) {
        info.fps = rate;
        info.fps_source = "the array 'frame_rate'";
    } else if (columns.frame && columns.time && series.size() > 1) {
        const auto span = [&](std::size_t of) {
            return series.at(of, series.size() - 1) - series.at(of, 0);
        };
        info.fps = rate_of(span(axes), span(axes + 1) * columns.seconds);
    }
    // TRex leaves this at 1 if it was not told.
    if (archive.number("cm_per_pixel").value_or(1) != 1) {
        info.unit = "cm";
        info.meters_per_unit = meters_in(info.unit);
    }
}

}  // namespace

void read_npz_individual(const fs::path& path, const TrackOptions& options,
                         std::uint32_t individual, TrackRows& rows) {
    read_individual(Archive(path), options, individual, rows);
}

std::unique_ptr<TrackSource> npz_tracks(const fs::path& path, const TrackOptions& options) {
    const Archive archive(path);
    if (archive.has("trajectories") || archive.names().size() == 1) {
        const std::string name = archive.has("trajectories") ? "trajectories" : archive.names()[0];
        TrackInfo info{archive.name(), "NumPy archive", {{"positions", name}}};
        info.fps = archive.number("frames_per_second");
        if (info.fps) info.fps_source = "the array 'frames_per_second'";
        return array_tracks(track_array_of(archive.array(name)), std::move(info), options);
    }
    TrackRows rows(archive.name(), scratch_file());
    rows.info.kind = "NumPy archive";
    rows.files = {archive.name()};
    read_individual(archive, options, rows.individual({"", "0"}), rows);
    return tracks_of_rows(std::move(rows), options);
}

}  // namespace throng
