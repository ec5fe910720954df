#include <algorithm>
#include <array>

#include "throng/draw/canvas.h"
#include "throng/draw/scene/scene.h"

namespace throng::draw {
namespace {

/// Trails fade in this many steps. Each band is one stroke, so joints are not painted twice.
constexpr int band_count = 8;

using Polyline = std::vector<Spot>;

/// What brings `to` next to `from` if the shortest way between them crosses a seam; else zero.
Point seam_jump(const Scenery& scenery, const Point& from, const Point& to) {
    Point jump{};
    for (int axis = 0; scenery.wraps && axis < scenery.dimensions; ++axis)
        jump[axis] = scenery.size[axis] * std::round((from[axis] - to[axis]) / scenery.size[axis]);
    return jump;
}

void add_trail(const Scene& scene, const SpeciesFrame& species, std::size_t agent,
               std::array<std::vector<Polyline>, band_count>& bands) {
    const Scenery& scenery = scene.frame.scenery;
    const auto spot = [&](const Point& point) { return scene.view.project(point).spot; };
    Trails::Mark from{point_at(species.positions, agent, scenery.dimensions), 0};
    int open_band = -1;
    for (const Trails::Mark& to :
         scene.trails->marks(species.name, species.ids[agent], scene.frame.step)) {
        const int band = std::min(static_cast<int>(from.age * band_count), band_count - 1);
        std::vector<Polyline>& lines = bands[band];
        if (band != open_band) lines.push_back({spot(from.position)});
        open_band = band;
        const Point jump = seam_jump(scenery, from.position, to.position);
        if (jump != Point{}) {
            // In 2-D both halves run on to the edge, where they are clipped.
            const bool flat = scenery.dimensions == 2;
            if (flat) lines.back().push_back(spot(moved(to.position, jump)));
            lines.emplace_back();
            if (flat) lines.back().push_back(spot(moved(from.position, jump, -1)));
        }
        lines.back().push_back(spot(to.position));
        from = to;
    }
}

}  // namespace

void draw_wakes(cairo_t* cr, const Scene& scene, const Shoal& shoal, std::size_t first,
                std::size_t last) {
    if (scene.trails == nullptr) return;
    std::array<std::vector<Polyline>, band_count> bands;
    for (std::size_t agent = first; agent < last; ++agent)
        add_trail(scene, *shoal.species, agent, bands);

    const double width = std::clamp(0.08 * shoal.body_length * scene.view.scale(), 0.8, 3.0);
    const Color own =
        shoal.tint->values_of(*shoal.species) ? colors::faint_ink : rgb(shoal.species->color);
    const bool is_light_on_dark = is_pale(own) && !is_pale(scene.backdrop.color());
    const Color color = is_light_on_dark ? own : legible(own);
    const double opacity = is_light_on_dark ? 0.9 : 0.42;
    for (int band = 0; band < band_count; ++band) {
        for (const Polyline& line : bands[band]) {
            cairo_new_sub_path(cr);
            for (const Spot spot : line) cairo_line_to(cr, spot.x, spot.y);
        }
        stroke(cr, color, width, opacity * (band_count - band) / band_count);
    }
}

}  // namespace throng::draw
