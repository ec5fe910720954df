#pragma once

#include <cairo.h>

#include <cstddef>

#include "throng/draw/scene/backdrop.h"
#include "throng/draw/scene/battle_marks.h"
#include "throng/draw/scene/density.h"
#include "throng/draw/scene/species_styles.h"
#include "throng/draw/scene/trails.h"
#include "throng/draw/scene/view.h"

namespace throng::draw {

/// What is to be drawn of the world, and where.
struct Scene {
    const Frame& frame;
    const View& view;
    const Backdrop& backdrop;
    const SpeciesStyles& styles;
    const Density* density;  ///< null without crowds
    const Trails* trails;    ///< null without trails
    const BattleMarks& battle;
};

void draw_flat_scene(cairo_t* cr, const Scene& scene);
void draw_solid_scene(cairo_t* cr, const Scene& scene);

/// The discs, polygons, map and impassable ground of a 2-D world. The caller clips them to it.
void draw_obstacles(cairo_t* cr, const Scenery& scenery, const View& view, Color ground);

/// The trails of a shoal's agents from `first` to before `last`, if the scene has trails.
void draw_wakes(cairo_t* cr, const Scene& scene, const Shoal& shoal, std::size_t first,
                std::size_t last);

/// The board of a frame that has one. The caller clips it to the world.
void draw_cells(cairo_t* cr, const Frame& frame, const View& view);

}  // namespace throng::draw
