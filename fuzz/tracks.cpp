#include <algorithm>
#include <cmath>

#include "targets.h"
#include "throng/core/text.h"
#include "throng/tracks/tracks.h"

namespace throng::fuzz {
namespace {

void check_promises(TrackSource& tracks, std::size_t bytes) {
    const TrackInfo& info = tracks.info();
    require(info.individuals <= bytes, "each individual takes up some of the file");
    require(!info.fps || (*info.fps > 0 && std::isfinite(*info.fps)), "a rate is above 0");
    std::int64_t last = INT64_MIN;
    std::int64_t frames = 0;
    for (TrackFrame frame; tracks.next(frame); last = frame.number, ++frames) {
        require(frame.number > last && frame.number >= info.first_frame &&
                    frame.number <= info.last_frame,
                "frames rise within their range");
        require(frame.positions.size() == frame.individuals.size() &&
                    std::all_of(frame.positions.begin(), frame.positions.end(), is_position),
                "each individual has a position");
        std::int64_t before = -1;
        for (const std::uint32_t individual : frame.individuals) {
            require(individual > before && individual < info.individuals,
                    "individuals rise, and are counted");
            before = individual;
        }
    }
    require(frames <= info.frames, "each frame is counted");
}

}  // namespace

void read_tracks_alone(std::string_view bytes) {
    TrackOptions options;
    if (bytes.size() % 5 == 4) options.columns = parse_columns("frame=0,id=1,x=2,y=3");
    if (bytes.find("head") != std::string_view::npos && bytes.size() % 7 != 1)
        options.point = "head";
    check_promises(*tracks_of_bytes(bytes, "in", options), bytes.size());
}

void read_track_folder(std::string_view bytes) {
    const std::vector<std::string> texts = split(bytes, '\f');
    std::vector<NamedBytes> files;
    for (const std::string_view text : texts) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        std::string name(text.substr(0, end));
        std::erase(name, '\0');  // which no file's name can hold
        files.push_back({name, text.substr(end)});
    }
    check_promises(*tracks_of_files(files, "in", {}), bytes.size());
}

}  // namespace throng::fuzz
