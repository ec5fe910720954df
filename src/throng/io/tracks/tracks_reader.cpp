#include "throng/io/tracks/tracks_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <system_error>

#include "throng/core/error.h"
#include "throng/io/tracks/stored_species.h"
#include "throng/io/tracks/tracks_cells.h"

namespace throng {
namespace {

using hdf5::check;
using hdf5::get_positive;
using hdf5::get_text;
using hdf5::Handle;
using hdf5::require;
using hdf5::StoredSpecies;

}  // namespace

class TracksReader::File {
public:
    explicit File(const std::filesystem::path& path) : name_(path.string()) {
        std::error_code error;
        const std::uintmax_t bytes = std::filesystem::file_size(path, error);
        if (error) throw InputError(fmt::format("cannot read {}: {}", name_, error.message()));
        guarded([&] {
            file_ = hdf5::open_file(path);
            read_world();
            read_species(bytes);
        });
    }

    const std::vector<std::int64_t>& steps() const { return steps_; }

    std::vector<std::uint32_t> ids(std::size_t species) const {
        std::vector<std::uint32_t> all;
        guarded([&] { all = species_.at(species).ids(); });
        return all;
    }

    Frame frame(std::size_t index) const {
        Frame frame = blank_;
        frame.step = steps_.at(index);
        guarded([&] {
            for (const StoredSpecies& tracks : species_)
                frame.species.push_back(tracks.frame(index));
            frame.board = hdf5::read_board(file_, frame, index);
        });
        return frame;
    }

    const std::string& name() const { return name_; }

private:
    template <class Action>
    void guarded(const Action& action) const {
        hdf5::prepare();
        try {
            action();
        } catch (const hdf5::Failure& failure) {
            if (failure.error_number == EACCES)
                throw InputError(fmt::format("cannot read {}: permission denied", name_));
            throw InputError(fmt::format(
                "{}: the file is damaged, or is not a tracks.h5 from 'throng run --record'",
                name_));
        }
    }

    void read_world() {
        const std::int64_t format = hdf5::get_numbers<std::int64_t>(file_, "format")[0];
        if (format > hdf5::tracks_format)
            throw InputError(
                fmt::format("{}: the file has format {}, and this throng reads up to format {}; "
                            "use a newer throng",
                            name_, format, hdf5::tracks_format));
        const std::vector<double> size = get_positive(file_, "size");
        require(format >= 1 && size.size() >= 2);
        Scenery& world = blank_.scenery;
        world.dimensions = static_cast<int>(size.size());
        std::copy(size.begin(), size.end(), world.size.begin());
        world.wraps = get_text(file_, "edges") == "wrap";
        world.round = get_text(file_, "shape") == "round";
        blank_.title = get_text(file_, "title");
        blank_.meters_per_unit = get_positive(file_, "meters_per_unit")[0];
        blank_.seconds_per_step = get_positive(file_, "seconds_per_step")[0];
    }

    void read_species(std::uintmax_t file_bytes) {
        H5G_info_t root{};
        check(H5Gget_info(file_, &root));
        for (hsize_t index = 0; index < root.nlinks; ++index) {
            const std::string name = hdf5::member_name(file_, index);
            const Handle group(H5Gopen2(file_, name.c_str(), H5P_DEFAULT));
            const auto steps = hdf5::read_list<std::int64_t>(group, "steps", file_bytes);
            if (index == 0) steps_ = steps;
            require(steps == steps_);
            species_.emplace_back(group, name, steps.size(), blank_.scenery.dimensions, file_bytes);
        }
        require(std::adjacent_find(steps_.begin(), steps_.end(), std::greater_equal<>()) ==
                steps_.end());
        if (steps_.empty()) throw InputError(fmt::format("{}: the file holds no frames", name_));
    }

    std::string name_;
    Handle file_;
    Frame blank_;
    std::vector<std::int64_t> steps_;
    std::vector<StoredSpecies> species_;
};

TracksReader::TracksReader(const std::filesystem::path& path)
    : file_(std::make_unique<File>(path)) {}
TracksReader::TracksReader(TracksReader&&) noexcept = default;
TracksReader& TracksReader::operator=(TracksReader&&) noexcept = default;
TracksReader::~TracksReader() = default;

const std::string& TracksReader::name() const {
    return file_->name();
}

std::size_t TracksReader::frame_count() const {
    return file_->steps().size();
}

std::int64_t TracksReader::step(std::size_t index) const {
    return file_->steps().at(index);
}

std::vector<std::uint32_t> TracksReader::ids(std::size_t species) const {
    return file_->ids(species);
}

Frame TracksReader::frame(std::size_t index) const {
    return file_->frame(index);
}

}  // namespace throng
