#pragma once

#include <optional>
#include <string>
#include <vector>

#include "throng/tracks/column_names.h"
#include "throng/tracks/tracks.h"

namespace throng {

/// Which of a table's columns, or of an archive's arrays, hold what.
struct TrackColumns {
    using Column = std::optional<std::size_t>;

    Column frame;
    Column time;
    Column id;
    Column species;
    std::vector<PointColumns> bodies;  ///< several in a wide table, by rising first column
    std::vector<std::size_t> heading;  ///< empty, or one for each axis
    double seconds = 1;                ///< in one unit of `time`
    /// Pairs of a column that is taken and another of the same name, whose cells must agree.
    std::vector<std::pair<std::size_t, std::size_t>> twins;
};

/// Whether these are the names of a table of tracks, or hold the x that `choice` names.
bool names_positions(const std::vector<std::string>& names, const ColumnChoice& choice);

/// Takes what the options name, and finds the rest. What it took goes into `info`, with the unit
/// and any warnings. `where` starts its messages. Throws InputError where that is ambiguous.
TrackColumns find_track_columns(const std::vector<std::string>& names, const std::string& where,
                                const TrackOptions& options, bool is_one_individual,
                                TrackInfo& info);

}  // namespace throng
