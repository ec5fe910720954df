#pragma once

#include <optional>
#include <string>
#include <vector>

#include "throng/tracks/table/column_names.h"
#include "throng/tracks/table/header_rows.h"
#include "throng/tracks/tracks.h"

namespace throng {

/// Which of a table's columns, or of an archive's arrays, hold what.
struct TrackColumns {
    using Column = std::optional<std::size_t>;

    Column frame;
    bool rows_are_frames = false;  ///< without that column, and whatever the times say
    Column time;
    Column date;  ///< beside a time of day
    Column id;
    Column species;
    Column point;           ///< names the body point of each row
    Column missing;         ///< 1 where TRex has made the position up
    Column visible;         ///< false for what Movebank holds to be an outlier
    Column north_or_south;  ///< beside degrees without a sign
    Column east_or_west;
    std::vector<PointColumns> bodies;  ///< several in a wide table, by rising first column
    std::vector<double> factors;       ///< by column: to the unit of the first x
    std::vector<std::size_t> heading;  ///< empty, or one for each axis
    std::string time_unit;             ///< as the header has it
    bool time_is_stamp = false;        ///< its name does not say that plain numbers are seconds
    /// Pairs of a column that is taken and another of the same name, whose cells must agree.
    std::vector<std::pair<std::size_t, std::size_t>> twins;

    bool has_frames() const { return frame || rows_are_frames; }

    /// In one unit of the times, of which `first` is one. Empty if times only tell the rate, and
    /// cannot. Throws InputError, which `where` starts, for a unit that is needed and unknown.
    std::optional<double> seconds(double first, const TrackOptions& options,
                                  const std::string& where) const;
};

/// Takes what the options name, and finds the rest. What it took goes into `info`, with the unit
/// and any warnings. `where` starts its messages. Throws InputError where that is ambiguous.
TrackColumns find_track_columns(const TrackHeader& header, const std::string& where,
                                const TrackOptions& options, bool is_one_individual,
                                TrackInfo& info);

}  // namespace throng
