#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <tuple>

#include "throng/formats/text_file.h"
#include "throng/tracks/rows/clock_time.h"
#include "throng/tracks/rows/frame_rate.h"
#include "throng/tracks/rows/row_sorter.h"
#include "throng/tracks/tracks.h"

namespace throng {

/// May be empty, and all rows then stay in memory.
using ScratchMaker = std::function<std::unique_ptr<Scratch>()>;

/// Rows that are left out for one reason.
struct LeftOutRows {
    std::uint64_t count = 0;
    TrackRow first;

    void add(const TrackRow& row) {
        if (count++ == 0) first = row;
    }
};

/// Rows of an individual that has one at that moment already.
struct TwinRows {
    LeftOutRows equal;
    LeftOutRows differing;
    std::uint64_t first_line = 0;  ///< of the row from which the first of those differs

    void add(const TrackRow& kept, const TrackRow& twin) {
        if (differing.count == 0) first_line = kept.line;
        (kept.position == twin.position ? equal : differing).add(twin);
    }
};

/// The rows of tables, gathered in any order.
struct TrackRows {
    using Name = std::tuple<std::string, std::string, std::string>;  ///< species, id, body point

    TrackRows(std::string name, ScratchMaker maker, DayOrder order = DayOrder::unknown)
        : scratch(std::move(maker)), rows(new_sorter()), clock(order) {
        info.name = std::move(name);
    }

    RowSorter new_sorter() const { return RowSorter(scratch ? scratch() : nullptr); }

    /// The number by which rows name an individual.
    std::uint32_t individual(const Name& name) {
        return individuals.try_emplace(name, individuals.size()).first->second;
    }

    /// Gives `visit` each row in order. Throws Cancelled.
    void for_each(const TrackOptions& options, const std::function<void(const TrackRow&)>& visit);

    /// "file:line"
    std::string place_of(const TrackRow& row) const;
    /// Adds a warning unless there are none. `what` follows "left out 3 rows".
    void warn_of(const LeftOutRows& left_out, std::string_view what);

    TrackInfo info;            ///< all that the columns tell
    std::string_view program;  ///< that wrote them, if it is known
    ScratchMaker scratch;
    RowSorter rows;
    std::map<Name, std::uint32_t> individuals;
    std::set<std::uint32_t> rowless;  ///< those that only rows without a moment name
    std::map<std::string, std::uint64_t> species_rows;  ///< empty without species
    std::vector<std::string> points;                    ///< those that a column names
    std::vector<StartRow> details;                      ///< by rising line: see TrackFrame::details
    bool may_lack_species = false;  ///< as the agents.csv of a run in which it has died out
    bool is_long = false;           ///< a column, or else a row's place, says who it is
    bool are_degrees = false;
    std::optional<double> seconds;  ///< if moments are times: in one unit of them
    ClockReader clock;
    RateSample rate;  ///< if they are frames that have times too
    TwinRows twins;
    std::vector<std::string> files;  ///< by individual, if each has its own
};

/// Turns longitudes and latitudes into meters east and north of their middle. Throws InputError.
void project_degrees(TrackRows& rows, const TrackOptions& options);

/// Turns times into frames that count from 0, and tells their rate. Throws InputError.
void number_frames(TrackRows& rows, const TrackOptions& options);

/// Does those two where they are needed, and goes through the rows to count the frames and to
/// check the ids. Throws InputError.
std::unique_ptr<TrackSource> tracks_of_rows(TrackRows rows, const TrackOptions& options);

/// Adds a long or a wide table to `rows`, and what its columns tell to their info. With an
/// `individual`, all of the table is of that one. Throws InputError or Cancelled.
void read_track_table(ByteSource source, const std::string& name, const TrackOptions& options,
                      std::optional<std::uint32_t> individual, TrackRows& rows);

}  // namespace throng
