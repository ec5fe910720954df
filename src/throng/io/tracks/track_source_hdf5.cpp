#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/io/tracks/track_files.h"
#include "throng/io/tracks/tracks_hdf5.h"
#include "throng/io/tracks/tracks_reader.h"
#include "throng/tracks/track_array.h"

namespace throng {
namespace {

namespace fs = std::filesystem;
using hdf5::check;
using hdf5::Handle;

/// One species of a run.
class RunTracks : public TrackSource {
public:
    RunTracks(const fs::path& path, const TrackOptions& options) : reader_(path) {
        TrackInfo& known = details();
        known = {path.string(), "run"};
        if (!options.columns.empty())
            throw InputError(fmt::format("{}: a run has no columns; leave out {}columns",
                                         known.name, options.prefix));
        const Frame first = reader_.frame(0);
        if (first.board)
            throw InputError(known.name + ": this run is of a board of cells, which has no tracks");
        std::vector<std::pair<std::string, std::uint64_t>> counts;
        counts.reserve(first.species.size());
        for (const SpeciesFrame& species : first.species)
            counts.emplace_back(species.name, reader_.ids(counts.size()).size());
        species_ = choose_species(counts, options, known);
        ids_ = reader_.ids(species_);
        known.individuals = static_cast<std::uint32_t>(ids_.size());
        if (!ids_.empty() && ids_.back() != ids_.size() - 1)
            for (const std::uint32_t id : ids_) known.labels.push_back(std::to_string(id));

        const std::size_t frames = reader_.frame_count();
        known.frames = static_cast<std::int64_t>(frames);
        known.first_frame = reader_.step(0);
        known.last_frame = reader_.step(frames - 1);
        if (known.first_frame < 0 || known.last_frame > std::int64_t{1} << 55U)
            throw InputError(known.name + ": the file is damaged: its steps are out of range");
        // The last frame may come sooner, and a resumed run may be recorded at another interval.
        for (std::size_t index = 1; index < frames; ++index)
            known.frame_step =
                std::max(known.frame_step, reader_.step(index) - reader_.step(index - 1));
        known.dimensions = first.scenery.dimensions;
        known.has_headings = known.is_run = true;
        // The line between two frames is a chord, and shorter than the path.
        known.has_own_speeds = known.frame_step > 1;
        const SpeciesFrame& agents = first.species[species_];
        if (known.has_own_speeds && agents.speeds.size() != agents.ids.size()) {
            known.notes.push_back(known.name +
                                  ": speeds are left out, since the file holds neither them nor "
                                  "every step; record the run again");
        }
        known.world = first.scenery;
        known.unit = "world units";
        // A scenario that leaves these at 1 has most likely not thought of meters or seconds.
        if (first.meters_per_unit != 1) known.meters_per_unit = first.meters_per_unit;
        if (first.seconds_per_step != 1) {
            known.fps = 1 / first.seconds_per_step;
            known.fps_source = "world.seconds_per_step";
        }
    }

    void rewind() override { next_ = 0; }

protected:
    bool read(TrackFrame& frame) override {
        if (next_ == reader_.frame_count()) return false;
        frame.number = reader_.step(next_);
        const SpeciesFrame agents = std::move(reader_.frame(next_++).species[species_]);
        const auto axes = static_cast<std::size_t>(info().dimensions);
        auto id = ids_.begin();
        for (std::size_t agent = 0; agent < agents.ids.size(); ++agent) {
            Point position{};
            Point heading{};
            std::copy_n(&agents.positions[agent * axes], axes, position.begin());
            std::copy_n(&agents.headings[agent * axes], axes, heading.begin());
            id = std::lower_bound(id, ids_.end(), agents.ids[agent]) + 1;
            if (!is_position(position)) continue;
            frame.individuals.push_back(static_cast<std::uint32_t>(id - 1 - ids_.begin()));
            frame.positions.push_back(position);
            frame.headings.push_back(heading);
            // At the start nobody has moved.
            if (info().has_own_speeds && !agents.speeds.empty() && frame.number > 0)
                frame.speeds.push_back(agents.speeds[agent]);
        }
        return true;
    }

private:
    TracksReader reader_;
    std::size_t species_ = 0;
    std::vector<std::uint32_t> ids_;
    std::size_t next_ = 0;
};

template <class Action>
auto guarded(const std::string& name, const Action& action) {
    hdf5::prepare();
    try {
        return action();
    } catch (const hdf5::Failure&) {
        throw InputError(name +
                         ": this HDF5 file is damaged, or is packed by a filter that is not "
                         "installed; save it again, plain or with gzip");
    }
}

std::optional<double> number_attribute(hid_t owner, const char* name) {
    if (check(H5Aexists(owner, name)) == 0) return std::nullopt;
    const Handle attribute(H5Aopen(owner, name, H5P_DEFAULT));
    double value = 0;
    if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1 ||
        H5Aread(attribute, H5T_NATIVE_DOUBLE, &value) < 0)
        return std::nullopt;
    return value;
}

/// Whether the file itself holds the dataset `name`, and no link to elsewhere.
bool holds(hid_t file, const char* name) {
    H5L_info_t link{};
    return check(H5Lexists(file, name, H5P_DEFAULT)) > 0 &&
           check(H5Lget_info(file, name, &link, H5P_DEFAULT)) >= 0 && link.type == H5L_TYPE_HARD &&
           H5Iget_type(Handle(H5Oopen(file, name, H5P_DEFAULT))) == H5I_DATASET;
}

/// What was never written reads as the fill value, which is 0 unless the file makes it a gap.
bool is_written(hid_t dataset, hid_t settings, std::size_t value_bytes) {
    const hdf5::Shape shape = hdf5::shape_of(dataset);
    const hdf5::Shape chunk = hdf5::chunk_of(dataset);
    auto bytes = static_cast<double>(value_bytes);
    for (const hsize_t side : shape) bytes *= static_cast<double>(side);
    if (bytes > hdf5::stored_bytes(dataset) * (chunk.empty() ? 1 : hdf5::max_packing)) return false;

    double fill = 0;
    const bool has_fill = H5Pget_fill_value(settings, H5T_NATIVE_DOUBLE, &fill) >= 0;
    if (chunk.empty() || (has_fill && !is_position({fill}))) return true;
    double chunks = 1;
    for (std::size_t axis = 0; axis < std::min(shape.size(), chunk.size()); ++axis)
        chunks *= std::ceil(static_cast<double>(shape[axis]) / static_cast<double>(chunk[axis]));
    hsize_t written = 0;
    check(H5Dget_num_chunks(dataset, Handle(H5Dget_space(dataset)), &written));
    return static_cast<double>(written) >= chunks;
}

TrackArray array_in(hid_t file, const std::string& name) {
    const auto dataset = std::make_shared<Handle>(hdf5::open_dataset(file, "trajectories"));
    const hdf5::Shape shape = hdf5::shape_of(*dataset);
    const Handle type(H5Dget_type(*dataset));
    const Handle settings(H5Dget_create_plist(*dataset));
    if (H5Tget_class(type) != H5T_FLOAT && H5Tget_class(type) != H5T_INTEGER)
        throw InputError(name + ": the dataset 'trajectories' does not hold numbers");
    if (H5Pget_external_count(settings) != 0 || H5Pget_layout(settings) == H5D_VIRTUAL)
        throw InputError(name +
                         ": the dataset 'trajectories' lies in other files; expected one "
                         "that holds its own values");

    if (!is_written(*dataset, settings, H5Tget_size(type)))
        throw InputError(name +
                         ": the dataset 'trajectories' has more places than the file has "
                         "values for; it was not written to its end");

    TrackArray array{{shape.begin(), shape.end()}};
    if (const hdf5::Shape chunk = hdf5::chunk_of(*dataset); !chunk.empty()) array.grain = chunk[0];
    array.read = [dataset, shape, name](std::uint64_t first, std::size_t frames, double* into) {
        guarded(name, [&] {
            const hdf5::Shape block{frames, shape[1], shape[2]};
            check(H5Dread(*dataset, H5T_NATIVE_DOUBLE, hdf5::space_of(block),
                          hdf5::select_rows(*dataset, first, block), H5P_DEFAULT, into));
        });
    };
    return array;
}

}  // namespace

std::unique_ptr<TrackSource> hdf5_tracks(const fs::path& path, const TrackOptions& options) {
    const std::string name = path.string();
    return guarded(name, [&]() -> std::unique_ptr<TrackSource> {
        const Handle file = hdf5::open_file(path);
        if (holds(file, "trajectories")) {
            TrackInfo info{name, "HDF5", {{"positions", "trajectories"}}};
            info.fps = number_attribute(file, "frames_per_second");
            if (info.fps) info.fps_source = "the attribute 'frames_per_second'";
            return array_tracks(array_in(file, name), std::move(info), options);
        }
        if (check(H5Aexists(file, "meters_per_unit")) == 0)
            throw InputError(name +
                             ": this HDF5 file has no dataset 'trajectories'; expected one of "
                             "frames × individuals × axes, as idtracker.ai writes, or a run's "
                             "tracks.h5");
        auto run = std::make_unique<RunTracks>(path, options);
        run->calibrate(options);
        return run;
    });
}

}  // namespace throng
