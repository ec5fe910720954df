#include "throng/draw/scene/caption.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/draw/canvas.h"
#include "throng/draw/label.h"
#include "throng/draw/scene/species_styles.h"

namespace throng::draw {
namespace {

// Lengths in dots.
constexpr double caption_word_gap = 8;
constexpr double scale_bar_room = 220;
constexpr double key_room = 450;

std::string metric_length(double meters) {
    if (meters >= 1000) return format_number(meters / 1000) + " km";
    if (meters >= 1) return format_number(meters) + " m";
    if (meters >= 0.01) return format_number(meters * 100) + " cm";
    if (meters >= 0.001) return format_number(meters * 1000) + " mm";
    return format_number(meters * 1e6) + " µm";
}

}  // namespace

Caption::Caption(const Frame& frame, const PictureOptions& options, const Backdrop& backdrop,
                 const Tint& tint, double page_width, double page_height)
    : frame_(frame),
      backdrop_(backdrop),
      tint_(tint),
      battle_(frame, options.battlefield),
      heading_(frame, page_width, options.is_film ? "frame" : "step"),
      legend_(frame, options, tint, page_width - 2 * page_margin),
      is_metric_(options.is_in_meters || is_in_meters(frame, options.battlefield)),
      page_height_(page_height) {
    const double width = page_width - 2 * page_margin;
    const double top = heading_.bottom();

    // The key and the scale bar follow the legend, on its last line if they fit there.
    std::uint64_t agents = 0;
    for (const SpeciesFrame& species : frame.species) agents += species.ids.size() + species.dead;
    const bool keyed = agents > SpeciesStyles::max_shapes;
    key_y_ = backdrop.key_height() + tint.key_height() + battle_.key_height() + legend_.end().y +
             (keyed ? 28 : 0);
    const double below_key = key_y_ + (keyed ? 12 : 0);
    const bool fits = (keyed ? key_room : legend_.end().x) + scale_bar_room <= width;
    scale_bar_y_ = fits ? key_y_ : below_key + 28;
    const double foot = std::max(scale_bar_y_, below_key) + page_margin - 4;

    const double world_height =
        View(frame.scenery, {0, 0, width, width}, options.region).bounds().height;
    if (page_height_ <= 0) page_height_ = top + std::max(world_height, 8.0) + foot;
    world_room_ = {page_margin, top, width, std::max(page_height_ - top - foot, 8.0)};
    key_y_ += world_room_.bottom();
    scale_bar_y_ += world_room_.bottom();
}

void Caption::draw(cairo_t* cr, const View& view, const Density* density) const {
    heading_.draw(cr);
    backdrop_.draw_key(cr, {page_margin, world_room_.bottom()}, world_room_.width);
    const double below_backdrop_key = world_room_.bottom() + backdrop_.key_height();
    tint_.draw_key(cr, {page_margin, below_backdrop_key}, world_room_.width);
    const double below_tint_key = below_backdrop_key + tint_.key_height();
    battle_.draw_key(cr, {page_margin, below_tint_key}, world_room_.width);
    legend_.draw(cr, {page_margin, below_tint_key + battle_.key_height()});
    draw_scale_bar(cr, view, {world_room_.right(), scale_bar_y_});
    if (density == nullptr) return;
    const Box bar{page_margin, key_y_ - 11, std::min(220.0, world_room_.width / 2), 11};
    density->draw_key(cr, bar);
    const std::string unit =
        !is_metric_ ? "square unit" : fmt::format("({})²", metric_length(frame_.meters_per_unit));
    Label("agents per " + unit, note_style, world_room_.width - bar.width - caption_word_gap)
        .draw(cr, {bar.right() + caption_word_gap, key_y_});
}

void Caption::draw_scale_bar(cairo_t* cr, const View& view, Spot right_end) const {
    const double dots_a_meter = view.scale() / frame_.meters_per_unit;
    const double length = round_number_below(120 / dots_a_meter);
    const double left = right_end.x - length * dots_a_meter;
    const double y = right_end.y - 5.5;
    add_line(cr, {left, y}, {right_end.x, y});
    for (const double x : {left, right_end.x}) add_line(cr, {x, y - 5}, {x, y + 5});
    stroke(cr, colors::faint_ink, 1.6);

    const std::string text =
        !is_metric_ ? fmt::format("{} {}{}", format_number(length), frame_.board ? "cell" : "unit",
                                  length == 1 ? "" : "s")
                    : metric_length(length);
    Label(text, note_style).draw(cr, {left - caption_word_gap, right_end.y}, 1);
}

}  // namespace throng::draw
