#pragma once

#include <cairo.h>

#include <vector>

#include "throng/draw/color.h"
#include "throng/draw/scene/view.h"
#include "throng/simulation/battlefield.h"

namespace throng::draw {

/// Cover, the fallen and the last step's shots, and their key. It points into the frame and the
/// battlefield.
class BattleMarks {
public:
    /// Of the hits, and of the misses. More would only cover one another, and swell an SVG.
    static constexpr std::size_t max_shots = 400;
    static constexpr std::size_t max_fallen = 4000;  ///< of a species

    /// `battlefield` may be null.
    BattleMarks(const Frame& frame, const Battlefield* battlefield);

    /// The caller clips these two to the world.
    void draw_cover(cairo_t* cr, const View& view) const;
    void draw_fallen_and_shots(cairo_t* cr, const View& view, Color ground) const;

    /// The room that the key needs, in dots; 0 if there is none.
    double key_height() const { return has_key_ ? 28 : 0; }
    void draw_key(cairo_t* cr, Spot corner, double width) const;

private:
    void draw_fallen(cairo_t* cr, const View& view, Color ground) const;
    void draw_shots(cairo_t* cr, const View& view, Color ground, Shot::Outcome outcome) const;

    const Frame& frame_;
    const Raster* cover_;  // null if there is none
    bool has_key_;
};

/// Hatches the present path, the more darkly the nearer `share` is to 1.
void hatch_cover(cairo_t* cr, const Box& box, double share);

/// Hatches and outlines the cells that `view` shows.
void paint_cover(cairo_t* cr, const Raster& cover, const Scenery& scenery, const View& view);

}  // namespace throng::draw
