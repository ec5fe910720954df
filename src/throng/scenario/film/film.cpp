#include "throng/scenario/film/film.h"

#include <algorithm>
#include <utility>

#include "throng/tracks/measure/filters.h"

namespace throng {

Film Film::part(std::size_t first, std::size_t end) const {
    Film part = *this;
    part.frames = std::make_shared<std::vector<TrackFrame>>(
        frames->begin() + static_cast<std::ptrdiff_t>(first),
        frames->begin() + static_cast<std::ptrdiff_t>(end));
    return part;
}

std::shared_ptr<TrackSource> Film::tracks() const {
    std::shared_ptr<TrackSource> plain = tracks_of_frames(info, frames);
    return smoothing != 0 ? smoothed(plain, smoothing) : plain;
}

Observations Film::observed(const std::vector<int>& lags, std::size_t max_positions) const {
    return observe(*tracks(), {.tank = tank, .lags = lags, .max_positions = max_positions});
}

Film hold_film(std::shared_ptr<TrackSource> tracks, Preparation preparation,
               std::size_t max_positions, bool& is_cut) {
    const auto frames = std::make_shared<std::vector<TrackFrame>>();
    const double smoothing = std::exchange(preparation.smooth, {}).value_or(0);
    const PreparedTracks set = prepare(std::move(tracks), preparation);
    Film film{set.tracks->info(), frames, set.tank, smoothing, set.tank_source};
    if (film.info.world) film.info.world->size = times(film.info.world->size, film.info.scale);
    film.info.scale = 1;
    film.info.has_headings = film.info.has_own_speeds = false;

    set.tracks->rewind();
    std::size_t positions = 0;
    is_cut = false;
    for (TrackFrame frame; !is_cut && set.tracks->next(frame);) {
        // A frame costs about as much memory as a few positions.
        positions += std::max<std::size_t>(frame.positions.size(), 4);
        is_cut = positions > max_positions;
        if (!is_cut && !frame.positions.empty())
            frames->push_back({frame.number, frame.individuals, frame.positions});
    }
    if (frames->empty())
        throw InputError(film.info.name + (is_cut ? ": a single frame has too many individuals"
                                                  : ": these tracks hold no position"));
    film.info = tracks_of_frames(film.info, frames)->info();
    return film;
}

std::pair<Point, Point> bounds_of(const Film& film) {
    Point low = film.frames->front().positions.front();
    Point high = low;
    for (const TrackFrame& frame : *film.frames) {
        for (const Point& position : frame.positions) {
            for (std::size_t axis = 0; axis < low.size(); ++axis) {
                low[axis] = std::min(low[axis], position[axis]);
                high[axis] = std::max(high[axis], position[axis]);
            }
        }
    }
    return {low, high};
}

}  // namespace throng
