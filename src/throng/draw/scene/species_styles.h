#pragma once

#include <cstddef>
#include <vector>

#include "throng/draw/scene/sprite.h"
#include "throng/draw/scene/tint.h"
#include "throng/draw/scene/view.h"

namespace throng::draw {

/// A species whose agents are drawn one by one.
struct Shoal {
    const SpeciesFrame* species = nullptr;
    double body_length = 0;  ///< world units, enlarged if it would be too small to see
    const Tint* tint = nullptr;
    std::optional<Animal> animal;
    double radius = 0;  ///< world units; above 0 if its bodies are drawn, at their true size
};

/// How each species of a frame is shown. It points into the frame and the tint.
struct SpeciesStyles {
    static constexpr std::size_t max_shapes = 10000;

    std::vector<Shoal> shoals;                ///< the smallest bodies first
    std::vector<const SpeciesFrame*> crowds;  ///< too many for shapes: shown by their density
};

/// The species with the fewest agents get shapes, up to max_shapes in all.
SpeciesStyles styles_of(const Frame& frame, const View& view, const Tint& tint,
                        const PictureOptions& options);

/// An agent of `shoal` as `view` sees it, moved by `offset`.
Sprite sprite_of(const Shoal& shoal, std::size_t agent, int dimensions, const View& view,
                 const Point& offset = {});

}  // namespace throng::draw
