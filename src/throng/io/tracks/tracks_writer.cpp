#include "throng/io/tracks/tracks_writer.h"

#include <algorithm>
#include <cerrno>
#include <optional>
#include <stdexcept>
#include <system_error>

#include "throng/core/text.h"
#include "throng/io/files.h"
#include "throng/io/tracks/recorded_species.h"

namespace throng {
namespace {

using hdf5::check;
using hdf5::Handle;
using hdf5::put_number;
using hdf5::put_text;
using hdf5::RecordedSpecies;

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
            for (RecordedSpecies& tracks : species_) tracks.abandon();
            file_.release();
        }
        species_.clear();
        file_ = {};
        std::error_code ignored;
        if (!created_ || !std::filesystem::is_regular_file(path_, ignored)) return;
        std::filesystem::resize_file(path_, 0, ignored);
        std::filesystem::remove(path_, ignored);
    }

    void create(const Frame& frame, const std::vector<std::string>& in_rows) {
        guarded([&] {
            const Handle access = hdf5::file_access();
            // A later superblock says that the file is open, and nothing reads it after a kill.
            check(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V110));
            write_structure_only_when_flushed(access);
            // What is already at the path becomes ours to remove only once it is emptied.
            created_ = !std::filesystem::exists(path_);
            file_ = Handle(H5Fcreate(path_.c_str(), H5F_ACC_TRUNC,
                                     hdf5::creation_settings(H5P_FILE_CREATE), access));
            created_ = true;
            // From this format on, all of a file's structure has checksums.
            check(H5Fset_libver_bounds(file_, H5F_LIBVER_V110, H5F_LIBVER_V110));
            const Scenery& world = frame.scenery;
            const auto axes = static_cast<std::size_t>(world.dimensions);
            put_number(file_, "format",
                       in_rows.empty() ? hdf5::format_without_rows : hdf5::tracks_format);
            put_text(file_, "title", frame.title);
            hdf5::put_attribute(file_, "size", hdf5::type_of<double>(), {axes}, world.size.data());
            put_text(file_, "edges", world.wraps ? "wrap" : "walls");
            put_text(file_, "shape", world.round ? "round" : "box");
            put_number(file_, "meters_per_unit", frame.meters_per_unit);
            put_number(file_, "seconds_per_step", frame.seconds_per_step);
            for (const SpeciesFrame& species : frame.species)
                species_.emplace_back().create(file_, species, axes,
                                               has_word(in_rows, species.name));
        });
    }

    void append(const Frame& frame) {
        if (frame.species.size() != species_.size() || frame.step <= last_step_)
            throw std::logic_error("a frame does not follow the recording's last");
        last_step_ = frame.step;
        guarded([&] {
            for (std::size_t i = 0; i < species_.size(); ++i)
                if (species_[i].outgrows_columns(frame.species[i])) change_to_rows(species_[i]);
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
    /// The columns go only once the rows are on the disk, and their room is used again only once
    /// nothing there points to it. So a kill leaves a whole file.
    void change_to_rows(RecordedSpecies& species) {
        species.flush();
        species.copy_into_rows();
        check(H5Adelete(file_, "format"));
        put_number(file_, "format", hdf5::tracks_format);
        write_pending();
        species.drop_columns();
        write_pending();
    }

    void write_pending() {
        for (RecordedSpecies& tracks : species_) tracks.flush();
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
    std::vector<RecordedSpecies> species_;
    std::optional<std::int64_t> last_step_;
    bool created_ = false;
    bool failed_ = false;
    bool complete_ = false;
};

TracksWriter::TracksWriter(const std::filesystem::path& path, const Frame& first,
                           const std::vector<std::string>& in_rows)
    : file_(std::make_unique<File>(path)) {
    file_->create(first, in_rows);
    append(first);
}

TracksWriter::TracksWriter(const std::filesystem::path& path, const TracksReader& earlier,
                           std::int64_t last_step, const std::vector<std::string>& in_rows)
    : file_(std::make_unique<File>(path)) {
    if (std::error_code absent; std::filesystem::equivalent(path, earlier.name(), absent))
        throw std::logic_error("tracks cannot replace the file that they are read from");
    file_->create(earlier.frame(0), in_rows);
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
