#pragma once

#include "throng/scenario/film/film.h"
#include "throng/studio/protocol/envelope.h"
#include "throng/tracks/measure_tracks.h"

namespace throng::studio {

/// A FilmView.
Value describe_film(const Film& film, const TrackMeasures& measures, Body& body);

/// The FilmPlots. `model` may be null.
Value describe_film_plots(const TrackMeasures& film, const TrackMeasures* model);

}  // namespace throng::studio
