#include "throng/io/tracks/stored_species.h"

#include <algorithm>
#include <charconv>
#include <iterator>

namespace throng::hdf5 {

StoredSpecies::StoredSpecies(hid_t group, std::string name, hsize_t frames, hsize_t axes,
                             std::uintmax_t file_bytes)
    : axes_(axes), dead_(read_list<std::uint64_t>(group, "dead", file_bytes)) {
    require(dead_.size() == frames);
    blank_.name = std::move(name);
    blank_.body_length = get_positive(group, "body_length")[0];
    if (check(H5Aexists(group, "figure")) > 0)
        blank_.figure = glyph_named(get_text(group, "figure"));
    const std::string color = get_text(group, "color");
    require(color.size() == 7 &&
            std::from_chars(&color[1], &color[7], blank_.color, 16).ptr == &color[7]);
    if (check(H5Lexists(group, rows_group, H5P_DEFAULT)) > 0) {
        open_rows(Handle(H5Gopen2(group, rows_group, H5P_DEFAULT)), frames, file_bytes);
    } else {
        open_columns(group, frames, file_bytes);
    }
}

void StoredSpecies::open_rows(hid_t rows, hsize_t frames, std::uintmax_t file_bytes) {
    first_rows_ = {0};
    for (const std::uint32_t count : read_list<std::uint32_t>(rows, "counts", file_bytes)) {
        first_rows_.push_back(first_rows_.back() + count);
        require(first_rows_.back() <= file_bytes);
    }
    require(first_rows_.size() == frames + 1);
    row_ids_ = open_shaped(rows, "ids", {first_rows_.back()});
    open_values(rows, {first_rows_.back()});
}

void StoredSpecies::open_columns(hid_t group, hsize_t frames, std::uintmax_t file_bytes) {
    column_ids_ = read_list<std::uint32_t>(group, "ids", file_bytes);
    columns_.resize(column_ids_.size());
    std::iota(columns_.begin(), columns_.end(), 0);
    std::sort(columns_.begin(), columns_.end(),
              [&](std::size_t a, std::size_t b) { return column_ids_[a] < column_ids_[b]; });
    open_values(group, {frames, column_ids_.size()});
}

void StoredSpecies::open_values(hid_t group, const Shape& shape) {
    Shape of_vectors = shape;
    of_vectors.push_back(axes_);
    trajectories_ = open_shaped(group, "trajectories", of_vectors);
    headings_ = open_shaped(group, "headings", of_vectors);
    boldness_ = open_shaped(group, "boldness", shape);
    if (check(H5Lexists(group, speeds_dataset, H5P_DEFAULT)) > 0)
        speeds_ = open_shaped(group, speeds_dataset, shape);
    if (check(H5Lexists(group, own_values_group, H5P_DEFAULT)) == 0) return;
    const Handle values(H5Gopen2(group, own_values_group, H5P_DEFAULT));
    H5G_info_t info{};
    check(H5Gget_info(values, &info));
    for (hsize_t index = 0; index < info.nlinks; ++index) {
        const std::string name = member_name(values, index);
        own_values_.push_back(open_shaped(values, name.c_str(), shape));
        blank_.own_values.push_back({name, get_text(own_values_.back(), "unit")});
    }
}

template <class T>
std::vector<T> StoredSpecies::read_frame(hid_t dataset, std::size_t frame, hsize_t axes) const {
    Shape shape = is_in_rows() ? Shape{first_rows_.at(frame + 1) - first_rows_[frame]}
                               : Shape{1, column_ids_.size()};
    if (axes > 0) shape.push_back(axes);
    return read_block<T>(dataset, is_in_rows() ? first_rows_[frame] : frame, shape);
}

std::vector<std::uint32_t> StoredSpecies::row_ids(std::size_t frame) const {
    std::vector<std::uint32_t> ids = read_frame<std::uint32_t>(row_ids_, frame);
    require(std::adjacent_find(ids.begin(), ids.end(), std::greater_equal<>()) == ids.end());
    return ids;
}

std::vector<std::uint32_t> StoredSpecies::ids() const {
    std::vector<std::uint32_t> all = column_ids_;
    std::vector<std::uint32_t> before;
    for (std::size_t frame = 0; is_in_rows() && frame < dead_.size(); ++frame) {
        std::vector<std::uint32_t> now = row_ids(frame);
        std::set_difference(now.begin(), now.end(), before.begin(), before.end(),
                            std::back_inserter(all));
        before = std::move(now);
    }
    std::sort(all.begin(), all.end());
    if (is_in_rows()) all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

SpeciesFrame StoredSpecies::frame(std::size_t index) const {
    SpeciesFrame species = blank_;
    species.dead = dead_.at(index);
    const auto positions = read_frame<double>(trajectories_, index, axes_);
    const auto headings = read_frame<float>(headings_, index, axes_);
    std::vector<std::size_t> living;  // their places in what is read
    if (is_in_rows()) {
        species.ids = row_ids(index);
        living.resize(species.ids.size());
        std::iota(living.begin(), living.end(), 0);
    }
    for (const std::size_t column : columns_) {
        if (std::isnan(positions[column * axes_])) continue;
        living.push_back(column);
        species.ids.push_back(column_ids_[column]);
    }
    for (const std::size_t place : living) {
        for (std::size_t at = place * axes_; at < (place + 1) * axes_; ++at) {
            require(std::isfinite(positions[at]) && std::isfinite(headings[at]));
            species.positions.push_back(positions[at]);
            species.headings.push_back(headings[at]);
        }
    }
    species.boldness = read_living(boldness_, index, living);
    if (speeds_ >= 0) species.speeds = read_living(speeds_, index, living);
    for (std::size_t i = 0; i < own_values_.size(); ++i)
        species.own_values[i].values = read_living(own_values_[i], index, living);
    // These do not differ by agent at this frame.
    std::erase_if(species.own_values,
                  [&](const OwnValues& own) { return own.values.size() != living.size(); });
    return species;
}

std::vector<float> StoredSpecies::read_living(hid_t dataset, std::size_t frame,
                                              const std::vector<std::size_t>& living) const {
    const auto all = read_frame<float>(dataset, frame);
    std::vector<float> values;
    for (const std::size_t place : living)
        if (std::isfinite(all[place])) values.push_back(all[place]);
    require(values.empty() || values.size() == living.size());
    return values;
}

}  // namespace throng::hdf5
