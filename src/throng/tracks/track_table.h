#pragma once

#include "throng/formats/text_file.h"
#include "throng/tracks/track_rows.h"

namespace throng {

/// Adds a long or a wide table to `rows`, and what its columns tell to their info. With an
/// `individual`, all of the table is of that one. Throws InputError or Cancelled.
void read_track_table(ByteSource source, const std::string& name, const TrackOptions& options,
                      std::optional<std::uint32_t> individual, TrackRows& rows);

}  // namespace throng
