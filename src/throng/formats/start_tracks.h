#pragma once

#include "throng/formats/tracks.h"
#include "throng/model/inputs.h"

namespace throng {

// Each of these throws InputError, and adds warnings for the user to `notes`.

/// With which a start file is opened as tracks.
TrackOptions start_options(const StartQuery& query);

/// The individuals of one frame, by rising id, heading for their places in the next.
std::vector<StartRow> start_from_tracks(TrackSource& tracks, const StartQuery& query,
                                        std::vector<std::string>& notes);

/// A table as parse_start_file() takes it, or else any tracks that tracks_of_bytes() reads.
std::vector<StartRow> start_from_bytes(std::string_view bytes, const std::string& name,
                                       const StartQuery& query, std::vector<std::string>& notes);

}  // namespace throng
