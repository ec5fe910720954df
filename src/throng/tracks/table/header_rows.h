#pragma once

// What trackers write above and below the line that names their columns.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/formats/table.h"
#include "throng/tracks/table/column_names.h"
#include "throng/tracks/tracks.h"

namespace throng {

/// The names by which messages call the programs whose layouts are known.
namespace tracker {
inline constexpr std::string_view deeplabcut = "DeepLabCut";
inline constexpr std::string_view ethovision = "EthoVision";
inline constexpr std::string_view fasttrack = "FastTrack";
inline constexpr std::string_view idtracker = "idtracker.ai";
inline constexpr std::string_view movebank = "Movebank";
inline constexpr std::string_view petrack = "PeTrack";
inline constexpr std::string_view sleap = "SLEAP";
inline constexpr std::string_view trackmate = "TrackMate";
inline constexpr std::string_view trex = "TRex";
}  // namespace tracker

struct TrackHeader {
    std::vector<std::string> names;        ///< each with the unit that a row of units gives it
    std::string_view program;              ///< one of `tracker`; empty if it is not known
    std::vector<PointColumns> bodies;      ///< of DeepLabCut, whose upper rows name them
    std::optional<double> fps;             ///< as a line above the names states it
    std::vector<std::string> first_cells;  ///< of the first row of values
    /// Whether each row is the next frame, though the times are rounded so that some repeat.
    bool has_every_frame = false;
};

/// For a table of tracks. `options` must outlive it.
TableKind track_table_kind(const TrackOptions& options);

/// Whether its header names positions, or the options number them. False for what is no table.
bool table_has_positions(ByteSource source, const TrackOptions& options);

/// Leaves `table` before its first row of values.
TrackHeader read_track_header(TableReader& table, const TrackOptions& options);

/// The program that names its columns or arrays so; empty if none is known to.
std::string_view program_with(const std::vector<std::string>& names);

/// The number that follows `key` and a colon or the like.
std::optional<double> stated_number(std::string_view text, std::string_view key);

/// `length_unit` is the pixels in a length that the user calibrated; idtracker.ai keeps no name
/// for that length.
void take_idtracker_attributes(std::optional<double> frames_per_second,
                               std::optional<double> length_unit, TrackInfo& info);

}  // namespace throng
