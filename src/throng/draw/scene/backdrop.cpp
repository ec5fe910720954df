#include "throng/draw/scene/backdrop.h"

#include <fmt/core.h>

#include "throng/draw/canvas.h"
#include "throng/draw/heading.h"
#include "throng/draw/label.h"
#include "throng/draw/scene/resample.h"
#include "throng/simulation/battlefield.h"

namespace throng::draw {
namespace {

/// Cells of about this many dots look smooth, and keep SVG and PDF small.
constexpr double cell_side = 2;

std::uint32_t cells_for(double dots) {
    return static_cast<std::uint32_t>(dots / cell_side) + 1;
}

void paint_field(cairo_t* cr, const Raster& field, const Box& box, const ColorScale& scale) {
    const auto columns = static_cast<int>(field.width);
    Bitmap bitmap(columns, static_cast<int>(field.height));
    for (int at = 0; at < static_cast<int>(field.values.size()); ++at) {
        const float value = field.values[at];
        bitmap.set(at % columns, at / columns, std::isnan(value) ? colors::paper : scale.at(value),
                   1);
    }
    bitmap.paint(cr, box);
}

void draw_field_contours(cairo_t* cr, const Raster& field, const Box& box, const Interval& range) {
    // A line at zero would trace the rounding noise where a field dies away, and one at an end of
    // the scale that where it is capped.
    const double margin = 1e-4 * range.span();
    for (const Tick& tick : round_ticks(range, 14))
        if (tick.value != 0 && tick.value > range.low + margin && tick.value < range.high - margin)
            add_contours(cr, field, box, tick.value);
    stroke(cr, colors::ink, 0.7, 0.16);
}

constexpr Color unseen_color = rgb(0x1D2A44);
constexpr double unseen_opacity = 0.36;

void shade_unseen(cairo_t* cr, const Raster& seen, const Box& box) {
    const auto columns = static_cast<int>(seen.width);
    Bitmap bitmap(columns, static_cast<int>(seen.height));
    for (int at = 0; at < static_cast<int>(seen.values.size()); ++at)
        if (seen.values[at] < 0.5F)
            bitmap.set(at % columns, at / columns, unseen_color, unseen_opacity);
    bitmap.paint(cr, box);
    add_contours(cr, seen, box, 0.5);
    stroke(cr, unseen_color, 1, 0.6);
}

void draw_sight_key(cairo_t* cr, Spot baseline, double width, Color ground,
                    const std::string& title) {
    const double right = baseline.x + width;
    for (const bool is_seen : {true, false}) {
        const Box swatch{baseline.x, baseline.y - 13.5, 28, 16};
        add_box(cr, swatch);
        fill(cr, mix(ground, unseen_color, is_seen ? 0 : unseen_opacity));
        add_box(cr, swatch);
        stroke(cr, colors::faint_ink, 0.8);
        const Label label(is_seen ? title : "hidden from it", note_style,
                          is_seen ? 0.6 * width : right - baseline.x - 36);
        label.draw(cr, {baseline.x + 36, baseline.y});
        baseline.x += 56 + label.width();
    }
}

}  // namespace

Backdrop::Backdrop(const Frame& frame, const Layer* layer, const Interval& layer_range)
    : scenery_(frame.scenery),
      layer_(frame.scenery.dimensions == 2 ? layer : nullptr),
      is_sight_(layer_ != nullptr && layer_->unit == sight_unit) {
    bool fish = frame.species.empty();
    bool birds = false;
    bool pale = false;
    for (const SpeciesFrame& species : frame.species) {
        fish = fish || species.figure == Glyph::fish;
        birds = birds || species.figure == Glyph::bird;
        pale = pale || is_pale(rgb(species.color));
    }
    if (!fish) {
        color_ = birds ? colors::sky : colors::ground;
        if (pale) color_ = colors::meadow;
        floor_color_ = mix(color_, colors::rock_edge, 0.15);
        shadow_color_ = mix(color_, colors::rock_edge, 0.6);
    }
    if (scenery_.terrain)
        for (const float height : scenery_.terrain->heights.values) heights_.include(height);
    if (has_layer())
        scale_ =
            ColorScale::for_field(layer_range.empty() ? range_of(*layer_, scenery_) : layer_range);
    else if (heights_.span() > 0)
        scale_ = height_scale(heights_, color_);
}

void Backdrop::paint(cairo_t* cr, const View& view) const {
    if (!scale_ && !is_sight_) return;
    const Box box = view.is_zoomed() ? view.bounds() : flat_box(scenery_, view);
    const Point& origin = view.shown().low;
    const Scenery shown{.size = moved(view.shown().high, origin, -1), .wraps = scenery_.wraps};
    const auto smooth = [&](const Raster& raster, const Point& low, const Point& high) {
        return resample(raster, moved(low, origin, -1), moved(high, origin, -1), shown,
                        cells_for(box.width), cells_for(box.height));
    };
    if (scale_ && has_layer()) {
        const Raster field = smooth(layer_->raster, layer_->low, layer_->high);
        paint_field(cr, field, box, *scale_);
        // Two kinds of lines could not be told apart.
        if (heights_.span() <= 0) draw_field_contours(cr, field, box, scale_->range());
    }
    if (scale_ && heights_.span() > 0) {
        const Raster heights = smooth(scenery_.terrain->heights, {}, scenery_.size);
        if (!has_layer()) paint_hills(cr, heights, box, *scale_);
        draw_height_contours(cr, heights, box, heights_);
    }
    if (is_sight_) shade_unseen(cr, smooth(layer_->raster, layer_->low, layer_->high), box);
}

void Backdrop::draw_key(cairo_t* cr, Spot corner, double width) const {
    if (is_sight_)
        draw_sight_key(cr, {corner.x, corner.y + key_height() + 4}, width, color_, layer_->title);
    if (!scale_) return;
    std::string label = "Height (m)";
    if (has_layer())
        label = layer_->title + (layer_->unit.empty() ? "" : " (" + layer_->unit + ")");
    if (heights_.span() > 0)
        label += fmt::format("; contours every {} m{}", format_number(contour_interval(heights_)),
                             has_layer() ? " of height" : "");
    scale_->draw_bar(cr, corner, width, label);
}

}  // namespace throng::draw
