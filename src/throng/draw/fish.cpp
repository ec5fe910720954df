#include "throng/draw/fish.h"

#include <algorithm>

#include "throng/draw/canvas.h"

namespace throng::draw {
namespace {

// Lengths in dots.
constexpr double min_outlined_length = 9;
constexpr double min_eyed_length = 20;
constexpr double max_length = 2000;  // Cairo's coordinates are fixed-point, and overflow

/// The fewer the agents, the more room there is to enlarge them.
double min_length(double agents) {
    return std::clamp(260 / std::sqrt(agents), 7.0, 15.0);
}

// The outlines below are of a fish of length 1 that is centered at the origin and looks along x.

void add_dart(cairo_t* cr) {
    cairo_move_to(cr, 0.5, 0);
    cairo_line_to(cr, 0.25, 0.18);
    cairo_line_to(cr, -0.5, 0);
    cairo_line_to(cr, 0.25, -0.18);
    cairo_close_path(cr);
}

void add_body_and_tail(cairo_t* cr) {
    cairo_move_to(cr, 0.5, 0);
    cairo_curve_to(cr, 0.36, 0.19, 0.02, 0.18, -0.28, 0.03);
    cairo_line_to(cr, -0.5, 0.16);
    cairo_line_to(cr, -0.43, 0);
    cairo_line_to(cr, -0.5, -0.16);
    cairo_line_to(cr, -0.28, -0.03);
    cairo_curve_to(cr, 0.02, -0.18, 0.36, -0.19, 0.5, 0);
    cairo_close_path(cr);
}

}  // namespace

void draw_fish(cairo_t* cr, const Fish& fish) {
    const bool outlined = fish.length >= min_outlined_length;
    // Seen head on, a fish is still as long as it is thick.
    const double along = fish.length * std::max(fish.foreshortening, 0.4);
    const Spot ahead{fish.forward.x * along, fish.forward.y * along};
    const Spot aside{-fish.forward.y * fish.length, fish.forward.x * fish.length};
    {
        const SavedState saved(cr);
        const cairo_matrix_t pose{ahead.x, ahead.y, aside.x, aside.y, fish.center.x, fish.center.y};
        cairo_transform(cr, &pose);
        (outlined ? add_body_and_tail : add_dart)(cr);
    }
    if (!outlined) {
        fill(cr, legible(fish.color));
        return;
    }
    // A light rim keeps overlapping fish apart. A pale fish needs a dark one against the water.
    set_color(cr, is_pale(fish.color) ? colors::faint_ink : colors::water);
    cairo_set_line_width(cr, std::min(0.07 * fish.length, 1.6));
    cairo_stroke_preserve(cr);
    fill(cr, fish.color);
    if (fish.length < min_eyed_length) return;
    const double up = aside.y < 0 ? 0.025 : -0.025;
    add_circle(cr,
               {fish.center.x + 0.33 * ahead.x + up * aside.x,
                fish.center.y + 0.33 * ahead.y + up * aside.y},
               0.032 * along);
    fill(cr, is_pale(fish.color) ? colors::ink : colors::paper);
}

Cast cast_of(const Frame& frame, const View& view) {
    std::vector<const SpeciesFrame*> present;
    double smallest = HUGE_VAL;
    double agents = 0;  // with the dead, so that sizes hold still in a movie
    for (const SpeciesFrame& species : frame.species) {
        if (!species.ids.empty()) present.push_back(&species);
        smallest = std::min(smallest, species.body_length);
        agents += static_cast<double>(species.ids.size() + species.dead);
    }
    std::sort(present.begin(), present.end(), [](const auto* a, const auto* b) {
        return std::pair(a->ids.size(), a) < std::pair(b->ids.size(), b);
    });

    Cast cast;
    std::size_t shapes = 0;
    for (const SpeciesFrame* species : present) {
        shapes += species->ids.size();
        if (shapes > Cast::max_shapes) {
            cast.crowds.push_back(species);
            continue;
        }
        // Enlarged or not, a predator stays larger than its prey.
        const double ratio = smallest > 0 ? species->body_length / smallest : 1;
        const double least = min_length(agents) * std::min(std::sqrt(ratio), 2.0);
        const double dots = std::clamp(species->body_length * view.scale(), least, max_length);
        cast.shoals.push_back({species, dots / view.scale()});
    }
    std::sort(cast.shoals.begin(), cast.shoals.end(), [](const Shoal& a, const Shoal& b) {
        return std::pair(a.body_length, a.species) < std::pair(b.body_length, b.species);
    });
    return cast;
}

Fish fish_of(const Shoal& shoal, std::size_t agent, int dimensions, const View& view,
             const Point& offset) {
    const SpeciesFrame& species = *shoal.species;
    const Point position = moved(point_at(species.positions, agent, dimensions), offset);
    const Projected seen = view.project(position);
    const Point one_dot_ahead =
        moved(position, point_at(species.headings, agent, dimensions), 1 / seen.scale);
    const Spot ahead = view.project(one_dot_ahead).spot;
    const double seen_share = std::hypot(ahead.x - seen.spot.x, ahead.y - seen.spot.y);

    Fish fish{
        .center = seen.spot, .length = shoal.body_length * seen.scale, .color = rgb(species.color)};
    if (seen_share > 1e-6) {
        fish.forward = {(ahead.x - seen.spot.x) / seen_share, (ahead.y - seen.spot.y) / seen_share};
        fish.foreshortening = std::min(seen_share, 1.0);
    }
    return fish;
}

}  // namespace throng::draw
