#include "throng/draw/caption.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/draw/canvas.h"
#include "throng/draw/fish.h"
#include "throng/draw/label.h"

namespace throng::draw {
namespace {

// Lengths in dots.
constexpr double margin = 24;
constexpr double row_height = 26;
constexpr double icon_width = 36;
constexpr double word_gap = 8;
constexpr double entry_gap = 24;
constexpr double scale_bar_room = 220;
constexpr double key_room = 32;

constexpr TextStyle title_style{24, colors::ink, true};
constexpr TextStyle name_style{16, colors::ink, true};
constexpr TextStyle note_style{16, colors::faint_ink};

std::string counters(double alive, double dead) {
    std::string text = format_number(alive) + " alive";
    if (dead > 0) text += ", " + format_number(dead) + " dead";
    return text;
}

std::string clock_text(const Frame& frame) {
    const auto step = static_cast<double>(frame.step);
    std::string text = "step " + format_number(step);
    if (frame.seconds_per_step != 1)
        text += " · " + format_number(step * frame.seconds_per_step) + " s";
    return text;
}

std::string metric_length(double meters) {
    if (meters >= 1000) return format_number(meters / 1000) + " km";
    if (meters >= 1) return format_number(meters) + " m";
    if (meters >= 0.01) return format_number(meters * 100) + " cm";
    if (meters >= 0.001) return format_number(meters * 1000) + " mm";
    return format_number(meters * 1e6) + " µm";
}

double ever_alive(const SpeciesFrame& species) {
    return static_cast<double>(species.ids.size() + species.dead);
}

}  // namespace

// Room is measured for the widest counters that the run can come to, not for the present ones, so
// that nothing shifts from one frame of a movie to the next.
Caption::Caption(const Frame& frame, double page_width, double page_height)
    : frame_(frame), page_height_(page_height) {
    const double width = page_width - 2 * margin;
    const double clock_room = frame.seconds_per_step == 1 ? 130 : 230;
    title_width_ = std::max(width - clock_room, width / 3);
    const int title_lines = Label(frame.title, title_style, title_width_, 2).lines();
    const double top = margin + 4 + title_lines * title_style.size * Label::line_spacing;

    double agents = 0;
    name_width_ = std::min(width / 4, 160.0);
    entry_width_ = icon_width;
    for (const SpeciesFrame& species : frame.species) {
        const double count = ever_alive(species);
        if (count == 0) continue;
        listed_.push_back(&species);
        agents += count;
        entry_width_ = std::max(entry_width_,
                                icon_width + Label(species.name, name_style, name_width_).width() +
                                    word_gap + Label(counters(count, count), note_style).width());
    }
    entry_width_ = std::min(entry_width_, width) + entry_gap;
    legend_columns_ = std::max(static_cast<int>((width + entry_gap) / entry_width_), 1);
    const int entries = static_cast<int>(listed_.size());
    const int rows = (entries + legend_columns_ - 1) / legend_columns_;

    // The scale bar shares the legend's only row where there is room, and no key.
    const bool keyed = agents > Cast::max_shapes;
    const bool shared = !keyed && entries * entry_width_ + scale_bar_room <= width;
    const bool stacked = keyed && width < 680;
    footer_y_ = (shared ? 1 : rows + 1) * row_height + 6 + (stacked ? key_room + 8 : 0);
    const double foot = footer_y_ + (keyed && !stacked ? key_room : margin - 4);

    const double world_height = View(frame.scenery, {0, 0, width, width}).bounds().height;
    if (page_height_ <= 0) page_height_ = top + std::max(world_height, 8.0) + foot;
    world_room_ = {margin, top, width, std::max(page_height_ - top - foot, 8.0)};
    footer_y_ += world_room_.bottom();
}

void Caption::draw(cairo_t* cr, const View& view, const Density* density) const {
    draw_heading(cr);
    draw_legend(cr);
    draw_scale_bar(cr, view, {world_room_.right(), footer_y_});
    if (density == nullptr) return;
    const double y = footer_y_ - (world_room_.width < 680 ? key_room + 8 : 0);
    const Box bar{margin, y - 11, std::min(220.0, world_room_.width / 2), 11};
    density->draw_key(cr, bar);
    const std::string unit = frame_.meters_per_unit == 1
                                 ? "square unit"
                                 : fmt::format("({})²", metric_length(frame_.meters_per_unit));
    Label("agents per " + unit, note_style, world_room_.width - bar.width - word_gap)
        .draw(cr, {bar.right() + word_gap, y});
}

void Caption::draw_heading(cairo_t* cr) const {
    const double baseline = margin + 16;
    Label(frame_.title, title_style, title_width_, 2).draw(cr, {margin, baseline});
    Label(clock_text(frame_), note_style, world_room_.width - title_width_)
        .draw(cr, {world_room_.right(), baseline}, 1);
}

void Caption::draw_legend(cairo_t* cr) const {
    double longest = 0;
    for (const SpeciesFrame* species : listed_) longest = std::max(longest, species->body_length);
    int column = 0;
    double y = world_room_.bottom() + row_height + 6;
    for (const SpeciesFrame* species : listed_) {
        double x = margin + column * entry_width_;
        const double end = x + entry_width_ - entry_gap;
        draw_fish(cr, {.center = {x + 15, y - 5.5},
                       .length = species->body_length < longest ? 22.0 : 30.0,
                       .color = rgb(species->color)});
        x += icon_width;
        const Label name(species->name, name_style, name_width_);
        name.draw(cr, {x, y});
        x += name.width() + word_gap;
        const auto dead = static_cast<double>(species->dead);
        Label(counters(ever_alive(*species) - dead, dead), note_style, end - x + 1)
            .draw(cr, {x, y});
        if (++column == legend_columns_) {
            column = 0;
            y += row_height;
        }
    }
}

void Caption::draw_scale_bar(cairo_t* cr, const View& view, Spot right_end) const {
    const double dots_a_meter = view.scale() / frame_.meters_per_unit;
    const double length = round_number_below(120 / dots_a_meter);
    const double left = right_end.x - length * dots_a_meter;
    const double y = right_end.y - 5.5;
    add_line(cr, {left, y}, {right_end.x, y});
    for (const double x : {left, right_end.x}) add_line(cr, {x, y - 5}, {x, y + 5});
    stroke(cr, colors::faint_ink, 1.6);

    // A scenario that leaves meters_per_unit at 1 has most likely not thought of meters.
    const std::string text =
        frame_.meters_per_unit == 1
            ? fmt::format("{} unit{}", format_number(length), length == 1 ? "" : "s")
            : metric_length(length);
    Label(text, note_style).draw(cr, {left - word_gap, right_end.y}, 1);
}

}  // namespace throng::draw
