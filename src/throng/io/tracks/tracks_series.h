#pragma once

// What tracks.h5 is written with: groups, attributes and datasets that grow. Each function throws
// hdf5::Failure.

#include <algorithm>
#include <limits>
#include <string>

#include "throng/io/tracks/tracks_hdf5.h"

namespace throng::hdf5 {

/// A call into HDF5 costs as much as thousands of values, so small frames are written in batches.
inline constexpr std::size_t batch_values = std::size_t{1} << 15U;

inline void put_attribute(hid_t owner, const char* name, hid_t type, const Shape& shape,
                          const void* values) {
    const Handle attribute(
        H5Acreate2(owner, name, type, space_of(shape), H5P_DEFAULT, H5P_DEFAULT));
    check(H5Awrite(attribute, type, values));
}

template <class T>
void put_number(hid_t owner, const char* name, T value) {
    put_attribute(owner, name, type_of<T>(), {}, &value);
}

/// Of fixed length, since HDF5 keeps text of variable length where no checksum guards it.
inline void put_text(hid_t owner, const char* name, const std::string& text) {
    const Handle type(H5Tcopy(H5T_C_S1));
    check(H5Tset_size(type, text.size() + 1));
    check(H5Tset_cset(type, H5T_CSET_UTF8));
    put_attribute(owner, name, type, {}, text.c_str());
}

/// Without time stamps, the same run gives the same bytes.
inline Handle creation_settings(hid_t kind) {
    Handle settings(H5Pcreate(kind));
    check(H5Pset_obj_track_times(settings, false));
    return settings;
}

inline Handle link_settings() {
    Handle link(H5Pcreate(H5P_LINK_CREATE));
    check(H5Pset_char_encoding(link, H5T_CSET_UTF8));
    return link;
}

inline Handle create_group(hid_t owner, const char* name) {
    return Handle(
        H5Gcreate2(owner, name, link_settings(), creation_settings(H5P_GROUP_CREATE), H5P_DEFAULT));
}

/// A dataset that grows by rows, and whose rows may grow longer. What is not set reads as NaN.
template <class T>
class Series {
public:
    /// `chunk` has the dataset's rank. The first two axes start out empty.
    void create(hid_t group, const char* name, const Shape& chunk) {
        const Handle settings = creation_settings(H5P_DATASET_CREATE);
        const int rank = static_cast<int>(chunk.size());
        check(H5Pset_chunk(settings, rank, chunk.data()));
        check(H5Pset_fill_value(settings, type_of<T>(), &unset));
        check(H5Pset_fletcher32(settings));
        shape_ = chunk;
        Shape limit = chunk;
        for (std::size_t axis = 0; axis < std::min<std::size_t>(chunk.size(), 2); ++axis) {
            shape_[axis] = 0;
            limit[axis] = H5S_UNLIMITED;
        }
        const Handle space(H5Screate_simple(rank, shape_.data(), limit.data()));
        dataset_ = Handle(
            H5Dcreate2(group, name, type_of<T>(), space, link_settings(), settings, H5P_DEFAULT));
    }

    void widen(std::size_t width) {
        if (width == shape_[1]) return;
        flush();
        shape_[1] = width;
    }

    /// New rows, valid until the next call.
    T* add_rows(std::size_t count = 1) {
        if (pending_.size() >= batch_values) flush();
        const std::size_t start = pending_.size();
        std::size_t length = count;
        for (std::size_t axis = 1; axis < shape_.size(); ++axis) length *= shape_[axis];
        pending_.resize(start + length, unset);
        pending_rows_ += count;
        return pending_.data() + start;
    }

    /// New rows that stay unset, and take no room in the file.
    void skip_rows(std::size_t count = 1) {
        if (pending_rows_ > 0) flush();
        shape_[0] += count;
    }

    void flush() {
        Shape block = shape_;
        block[0] = std::exchange(pending_rows_, 0);
        shape_[0] += block[0];
        check(H5Dset_extent(dataset_, shape_.data()));
        if (pending_.empty()) return;
        check(H5Dwrite(dataset_, type_of<T>(), space_of(block),
                       select_rows(dataset_, shape_[0] - block[0], block), H5P_DEFAULT,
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

}  // namespace throng::hdf5
