#pragma once

// Start files are tracks, of which one frame is taken. Each function throws InputError, and adds
// warnings for the user, such as of rows left out for gaps, to `notes`.

#include "throng/simulation/inputs.h"
#include "throng/tracks/tracks.h"

namespace throng {

/// With which a start file is opened.
TrackOptions start_options(const StartQuery& query);

/// The individuals of one frame, by rising id. One without a heading heads for its next place.
std::vector<StartRow> start_from_tracks(TrackSource& tracks, const StartQuery& query,
                                        std::vector<std::string>& notes);

/// The same for a table or a .npy.
std::vector<StartRow> parse_start_file(std::string_view bytes, const std::string& name,
                                       const StartQuery& query, std::vector<std::string>& notes);

}  // namespace throng
