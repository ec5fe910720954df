#include "throng/draw/scene/battle_marks.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "throng/draw/canvas.h"
#include "throng/draw/heading.h"
#include "throng/draw/interval.h"
#include "throng/draw/scene/region.h"

namespace throng::draw {
namespace {

using Outcome = Shot::Outcome;

/// A piece of a shot on the page.
struct Tracer {
    Spot from;
    Spot to;
    bool arrives = true;  ///< `to` is its target, and not an edge
};

/// The shares of the way from `from` to `to` between which it lies in `region`.
std::optional<Interval> part_within(const Region& region, const Point& from, const Point& to) {
    Interval part{0, 1};
    for (std::size_t axis = 0; axis < from.size(); ++axis) {
        const double way = to[axis] - from[axis];
        const double below = region.low[axis] - from[axis];
        const double above = region.high[axis] - from[axis];
        if (way == 0) {
            if (below > 0 || above < 0) return std::nullopt;
            continue;
        }
        part = {std::max(part.low, std::min(below / way, above / way)),
                std::min(part.high, std::max(below / way, above / way))};
    }
    return part.low <= part.high ? std::optional(part) : std::nullopt;
}

/// A shot that crosses a seam has a piece on each side of it.
std::vector<Tracer> tracers_of(const Shot& shot, const Scenery& scenery, const View& view) {
    const Point& start = shot.shooter.position;
    const Point way = moved(shot.target.position, start, -1);
    std::vector<Tracer> tracers;
    for (const Point& offset :
         seam_offsets(scenery, moved(start, way, 0.5), std::hypot(way[0], way[1], way[2]) / 2)) {
        const Point from = moved(start, offset);
        if (const auto part = part_within(view.shown(), from, moved(from, way)))
            tracers.push_back({view.project(moved(from, way, part->low)).spot,
                               view.project(moved(from, way, part->high)).spot, part->high == 1});
    }
    return tracers;
}

/// Many are thinner and paler, so that the agents still show.
double weight_among(std::size_t marks) {
    return std::clamp(6 / std::sqrt(static_cast<double>(marks) + 1), 0.4, 1.0);
}

void draw_tracer(cairo_t* cr, const Tracer& tracer, Outcome outcome, Color color, double weight) {
    constexpr double ring = 7;  // dots
    add_line(cr, tracer.from, tracer.to);
    if (outcome == Outcome::miss) {
        stroke(cr, color, 0.9, 0.7 * weight);
        return;
    }
    if (tracer.arrives) add_circle(cr, tracer.to, ring * weight);
    stroke(cr, color, 2.2 * weight);
}

void add_cross(cairo_t* cr, Spot center, double arm) {
    for (const double rise : {-arm, arm})
        add_line(cr, {center.x - arm, center.y - rise}, {center.x + arm, center.y + rise});
}

Color line_color(const SpeciesFrame& species, Color ground) {
    return is_pale(ground) ? legible(rgb(species.color)) : rgb(species.color);
}

}  // namespace

BattleMarks::BattleMarks(const Frame& frame, const Battlefield* battlefield)
    : frame_(frame),
      cover_(battlefield && !battlefield->cover.values.empty() ? &battlefield->cover : nullptr),
      has_key_((battlefield != nullptr && battlefield->has_fire) ||
               std::any_of(frame.shots.begin(), frame.shots.end(),
                           [](const Shot& shot) { return shot.outcome != Outcome::kill; }) ||
               std::any_of(frame.species.begin(), frame.species.end(),
                           [](const SpeciesFrame& species) { return !species.fallen.empty(); })) {}

void BattleMarks::draw_cover(cairo_t* cr, const View& view) const {
    if (cover_) paint_cover(cr, *cover_, frame_.scenery, view);
}

void BattleMarks::draw_fallen_and_shots(cairo_t* cr, const View& view, Color ground) const {
    draw_fallen(cr, view, ground);
    for (const Outcome outcome : {Outcome::miss, Outcome::hit})
        draw_shots(cr, view, ground, outcome);
}

void BattleMarks::draw_fallen(cairo_t* cr, const View& view, Color ground) const {
    const int dimensions = frame_.scenery.dimensions;
    double agents = 1;  // with the dead, so that sizes hold still in a movie
    for (const SpeciesFrame& species : frame_.species)
        agents += static_cast<double>(species.ids.size() + species.dead);
    const double arm = std::clamp(70 / std::sqrt(agents), 1.6, 3.6);
    for (const SpeciesFrame& species : frame_.species) {
        std::vector<Point> places;
        for (std::size_t one = 0; one < species.fallen.size() / dimensions; ++one)
            if (const Point place = point_at(species.fallen, one, dimensions);
                holds(view.shown(), place))
                places.push_back(place);
        const std::size_t stride = thinning_stride(places.size(), max_fallen);
        for (std::size_t one = 0; one < places.size(); one += stride)
            add_cross(cr, view.project(places[one]).spot, arm);
        stroke(cr, mix(line_color(species, ground), colors::ink, 0.3), 0.42 * arm, 0.8);
    }
}

void BattleMarks::draw_shots(cairo_t* cr, const View& view, Color ground, Outcome outcome) const {
    std::vector<Shot> shown;
    if (view.is_zoomed()) {
        std::copy_if(frame_.shots.begin(), frame_.shots.end(), std::back_inserter(shown),
                     [&](const Shot& shot) {
                         return shot.outcome == outcome &&
                                !tracers_of(shot, frame_.scenery, view).empty();
                     });
    }
    const std::vector<Shot> sample =
        sample_of_shots(view.is_zoomed() ? shown : frame_.shots, outcome, max_shots);
    for (const Shot& shot : sample)
        for (const Tracer& tracer : tracers_of(shot, frame_.scenery, view))
            draw_tracer(cr, tracer, outcome,
                        line_color(frame_.species[shot.shooter.species], ground),
                        weight_among(sample.size()));
}

void BattleMarks::draw_key(cairo_t* cr, Spot corner, double width) const {
    if (!has_key_) return;
    constexpr double icon = 36;  // dots, as are the next two
    constexpr double gap = 20;
    constexpr double widest = 620;
    const SavedState saved(cr);
    const double zoom = std::min(1.0, width / widest);
    cairo_translate(cr, corner.x, corner.y + key_height() - 1.5);
    cairo_scale(cr, zoom, zoom);
    double left = 0;
    const auto name = [&](const char* text, double after) {
        const Label label(text, note_style);
        label.draw(cr, {left + after, 5.5});
        left += after + label.width() + gap;
    };
    draw_tracer(cr, {{left, 0}, {left + 21, 0}}, Outcome::hit, colors::faint_ink, 1);
    name("hit", icon);
    draw_tracer(cr, {{left, 0}, {left + 28, 0}}, Outcome::miss, colors::ink, 1);
    name("miss", icon);
    add_cross(cr, {left + 5, 0}, 4);
    stroke(cr, colors::faint_ink, 1.7);
    name("fallen", icon / 2);
    if (cover_) {
        const Box swatch{left, -8, 28, 16};
        add_box(cr, swatch);
        hatch_cover(cr, swatch, 1);
        name("cover", icon);
    }
    const auto are_many = [&](Outcome outcome) {
        return std::cmp_greater(
            std::count_if(frame_.shots.begin(), frame_.shots.end(),
                          [&](const Shot& shot) { return shot.outcome == outcome; }),
            max_shots);
    };
    if (are_many(Outcome::hit) || are_many(Outcome::miss)) name("(a sample of the shots)", 0);
}

}  // namespace throng::draw
