#include "throng/draw/legend.h"

#include <algorithm>

#include "throng/draw/canvas.h"
#include "throng/draw/fish.h"
#include "throng/draw/label.h"

namespace throng::draw {
namespace {

// Lengths in dots.
constexpr double row_height = 26;
constexpr double icon_width = 36;
constexpr double word_gap = 8;
constexpr double entry_gap = 20;

constexpr TextStyle name_style{16, colors::ink, true};
constexpr TextStyle counter_style{16, colors::faint_ink};

std::string counters(std::uint64_t alive, std::uint64_t dead) {
    std::string text = format_number(static_cast<double>(alive)) + " alive";
    if (dead > 0) text += ", " + format_number(static_cast<double>(dead)) + " dead";
    return text;
}

}  // namespace

Legend::Legend(const Frame& frame, double width)
    : zoom_(frame.species.size() > 12 ? 0.7 : 1), name_width_(std::min(width / 3, 240.0)) {
    const double room = width / zoom_;
    Spot next{0, row_height + 6 / zoom_};
    for (const SpeciesFrame& species : frame.species) {
        const std::uint64_t all = species.ids.size() + species.dead;
        if (all == 0) continue;
        // Room for the widest counters that deaths can bring, so that nothing shifts in a movie.
        const double needed = icon_width + Label(species.name, name_style, name_width_).width() +
                              word_gap + Label(counters(all, all), counter_style).width() + 1;
        if (next.x > 0 && next.x + needed > room) next = {0, next.y + row_height};
        entries_.push_back({&species, next, std::min(needed, room)});
        next.x += needed + entry_gap;
    }
    end_ = {next.x * zoom_, next.y * zoom_};
}

void Legend::draw(cairo_t* cr, Spot corner) const {
    const SavedState saved(cr);
    cairo_translate(cr, corner.x, corner.y);
    cairo_scale(cr, zoom_, zoom_);
    double longest = 0;
    for (const Entry& entry : entries_) longest = std::max(longest, entry.species->body_length);
    for (const auto& [species, start, width] : entries_) {
        draw_fish(cr, {.center = {start.x + 15, start.y - 5.5},
                       .length = species->body_length < longest ? 22.0 : 30.0,
                       .color = rgb(species->color)});
        const Label name(species->name, name_style, name_width_);
        name.draw(cr, {start.x + icon_width, start.y});
        const double used = icon_width + name.width() + word_gap;
        Label(counters(species->ids.size(), species->dead), counter_style, width - used)
            .draw(cr, {start.x + used, start.y});
    }
}

}  // namespace throng::draw
