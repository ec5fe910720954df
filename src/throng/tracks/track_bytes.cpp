#include "throng/tracks/tracks.h"

#include "throng/tracks/track_array.h"
#include "throng/tracks/track_rows.h"

namespace throng {

std::unique_ptr<TrackSource> tracks_of_bytes(std::string_view bytes, const std::string& name,
                                             const TrackOptions& options) {
    if (bytes.starts_with(npy_signature))
        return array_tracks(track_array_of({stored(bytes), name}), {name, "NumPy array"}, options);
    TrackRows rows(name, nullptr);
    read_track_table(source_of(bytes), name, options, std::nullopt, rows);
    return tracks_of_rows(std::move(rows), options);
}

}  // namespace throng
