#pragma once

#include <optional>
#include <string>

#include "throng/draw/picture.h"
#include "throng/tracks/tracks.h"

namespace throng::cli {

/// What tracked animals are drawn as.
struct TrackFigure {
    Glyph glyph = Glyph::marker;
    std::optional<Animal> animal;
};

/// The value of --figure. Throws InputError.
TrackFigure figure_named(const std::string& name);

/// By a word in the species' name, else in the file's; a marker if none names an animal.
TrackFigure figure_of(const TrackInfo& info);

}  // namespace throng::cli
