#pragma once

#include <cairo.h>

#include <optional>

#include "throng/draw/color_scale.h"
#include "throng/draw/geometry.h"
#include "throng/draw/scene/view.h"
#include "throng/simulation/raster.h"
#include "throng/simulation/views.h"

namespace throng::draw {

/// What lies behind the agents: water or ground, its hills, and a layer. It points into the frame
/// and the layer.
class Backdrop {
public:
    /// `layer` may be null. Its colors span `layer_range`, or its own values if that is empty.
    Backdrop(const Frame& frame, const Layer* layer, const Interval& layer_range);

    bool has_layer() const { return layer_ != nullptr && !is_sight_; }

    /// Of the bare world.
    Color color() const { return color_; }

    // For the floor of a 3-D box.
    Color floor_color() const { return floor_color_; }
    Color shadow_color() const { return shadow_color_; }

    /// Paints hills and the layer over a 2-D world. The caller clips them to it.
    void paint(cairo_t* cr, const View& view) const;

    /// The room that the color bar needs, in dots; 0 if there is none.
    double key_height() const {
        return (scale_ ? ColorScale::bar_height : 0) + (is_sight_ ? sight_key_height : 0);
    }
    void draw_key(cairo_t* cr, Spot corner, double width) const;

private:
    static constexpr double sight_key_height = 28;

    const Scenery& scenery_;
    const Layer* layer_;
    bool is_sight_;  // such a layer is a shadow on the hills, and has no colors of its own
    Color color_ = colors::water;
    Color floor_color_ = colors::deep_water;
    Color shadow_color_ = colors::seam;
    Interval heights_;
    std::optional<ColorScale> scale_;  // the layer's, or without one the heights'
};

/// Adds to the path the lines along which `raster`, stretched over `box`, has the value `level`.
/// They stop at cells without data.
void add_contours(cairo_t* cr, const Raster& raster, const Box& box, double level);

/// Tints for these heights on `ground`, from green lowland to brown summits.
ColorScale height_scale(const Interval& heights, Color ground);

/// The difference in height between two contour lines.
double contour_interval(const Interval& heights);

/// Tints `heights`, which are stretched over `box`, and lights them from the top left.
void paint_hills(cairo_t* cr, const Raster& heights, const Box& box, const ColorScale& tints);

/// Every fifth line is heavier.
void draw_height_contours(cairo_t* cr, const Raster& heights, const Box& box,
                          const Interval& range);

}  // namespace throng::draw
