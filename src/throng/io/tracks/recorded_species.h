#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "throng/io/tracks/tracks_series.h"
#include "throng/simulation/board.h"

namespace throng::hdf5 {

/// Writes one species' group of a tracks.h5. Each function throws Failure.
///
/// Agents are stored in columns, one for each that there ever was, or in rows, one for each that
/// lives in a frame. Columns are easier to use, and rows do not grow with the dead.
class RecordedSpecies {
public:
    RecordedSpecies();
    RecordedSpecies(RecordedSpecies&&) noexcept;
    RecordedSpecies& operator=(RecordedSpecies&&) noexcept;
    ~RecordedSpecies();

    void create(hid_t file, const SpeciesFrame& species, std::size_t axes, bool in_rows);

    /// Whether it is in columns, and so many have come and gone that rows are better from this
    /// frame on.
    bool outgrows_columns(const SpeciesFrame& next) const;
    /// Writes the frames so far again, in rows. All must have been flushed.
    void copy_into_rows();
    /// Frees the room of the columns that copy_into_rows() has left.
    void drop_columns();

    void append(const SpeciesFrame& species, std::int64_t step);
    void append_cells(const Board& board, Board::Holder species);

    void flush();
    /// Leaves every dataset open, for a file that has failed.
    void abandon();

private:
    class Agents;

    Handle group() const;

    hid_t file_ = H5I_INVALID_HID;
    std::string name_;
    std::size_t axes_ = 0;
    std::size_t frames_ = 0;
    std::size_t first_count_ = 0;  ///< in the first frame that has any
    std::unique_ptr<Agents> agents_;
    std::unique_ptr<Agents> copied_;  ///< between copy_into_rows() and drop_columns()
    Series<std::int64_t> steps_;
    Series<std::uint64_t> dead_;
    Handle cells_;  ///< only on a board
};

}  // namespace throng::hdf5
