#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "throng/io/tracks/tracks_values.h"
#include "throng/simulation/frame.h"

namespace throng::hdf5 {

/// Reads one species' group of a tracks.h5, in either layout of RecordedSpecies. Each function
/// throws Failure.
class StoredSpecies {
public:
    StoredSpecies(hid_t group, std::string name, hsize_t frames, hsize_t axes,
                  std::uintmax_t file_bytes);

    /// Of all frames, rising.
    std::vector<std::uint32_t> ids() const;
    SpeciesFrame frame(std::size_t index) const;

private:
    bool is_in_rows() const { return !first_rows_.empty(); }
    void open_rows(hid_t rows, hsize_t frames, std::uintmax_t file_bytes);
    void open_columns(hid_t group, hsize_t frames, std::uintmax_t file_bytes);
    /// `shape` is that of a dataset with one number for an agent.
    void open_values(hid_t group, const Shape& shape);

    /// A frame's part of a dataset, with `axes` numbers for an agent, or with 0 axes one.
    template <class T>
    std::vector<T> read_frame(hid_t dataset, std::size_t frame, hsize_t axes = 0) const;
    std::vector<std::uint32_t> row_ids(std::size_t frame) const;
    /// A value for each of `living`, or none at all.
    std::vector<float> read_living(hid_t dataset, std::size_t frame,
                                   const std::vector<std::size_t>& living) const;

    std::size_t axes_;
    SpeciesFrame blank_;
    std::vector<std::uint64_t> dead_;
    std::vector<std::uint32_t> column_ids_;
    std::vector<std::size_t> columns_;  ///< by rising id
    std::vector<hsize_t> first_rows_;   ///< of each frame, and then the end
    Handle row_ids_;
    Handle trajectories_;
    Handle headings_;
    Handle boldness_;
    Handle speeds_;
    std::vector<Handle> own_values_;  ///< as in blank_
};

}  // namespace throng::hdf5
