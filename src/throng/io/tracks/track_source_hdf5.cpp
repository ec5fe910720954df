#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/io/tracks/foreign_hdf5.h"
#include "throng/io/tracks/track_files.h"
#include "throng/io/tracks/tracks_reader.h"
#include "throng/tracks/table/header_rows.h"
#include "throng/tracks/track_array.h"

namespace throng {
namespace {

namespace fs = std::filesystem;
using hdf5::check;
using hdf5::guarded;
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

TrackArray array_in(hid_t file, const std::string& name) {
    const auto dataset = hdf5::open_numbers(file, "trajectories", name);
    const hdf5::Shape shape = hdf5::shape_of(*dataset);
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

[[noreturn]] void refuse_other_hdf5(hid_t file, const std::string& name) {
    if (hdf5::holds(file, "pred_points"))
        throw InputError(name + ": this is a project of SLEAP; export its analysis HDF5 or CSV");
    if (check(H5Aexists(file, "PYTABLES_FORMAT_VERSION")) > 0)
        throw InputError(name +
                         ": pandas wrote this file, as it does for DeepLabCut, and keeps the "
                         "columns' names in a pickle; give the CSV file, or in Python "
                         "throng.measure(pandas.read_hdf(FILE))");
    throw InputError(name +
                     ": this HDF5 file has no dataset 'trajectories'; expected one of frames × "
                     "individuals × axes, as idtracker.ai writes, SLEAP's analysis file, or a "
                     "run's tracks.h5");
}

}  // namespace

std::unique_ptr<TrackSource> hdf5_tracks(const fs::path& path, const TrackOptions& options) {
    const std::string name = path.string();
    return guarded(name, [&]() -> std::unique_ptr<TrackSource> {
        const Handle file = hdf5::open_file(path);
        if (hdf5::holds(file, "trajectories")) {
            TrackInfo info{name, "HDF5", {{"positions", "trajectories"}}};
            const auto fps = hdf5::number_attribute(file, "frames_per_second");
            const auto length_unit = hdf5::number_attribute(file, "length_unit");
            if (fps || length_unit) take_idtracker_attributes(fps, length_unit, info);
            return array_tracks(array_in(file, name), std::move(info), options);
        }
        if (hdf5::holds(file, "tracks") && hdf5::holds(file, "node_names"))
            return sleap_tracks(file, name, options);
        if (check(H5Aexists(file, "meters_per_unit")) == 0) refuse_other_hdf5(file, name);
        auto run = std::make_unique<RunTracks>(path, options);
        run->calibrate(options);
        return run;
    });
}

}  // namespace throng
