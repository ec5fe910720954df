#include "throng/io/tracks/tracks_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <numeric>
#include <system_error>

#include "throng/core/error.h"
#include "throng/io/tracks/tracks_cells.h"
#include "throng/io/tracks/tracks_hdf5.h"

namespace throng {
namespace {

using hdf5::check;
using hdf5::Handle;
using hdf5::Shape;

void require(bool sound) {
    if (!sound) throw hdf5::Failure(0);
}

template <class T>
std::vector<T> get_numbers(hid_t owner, const char* name) {
    const Handle attribute(H5Aopen(owner, name, H5P_DEFAULT));
    const auto count = check(H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))));
    require(count >= 1 && count <= 3);
    std::vector<T> values(count);
    check(H5Aread(attribute, hdf5::type_of<T>(), values.data()));
    return values;
}

std::vector<double> get_positive(hid_t owner, const char* name) {
    std::vector<double> values = get_numbers<double>(owner, name);
    for (const double value : values) require(std::isfinite(value) && value > 0);
    return values;
}

std::string get_text(hid_t owner, const char* name) {
    const Handle attribute(H5Aopen(owner, name, H5P_DEFAULT));
    const Handle type(H5Aget_type(attribute));
    require(H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0 &&
            H5Tget_size(type) == H5Aget_storage_size(attribute));
    std::string text(H5Tget_size(type), '\0');
    check(H5Aread(attribute, type, text.data()));
    return text.substr(0, text.find('\0'));
}

Handle open_dataset(hid_t group, const char* name, const Shape& shape) {
    Handle dataset = hdf5::open_dataset(group, name);
    require(hdf5::shape_of(dataset) == shape);
    return dataset;
}

template <class T>
std::vector<T> read_block(hid_t dataset, hsize_t first, const Shape& shape) {
    std::vector<T> values(
        std::accumulate(shape.begin(), shape.end(), hsize_t{1}, std::multiplies<>()));
    if (!values.empty())
        check(H5Dread(dataset, hdf5::type_of<T>(), hdf5::space_of(shape),
                      hdf5::select_rows(dataset, first, shape), H5P_DEFAULT, values.data()));
    return values;
}

/// A whole dataset of one axis, which may not claim more values than the file has bytes.
template <class T>
std::vector<T> read_list(hid_t group, const char* name, std::uintmax_t file_bytes) {
    const Handle dataset = hdf5::open_dataset(group, name);
    const Shape shape = hdf5::shape_of(dataset);
    require(shape.size() == 1 && shape[0] <= file_bytes);
    return read_block<T>(dataset, 0, shape);
}

std::string member_name(hid_t file, hsize_t index) {
    const auto get = [&](char* into, std::size_t size) {
        return check(H5Lget_name_by_idx(file, ".", H5_INDEX_NAME, H5_ITER_INC, index, into, size,
                                        H5P_DEFAULT));
    };
    std::string name(get(nullptr, 0), '\0');
    get(name.data(), name.size() + 1);
    return name;
}

class StoredSpecies {
public:
    StoredSpecies(hid_t group, std::string name, hsize_t frames, hsize_t axes,
                  std::uintmax_t file_bytes)
        : axes_(axes),
          ids_(read_list<std::uint32_t>(group, "ids", file_bytes)),
          dead_(read_list<std::uint64_t>(group, "dead", file_bytes)),
          columns_(ids_.size()),
          trajectories_(open_dataset(group, "trajectories", {frames, ids_.size(), axes})),
          headings_(open_dataset(group, "headings", {frames, ids_.size(), axes})),
          boldness_(open_dataset(group, "boldness", {frames, ids_.size()})) {
        require(dead_.size() == frames);
        blank_.name = std::move(name);
        blank_.body_length = get_positive(group, "body_length")[0];
        if (check(H5Aexists(group, "figure")) > 0)
            blank_.figure = glyph_named(get_text(group, "figure"));
        const std::string color = get_text(group, "color");
        require(color.size() == 7 &&
                std::from_chars(&color[1], &color[7], blank_.color, 16).ptr == &color[7]);
        if (check(H5Lexists(group, hdf5::own_values_group, H5P_DEFAULT)) > 0)
            open_own_values(Handle(H5Gopen2(group, hdf5::own_values_group, H5P_DEFAULT)), frames);
        if (check(H5Lexists(group, hdf5::speeds_dataset, H5P_DEFAULT)) > 0)
            speeds_ = open_dataset(group, hdf5::speeds_dataset, {frames, ids_.size()});
        std::iota(columns_.begin(), columns_.end(), 0);
        std::sort(columns_.begin(), columns_.end(),
                  [&](std::size_t a, std::size_t b) { return ids_[a] < ids_[b]; });
    }

    std::vector<std::uint32_t> ids() const {
        std::vector<std::uint32_t> rising = ids_;
        std::sort(rising.begin(), rising.end());
        return rising;
    }

    SpeciesFrame frame(std::size_t index) const {
        SpeciesFrame species = blank_;
        species.dead = dead_.at(index);
        const auto positions = read_block<double>(trajectories_, index, {1, ids_.size(), axes_});
        const auto headings = read_block<float>(headings_, index, {1, ids_.size(), axes_});
        const auto boldness = read_block<float>(boldness_, index, {1, ids_.size()});
        std::vector<std::size_t> living;
        for (const std::size_t column : columns_) {
            if (std::isnan(positions[column * axes_])) continue;
            living.push_back(column);
            species.ids.push_back(ids_[column]);
            for (std::size_t at = column * axes_; at < (column + 1) * axes_; ++at) {
                require(std::isfinite(positions[at]) && std::isfinite(headings[at]));
                species.positions.push_back(positions[at]);
                species.headings.push_back(headings[at]);
            }
            if (!std::isnan(boldness[column])) species.boldness.push_back(boldness[column]);
        }
        require(species.boldness.empty() || species.boldness.size() == species.ids.size());
        if (speeds_ >= 0) species.speeds = read_living(speeds_, index, living);
        read_own_values(index, living, species.own_values);
        return species;
    }

private:
    void open_own_values(hid_t group, hsize_t frames) {
        H5G_info_t info{};
        check(H5Gget_info(group, &info));
        for (hsize_t index = 0; index < info.nlinks; ++index) {
            const std::string name = member_name(group, index);
            own_values_.push_back(open_dataset(group, name.c_str(), {frames, ids_.size()}));
            blank_.own_values.push_back({name, get_text(own_values_.back(), "unit")});
        }
    }

    /// A value for each of `living`, or none at all.
    std::vector<float> read_living(hid_t dataset, std::size_t frame,
                                   const std::vector<std::size_t>& living) const {
        const auto row = read_block<float>(dataset, frame, {1, ids_.size()});
        std::vector<float> values;
        for (const std::size_t column : living)
            if (std::isfinite(row[column])) values.push_back(row[column]);
        require(values.empty() || values.size() == living.size());
        return values;
    }

    /// Fills in `all`, and drops those that do not differ at this frame.
    void read_own_values(std::size_t frame, const std::vector<std::size_t>& living,
                         std::vector<OwnValues>& all) const {
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i].values = read_living(own_values_[i], frame, living);
        std::erase_if(all,
                      [&](const OwnValues& own) { return own.values.size() != living.size(); });
    }

    std::size_t axes_;
    SpeciesFrame blank_;
    std::vector<std::uint32_t> ids_;
    std::vector<std::uint64_t> dead_;
    std::vector<std::size_t> columns_;  ///< by rising id
    Handle trajectories_;
    Handle headings_;
    Handle boldness_;
    Handle speeds_;
    std::vector<Handle> own_values_;  ///< as in blank_
};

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
    const StoredSpecies& species(std::size_t index) const { return species_.at(index); }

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
        const std::int64_t format = get_numbers<std::int64_t>(file_, "format")[0];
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
            const std::string name = member_name(file_, index);
            const Handle group(H5Gopen2(file_, name.c_str(), H5P_DEFAULT));
            const auto steps = read_list<std::int64_t>(group, "steps", file_bytes);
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
    return file_->species(species).ids();
}

Frame TracksReader::frame(std::size_t index) const {
    return file_->frame(index);
}

}  // namespace throng
