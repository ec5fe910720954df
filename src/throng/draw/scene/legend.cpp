#include "throng/draw/scene/legend.h"

#include <algorithm>

#include "throng/draw/canvas.h"
#include "throng/draw/label.h"
#include "throng/draw/scene/sprite.h"
#include "throng/simulation/board.h"

namespace throng::draw {
namespace {

// Lengths in dots.
constexpr double row_height = 26;
constexpr double icon_width = 36;
constexpr double mood_icon_width = 28;
constexpr double word_gap = 8;
constexpr double entry_gap = 20;

constexpr std::size_t max_table_rows = 6;  // a longer table may go on side by side

constexpr TextStyle name_style{16, colors::ink, true};
constexpr TextStyle counter_style{16, colors::faint_ink};

std::string counters(std::uint64_t alive, std::uint64_t dead) {
    std::string text = format_number(static_cast<double>(alive)) + " alive";
    if (dead > 0) text += ", " + format_number(static_cast<double>(dead)) + " dead";
    return text;
}

std::string mood_counter(std::uint64_t count, bool bold) {
    return format_number(static_cast<double>(count)) + (bold ? " bold" : " timid");
}

void draw_cell_icon(cairo_t* cr, Spot center, Color color) {
    const Box square{center.x - 7, center.y - 7, 14, 14};
    add_box(cr, square);
    fill(cr, color);
    add_box(cr, square);
    stroke(cr, colors::wall, 1);
}

}  // namespace

Legend::Legend(const Frame& frame, const PictureOptions& options, const Tint& tint, double width)
    : zoom_(frame.species.size() > 12 ? 0.7 : 1),
      name_width_(std::min(width / 3, 240.0)),
      has_cells_(frame.board != nullptr),
      is_film_(options.is_film),
      animal_(options.animal) {
    if (std::any_of(frame.species.begin(), frame.species.end(),
                    [](const SpeciesFrame& species) { return !species.boldness.empty(); })) {
        columns_ = columns_for(frame);
        zoom_ = std::min(zoom_, width / columns_->end);
    }
    const double room = width / zoom_;
    Spot next{0, row_height + 6 / zoom_};
    for (const SpeciesFrame& species : frame.species) {
        const std::uint64_t all =
            frame.board ? frame.board->whole().area() : species.ids.size() + species.dead;
        if (all == 0) continue;
        // Room for the widest counters that deaths can bring, so that nothing shifts in a movie.
        const double needed =
            columns_ ? columns_->end
                     : icon_width + Label(species.name, name_style, name_width_).width() +
                           word_gap + Label(counters(all, all), counter_style).width() + 1;
        const bool own_row = columns_ && frame.species.size() <= max_table_rows;
        if (next.x > 0 && (own_row || next.x + needed > room)) next = {0, next.y + row_height};
        entries_.push_back({&species, next, std::min(needed, room), tint.of(species),
                            tint.values_of(species) != nullptr, alive_in(frame, species)});
        next.x += needed + entry_gap;
    }
    end_ = {next.x * zoom_, next.y * zoom_};
}

Legend::Columns Legend::columns_for(const Frame& frame) const {
    double name = 0;
    std::uint64_t most = 0;
    for (const SpeciesFrame& species : frame.species) {
        name = std::max(name, Label(species.name, name_style, name_width_).width());
        most = std::max(most, species.ids.size() + species.dead);
    }
    const auto room = [](const std::string& text) { return Label(text, counter_style).width(); };
    Columns columns{.counters = icon_width + name + 2 * word_gap};
    columns.bold = columns.counters + room(counters(most, most)) + entry_gap;
    columns.timid = columns.bold + mood_icon_width + room(mood_counter(most, true)) + entry_gap;
    columns.end = columns.timid + mood_icon_width + room(mood_counter(most, false));
    return columns;
}

void Legend::draw_moods(cairo_t* cr, const Entry& entry, const Columns& columns) {
    const SpeciesFrame& species = *entry.species;
    for (const bool bold : {true, false}) {
        const double left = entry.start.x + (bold ? columns.bold : columns.timid);
        draw_sprite(cr, {.center = {left + 11, entry.start.y - 5.5},
                         .length = 22,
                         .color = entry.color,
                         .figure = species.figure,
                         .boldness = bold ? 1 : 0,
                         .is_tinted = entry.is_tinted});
        const auto count = std::count_if(species.boldness.begin(), species.boldness.end(),
                                         [&](float boldness) { return is_bold(boldness) == bold; });
        Label(mood_counter(count, bold), counter_style)
            .draw(cr, {left + mood_icon_width, entry.start.y});
    }
}

void Legend::draw(cairo_t* cr, Spot corner) const {
    const SavedState saved(cr);
    cairo_translate(cr, corner.x, corner.y);
    cairo_scale(cr, zoom_, zoom_);
    double longest = 0;
    for (const Entry& entry : entries_) longest = std::max(longest, entry.species->body_length);
    for (const Entry& entry : entries_) {
        const auto& [species, start, width, color, is_tinted, alive] = entry;
        const bool large = species->figure != Glyph::marker && species->body_length == longest;
        const Spot icon{start.x + 15, start.y - 5.5};
        if (has_cells_) {
            draw_cell_icon(cr, icon, color);
        } else {
            draw_sprite(cr, {.center = icon,
                             .length = large ? 30.0 : 22.0,
                             .color = color,
                             .figure = species->figure,
                             .animal = animal_});
        }
        const Label name(species->name, name_style, name_width_);
        name.draw(cr, {start.x + icon_width, start.y});
        const double used = columns_ ? columns_->counters : icon_width + name.width() + word_gap;
        Label(is_film_ ? format_number(static_cast<double>(alive)) + " tracked"
                       : counters(alive, species->dead),
              counter_style, width - used)
            .draw(cr, {start.x + used, start.y});
        if (columns_ && !species->boldness.empty()) draw_moods(cr, entry, *columns_);
    }
}

}  // namespace throng::draw
