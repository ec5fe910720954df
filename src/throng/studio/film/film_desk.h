#pragma once

#include "throng/scenario/film/film.h"
#include "throng/studio/file_store.h"
#include "throng/studio/protocol/envelope.h"
#include "throng/studio/recipe.h"
#include "throng/tracks/measure_tracks.h"

namespace throng::studio {

/// The tracks that the page plays, and the models that are laid beside them. It answers the
/// requests of studio/src/engine/film.ts, and throws InputError.
class FilmDesk {
public:
    /// `world` is the scenario's if the tracks are its `studio.film`, and else null.
    FilmDesk(const RequestPart& request, const Scenery* world);

    Value describe(Body& body) const;

    /// The values that set a scenario up as the film is.
    Value stage(const Recipe& recipe) const;

    /// Runs a scenario for as long as the film, and measures it alike.
    Value lay_beside(const Recipe& recipe, const FileStore& files,
                     const ExecutionOptions& execution, Body& body) const;

private:
    Film film_;
    TrackMeasures measures_;
};

}  // namespace throng::studio
