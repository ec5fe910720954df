#include "throng/tracks/measure/prepare.h"

#include "throng/tracks/measure/filters.h"

namespace throng {

PreparedTracks prepare(std::shared_ptr<TrackSource> tracks, const Preparation& preparation,
                       const std::string& prefix) {
    const TankChoice choice = parse_tank(preparation.tank.value_or("auto"), prefix + "tank");
    const FrameRange range = parse_frames(preparation.frames.value_or(":"), prefix + "frames");
    PreparedTracks set{.tank = choose_tank(*tracks, choice, prefix + "tank"),
                       .smooth = preparation.smooth.value_or(0)};
    if (choice.given)
        set.tank_source = "given";
    else if (choice.is_wanted)
        set.tank_source = tracks->info().world && !choice.shape ? "world" : "fitted";
    if (range.first || range.last) tracks = window_of(std::move(tracks), range, prefix + "frames");
    if (set.smooth != 0) tracks = smoothed(std::move(tracks), set.smooth, prefix + "smooth");
    set.tracks = std::move(tracks);
    return set;
}

PreparedTracks prepare_compared(std::shared_ptr<TrackSource> tracks, Preparation own,
                                const TrackInfo& first, const Preparation& of_first) {
    const TrackInfo& info = tracks->info();
    if (!own.smooth) own.smooth = of_first.smooth.value_or(0) * frames_in_a_frame(info, first);
    const bool is_alike = !info.is_run && !first.is_run;
    if (!own.frames && is_alike) own.frames = of_first.frames;
    if (!own.tank && (is_alike || !parse_tank(of_first.tank.value_or("auto")).is_wanted))
        own.tank = of_first.tank;
    return prepare(std::move(tracks), own, "--compare-");
}

double frames_in_a_frame(const TrackInfo& tracks, const TrackInfo& other) {
    const double rates = tracks.fps && other.fps ? *tracks.fps / *other.fps : 1;
    return rates * static_cast<double>(other.frame_step) / static_cast<double>(tracks.frame_step);
}

}  // namespace throng
