#pragma once

#include <cairo.h>

#include "throng/draw/heading.h"
#include "throng/draw/scene/backdrop.h"
#include "throng/draw/scene/battle_marks.h"
#include "throng/draw/scene/density.h"
#include "throng/draw/scene/legend.h"
#include "throng/draw/scene/view.h"

namespace throng::draw {

/// All that stands around the world: the title and the step above it; the legend, the keys and
/// the scale bar below. It points into the frame, the backdrop and the tint.
class Caption {
public:
    /// Sizes are in dots. A `page_height` of 0 asks for the height that suits the world.
    Caption(const Frame& frame, const PictureOptions& options, const Backdrop& backdrop,
            const Tint& tint, double page_width, double page_height);

    double page_height() const { return page_height_; }
    const Box& world_room() const { return world_room_; }

    /// `density` may be null.
    void draw(cairo_t* cr, const View& view, const Density* density) const;

private:
    void draw_scale_bar(cairo_t* cr, const View& view, Spot right_end) const;

    const Frame& frame_;
    const Backdrop& backdrop_;
    const Tint& tint_;
    BattleMarks battle_;
    Heading heading_;
    Legend legend_;
    bool is_metric_;
    double page_height_;
    double key_y_;  // these two are baselines
    double scale_bar_y_;
    Box world_room_;
};

}  // namespace throng::draw
