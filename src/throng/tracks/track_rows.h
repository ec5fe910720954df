#pragma once

#include <map>
#include <memory>

#include "throng/formats/text_file.h"
#include "throng/tracks/row_sorter.h"
#include "throng/tracks/tracks.h"

namespace throng {

/// The rows of tables, gathered in any order.
struct TrackRows {
    using Name = std::pair<std::string, std::string>;  ///< the species, and the id

    /// `scratch` may be null, and all rows then stay in memory.
    TrackRows(std::string name, std::unique_ptr<Scratch> scratch) : rows(std::move(scratch)) {
        info.name = std::move(name);
    }

    /// The number by which rows name an individual.
    std::uint32_t individual(const Name& name) {
        return individuals.try_emplace(name, individuals.size()).first->second;
    }

    TrackInfo info;  ///< all that the columns tell
    RowSorter rows;
    std::map<Name, std::uint32_t> individuals;
    std::map<std::string, std::uint64_t> species_rows;  ///< empty without species
    std::vector<StartRow> details;                      ///< by rising line: see TrackFrame::details
    bool may_lack_species = false;   ///< as the agents.csv of a run in which it has died out
    std::optional<double> seconds;   ///< if moments are times: in one unit of them
    std::vector<std::string> files;  ///< by individual, if each has its own
};

/// Goes through the rows once, to count the frames and to find an individual that is in one twice.
/// Throws InputError.
std::unique_ptr<TrackSource> tracks_of_rows(TrackRows rows, const TrackOptions& options);

/// Frames a second to four digits, since files round their times.
double rate_of(double frames, double seconds);

/// Adds a long or a wide table to `rows`, and what its columns tell to their info. With an
/// `individual`, all of the table is of that one. Throws InputError or Cancelled.
void read_track_table(ByteSource source, const std::string& name, const TrackOptions& options,
                      std::optional<std::uint32_t> individual, TrackRows& rows);

}  // namespace throng
