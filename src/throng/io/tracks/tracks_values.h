#pragma once

// What tracks.h5 is read with. No size in the file is trusted, and each function throws
// hdf5::Failure.

#include <cmath>
#include <functional>
#include <numeric>
#include <string>

#include "throng/io/tracks/tracks_hdf5.h"

namespace throng::hdf5 {

inline void require(bool sound) {
    if (!sound) throw Failure(0);
}

template <class T>
std::vector<T> get_numbers(hid_t owner, const char* name) {
    const Handle attribute(H5Aopen(owner, name, H5P_DEFAULT));
    const auto count = check(H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))));
    require(count >= 1 && count <= 3);
    std::vector<T> values(count);
    check(H5Aread(attribute, type_of<T>(), values.data()));
    return values;
}

inline std::vector<double> get_positive(hid_t owner, const char* name) {
    std::vector<double> values = get_numbers<double>(owner, name);
    for (const double value : values) require(std::isfinite(value) && value > 0);
    return values;
}

inline std::string get_text(hid_t owner, const char* name) {
    const Handle attribute(H5Aopen(owner, name, H5P_DEFAULT));
    const Handle type(H5Aget_type(attribute));
    require(H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0 &&
            H5Tget_size(type) == H5Aget_storage_size(attribute));
    std::string text(H5Tget_size(type), '\0');
    check(H5Aread(attribute, type, text.data()));
    return text.substr(0, text.find('\0'));
}

inline Handle open_shaped(hid_t group, const char* name, const Shape& shape) {
    Handle dataset = open_dataset(group, name);
    require(shape_of(dataset) == shape);
    return dataset;
}

template <class T>
std::vector<T> read_block(hid_t dataset, hsize_t first, const Shape& shape) {
    std::vector<T> values(
        std::accumulate(shape.begin(), shape.end(), hsize_t{1}, std::multiplies<>()));
    if (!values.empty())
        check(H5Dread(dataset, type_of<T>(), space_of(shape), select_rows(dataset, first, shape),
                      H5P_DEFAULT, values.data()));
    return values;
}

/// A whole dataset of one axis, which may not claim more values than the file has bytes.
template <class T>
std::vector<T> read_list(hid_t group, const char* name, std::uintmax_t file_bytes) {
    const Handle dataset = open_dataset(group, name);
    const Shape shape = shape_of(dataset);
    require(shape.size() == 1 && shape[0] <= file_bytes);
    return read_block<T>(dataset, 0, shape);
}

inline std::string member_name(hid_t file, hsize_t index) {
    const auto get = [&](char* into, std::size_t size) {
        return check(H5Lget_name_by_idx(file, ".", H5_INDEX_NAME, H5_ITER_INC, index, into, size,
                                        H5P_DEFAULT));
    };
    std::string name(get(nullptr, 0), '\0');
    get(name.data(), name.size() + 1);
    return name;
}

}  // namespace throng::hdf5
