#include "throng/io/tracks/tracks_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>
#include <system_error>

#include "throng/io/files.h"
#include "throng/io/tracks/tracks_cells.h"
#include "throng/io/tracks/tracks_hdf5.h"

namespace throng {
namespace {

using hdf5::check;
using hdf5::Handle;
using hdf5::Shape;

/// A call into HDF5 costs as much as thousands of values, so small frames are written in batches.
constexpr std::size_t batch_values = std::size_t{1} << 15U;

void put_attribute(hid_t owner, const char* name, hid_t type, const Shape& shape,
                   const void* values) {
    const Handle attribute(
        H5Acreate2(owner, name, type, hdf5::space_of(shape), H5P_DEFAULT, H5P_DEFAULT));
    check(H5Awrite(attribute, type, values));
}

template <class T>
void put_number(hid_t owner, const char* name, T value) {
    put_attribute(owner, name, hdf5::type_of<T>(), {}, &value);
}

/// Of fixed length, since HDF5 keeps text of variable length where no checksum guards it.
void put_text(hid_t owner, const char* name, const std::string& text) {
    const Handle type(H5Tcopy(H5T_C_S1));
    check(H5Tset_size(type, text.size() + 1));
    check(H5Tset_cset(type, H5T_CSET_UTF8));
    put_attribute(owner, name, type, {}, text.c_str());
}

/// Without time stamps, the same run gives the same bytes.
Handle creation_settings(hid_t kind) {
    Handle settings(H5Pcreate(kind));
    check(H5Pset_obj_track_times(settings, false));
    return settings;
}

/// The file on the disk then always describes the frames of the last flush.
void write_structure_only_when_flushed(hid_t access) {
    H5AC_cache_config_t cache{.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    check(H5Pget_mdc_config(access, &cache));
    cache.evictions_enabled = false;
    cache.incr_mode = H5C_incr__off;
    cache.flash_incr_mode = H5C_flash_incr__off;
    cache.decr_mode = H5C_decr__off;
    check(H5Pset_mdc_config(access, &cache));
}

Handle link_settings() {
    Handle link(H5Pcreate(H5P_LINK_CREATE));
    check(H5Pset_char_encoding(link, H5T_CSET_UTF8));
    return link;
}

Handle create_group(hid_t owner, const char* name) {
    return Handle(
        H5Gcreate2(owner, name, link_settings(), creation_settings(H5P_GROUP_CREATE), H5P_DEFAULT));
}

/// A dataset that grows by rows, and whose rows may grow longer. What is not set reads as NaN.
template <class T>
class Series {
public:
    /// `chunk` has the dataset's rank: rows, then agents, then axes.
    void create(hid_t group, const char* name, const Shape& chunk) {
        const Handle settings = creation_settings(H5P_DATASET_CREATE);
        const int rank = static_cast<int>(chunk.size());
        check(H5Pset_chunk(settings, rank, chunk.data()));
        check(H5Pset_fill_value(settings, hdf5::type_of<T>(), &unset));
        check(H5Pset_fletcher32(settings));
        shape_ = chunk;
        Shape limit = chunk;
        for (std::size_t axis = 0; axis < std::min<std::size_t>(chunk.size(), 2); ++axis) {
            shape_[axis] = 0;
            limit[axis] = H5S_UNLIMITED;
        }
        const Handle space(H5Screate_simple(rank, shape_.data(), limit.data()));
        dataset_ = Handle(H5Dcreate2(group, name, hdf5::type_of<T>(), space, link_settings(),
                                     settings, H5P_DEFAULT));
    }

    void widen(std::size_t agents) {
        if (agents == shape_[1]) return;
        flush();
        shape_[1] = agents;
    }

    /// A new row, valid until the next call.
    T* add_row() {
        if (pending_.size() >= batch_values) flush();
        const std::size_t start = pending_.size();
        std::size_t length = 1;
        for (std::size_t axis = 1; axis < shape_.size(); ++axis) length *= shape_[axis];
        pending_.resize(start + length, unset);
        ++pending_rows_;
        return pending_.data() + start;
    }

    /// A new row that stays unset, and takes no room in the file.
    void skip_row() {
        if (pending_rows_ > 0) flush();
        ++shape_[0];
    }

    void flush() {
        Shape block = shape_;
        block[0] = std::exchange(pending_rows_, 0);
        shape_[0] += block[0];
        check(H5Dset_extent(dataset_, shape_.data()));
        if (pending_.empty()) return;
        check(H5Dwrite(dataset_, hdf5::type_of<T>(), hdf5::space_of(block),
                       hdf5::select_rows(dataset_, shape_[0] - block[0], block), H5P_DEFAULT,
                       pending_.data()));
        pending_.clear();
    }

    hid_t dataset() const { return dataset_; }
    void abandon() { dataset_.release(); }

private:
    static constexpr T unset = std::numeric_limits<T>::quiet_NaN();

    Handle dataset_;
    Shape shape_;  ///< without the pending rows
    std::vector<T> pending_;
    std::size_t pending_rows_ = 0;
};

/// One species' group. An agent keeps the column that it gets when it first appears.
class SpeciesTracks {
public:
    void create(hid_t file, const SpeciesFrame& species, std::size_t axes) {
        name_ = species.name;
        axes_ = axes;
        file_ = file;
        const Handle group = create_group(file, name_.c_str());
        put_text(group, "color", fmt::format("#{:06x}", species.color));
        put_number(group, "body_length", species.body_length);
        if (species.figure != Glyph::fish)
            put_text(group, "figure", std::string(name_of(species.figure)));

        // Chunks are stored whole, so they divide the first frame evenly. One spans few frames,
        // which bounds the waste if a small species grows large.
        const hsize_t count = species.ids.empty() ? 256 : std::max<hsize_t>(species.ids.size(), 8);
        const hsize_t pieces = (count + 16383) / 16384;
        const hsize_t agents = (count + pieces - 1) / pieces;
        const hsize_t frames = std::clamp<hsize_t>(4096 / agents, 1, 32);
        trajectories_.create(group, "trajectories", {frames, agents, axes});
        headings_.create(group, "headings", {frames, agents, axes});
        value_chunk_ = {frames, agents};
        boldness_.create(group, "boldness", value_chunk_);
        speeds_.create(group, hdf5::speeds_dataset, value_chunk_);
        ids_.create(group, "ids", {std::max<hsize_t>(agents, 256)});
        steps_.create(group, "steps", {256});
        dead_.create(group, "dead", {256});
    }

    void append(const SpeciesFrame& species, std::int64_t step) {
        if (species.name != name_) throw std::logic_error("the species of a recording changed");
        assign_columns(species.ids);
        *steps_.add_row() = step;
        *dead_.add_row() = species.dead;
        put_row(trajectories_, species.positions, axes_);
        put_row(headings_, species.headings, axes_);
        put_row(boldness_, species.boldness, 1);
        put_row(speeds_, species.speeds, 1);
        put_own_values(species.own_values);
        ++frames_;
    }

    void append_cells(const Board& board, Board::Holder species) {
        if (cells_ < 0)
            cells_ = hdf5::create_cells(Handle(H5Gopen2(file_, name_.c_str(), H5P_DEFAULT)), board);
        hdf5::append_cells(cells_, board, species);
    }

    void abandon() {
        for_each_series([](auto& series) { series.abandon(); });
        cells_.release();
    }

    template <class Action>
    void for_each_series(const Action& action) {
        action(trajectories_);
        action(headings_);
        action(boldness_);
        action(speeds_);
        action(ids_);
        action(steps_);
        action(dead_);
        for (auto& [name, series] : own_values_) action(series);
    }

private:
    void assign_columns(const std::vector<std::uint32_t>& ids) {
        const std::size_t known = column_by_id_.size();
        columns_.clear();
        std::size_t at = 0;
        for (const std::uint32_t id : ids) {
            while (at < known && column_by_id_[at].first < id) ++at;
            const bool is_new = at == known || column_by_id_[at].first != id;
            if (is_new) {
                column_by_id_.emplace_back(id, static_cast<std::uint32_t>(column_by_id_.size()));
                *ids_.add_row() = id;
            }
            columns_.push_back(is_new ? column_by_id_.back().second : column_by_id_[at].second);
        }
        std::inplace_merge(column_by_id_.begin(),
                           column_by_id_.begin() + static_cast<std::ptrdiff_t>(known),
                           column_by_id_.end());
    }

    template <class T>
    void put_row(Series<T>& series, const std::vector<T>& values, std::size_t each) {
        series.widen(column_by_id_.size());
        if (values.empty()) {
            series.skip_row();
            return;
        }
        T* const row = series.add_row();
        for (std::size_t agent = 0; agent < columns_.size(); ++agent)
            for (std::size_t i = 0; i < each; ++i)
                row[columns_[agent] * each + i] = values.at(agent * each + i);
    }

    /// An edit may make a value differ, or equal again, at any frame.
    void put_own_values(const std::vector<OwnValues>& all) {
        for (const OwnValues& own : all) {
            if (!own_values_.contains(own.name)) add_own_series(own);
            put_row(own_values_[own.name], own.values, 1);
        }
        for (auto& entry : own_values_) {
            const auto is_it = [&](const OwnValues& own) { return own.name == entry.first; };
            if (std::none_of(all.begin(), all.end(), is_it)) put_row(entry.second, {}, 1);
        }
    }

    void add_own_series(const OwnValues& own) {
        const Handle species(H5Gopen2(file_, name_.c_str(), H5P_DEFAULT));
        const Handle group = own_values_.empty()
                                 ? create_group(species, hdf5::own_values_group)
                                 : Handle(H5Gopen2(species, hdf5::own_values_group, H5P_DEFAULT));
        Series<float>& series = own_values_[own.name];
        series.create(group, own.name.c_str(), value_chunk_);
        put_text(series.dataset(), "unit", own.unit);
        for (std::size_t frame = 0; frame < frames_; ++frame) series.skip_row();
    }

    hid_t file_ = H5I_INVALID_HID;
    std::string name_;
    std::size_t axes_ = 0;
    std::size_t frames_ = 0;
    Shape value_chunk_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> column_by_id_;  ///< sorted
    std::vector<std::uint32_t> columns_;  ///< of the present frame's agents
    Series<double> trajectories_;
    Series<float> headings_;
    Series<float> boldness_;
    Series<float> speeds_;
    std::map<std::string, Series<float>> own_values_;
    Series<std::uint32_t> ids_;
    Series<std::int64_t> steps_;
    Series<std::uint64_t> dead_;
    Handle cells_;  ///< only on a board
};

}  // namespace

class TracksWriter::File {
public:
    explicit File(std::filesystem::path path) : path_(std::move(path)) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    ~File() {
        if (complete_) return;
        // Closing writes, and HDF5 1.10 frees a handle twice if that fails. So a file that cannot
        // be flushed stays open, emptied to give its room back.
        hdf5::prepare();
        if (file_ >= 0 && (failed_ || !try_to_flush())) {
            for (SpeciesTracks& tracks : species_) tracks.abandon();
            file_.release();
        }
        species_.clear();
        file_ = {};
        std::error_code ignored;
        if (!created_ || !std::filesystem::is_regular_file(path_, ignored)) return;
        std::filesystem::resize_file(path_, 0, ignored);
        std::filesystem::remove(path_, ignored);
    }

    void create(const Frame& frame) {
        guarded([&] {
            const Handle access = hdf5::file_access();
            // A later superblock says that the file is open, and nothing reads it after a kill.
            check(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V110));
            write_structure_only_when_flushed(access);
            // What is already at the path becomes ours to remove only once it is emptied.
            created_ = !std::filesystem::exists(path_);
            file_ = Handle(H5Fcreate(path_.c_str(), H5F_ACC_TRUNC,
                                     creation_settings(H5P_FILE_CREATE), access));
            created_ = true;
            // From this format on, all of a file's structure has checksums.
            check(H5Fset_libver_bounds(file_, H5F_LIBVER_V110, H5F_LIBVER_V110));
            const Scenery& world = frame.scenery;
            const auto axes = static_cast<std::size_t>(world.dimensions);
            put_number(file_, "format", hdf5::tracks_format);
            put_text(file_, "title", frame.title);
            put_attribute(file_, "size", hdf5::type_of<double>(), {axes}, world.size.data());
            put_text(file_, "edges", world.wraps ? "wrap" : "walls");
            put_text(file_, "shape", world.round ? "round" : "box");
            put_number(file_, "meters_per_unit", frame.meters_per_unit);
            put_number(file_, "seconds_per_step", frame.seconds_per_step);
            for (const SpeciesFrame& species : frame.species)
                species_.emplace_back().create(file_, species, axes);
        });
    }

    void append(const Frame& frame) {
        if (frame.species.size() != species_.size() || frame.step <= last_step_)
            throw std::logic_error("a frame does not follow the recording's last");
        last_step_ = frame.step;
        guarded([&] {
            for (std::size_t i = 0; i < species_.size(); ++i) {
                species_[i].append(frame.species[i], frame.step);
                if (frame.board) species_[i].append_cells(*frame.board, i);
            }
        });
    }

    void flush() {
        guarded([&] { write_pending(); });
    }

    void close() {
        if (complete_) return;
        guarded([&] {
            write_pending();
            species_.clear();
            check(H5Fclose(file_.release()));
        });
        complete_ = true;
    }

private:
    void write_pending() {
        for (SpeciesTracks& tracks : species_)
            tracks.for_each_series([](auto& series) { series.flush(); });
        check(H5Fflush(file_, H5F_SCOPE_LOCAL));
    }

    bool try_to_flush() {
        try {
            write_pending();
        } catch (const std::exception&) {
            return false;
        }
        return true;
    }

    template <class Action>
    void guarded(const Action& action) {
        if (failed_ || complete_) throw std::logic_error("the recording has ended");
        hdf5::prepare();
        try {
            action();
        } catch (const hdf5::Failure& failure) {
            failed_ = true;
            fail_to_write(path_, failure.error_number == 0 ? EIO : failure.error_number);
        }
    }

    std::filesystem::path path_;
    Handle file_;
    std::vector<SpeciesTracks> species_;
    std::optional<std::int64_t> last_step_;
    bool created_ = false;
    bool failed_ = false;
    bool complete_ = false;
};

TracksWriter::TracksWriter(const std::filesystem::path& path, const Frame& first)
    : file_(std::make_unique<File>(path)) {
    file_->create(first);
    append(first);
}

TracksWriter::TracksWriter(const std::filesystem::path& path, const TracksReader& earlier,
                           std::int64_t last_step)
    : file_(std::make_unique<File>(path)) {
    if (std::error_code absent; std::filesystem::equivalent(path, earlier.name(), absent))
        throw std::logic_error("tracks cannot replace the file that they are read from");
    file_->create(earlier.frame(0));
    for (std::size_t i = 0; i < earlier.frame_count() && earlier.step(i) <= last_step; ++i)
        append(earlier.frame(i));
}

TracksWriter::TracksWriter(TracksWriter&&) noexcept = default;
TracksWriter& TracksWriter::operator=(TracksWriter&&) noexcept = default;
TracksWriter::~TracksWriter() = default;

void TracksWriter::append(const Frame& frame) {
    file_->append(frame);
}

void TracksWriter::flush() {
    file_->flush();
}

void TracksWriter::close() {
    file_->close();
}

}  // namespace throng
