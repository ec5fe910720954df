#include "throng/draw/canvas.h"
#include "throng/draw/scene/scene.h"

namespace throng::draw {
namespace {

constexpr double wall_width = 4;  // dots

/// The world's outline, `margin` dots farther out.
void add_outline(cairo_t* cr, const Scene& scene, double margin) {
    const Box box = flat_box(scene.frame.scenery, scene.view);
    if (scene.frame.scenery.round)
        add_circle(cr, box.center(),
                   wall_radius(scene.frame.scenery) * scene.view.scale() + margin);
    else
        add_box(cr, {box.left - margin, box.top - margin, box.width + 2 * margin,
                     box.height + 2 * margin});
}

void draw_shoal(cairo_t* cr, const Scene& scene, const Shoal& shoal) {
    for (std::size_t agent = 0; agent < shoal.species->ids.size(); ++agent) {
        const Point position = point_at(shoal.species->positions, agent, 2);
        for (const Point& offset :
             seam_offsets(scene.frame.scenery, position, shoal.body_length / 2))
            draw_sprite(cr, sprite_of(shoal, agent, 2, scene.view, offset));
    }
}

void draw_flat_world(cairo_t* cr, const Scene& scene) {
    const bool wraps = scene.frame.scenery.wraps;
    add_outline(cr, scene, wraps ? 0 : 1);
    fill(cr, scene.backdrop.color());
    add_outline(cr, scene, wraps ? 0.6 : wall_width / 2);
    stroke_edge(cr, wraps, wall_width);

    const SavedState saved(cr);
    add_outline(cr, scene, 0);
    cairo_clip(cr);
    if (scene.view.is_zoomed()) {
        add_box(cr, scene.view.bounds());
        cairo_clip(cr);
    }
    scene.backdrop.paint(cr, scene.view);
    scene.battle.draw_cover(cr, scene.view);
    if (scene.frame.board) draw_cells(cr, scene.frame, scene.view);
    if (scene.density && scene.backdrop.has_layer()) {
        // A crowd covers all of its ground, so the layer must show through.
        cairo_push_group(cr);
        scene.density->paint(cr);
        cairo_pop_group_to_source(cr);
        cairo_paint_with_alpha(cr, 0.3);
    } else if (scene.density) {
        scene.density->paint(cr);
    }
    for (const Shoal& shoal : scene.styles.shoals)
        draw_wakes(cr, scene, shoal, 0, shoal.species->ids.size());
    draw_obstacles(cr, scene.frame.scenery, scene.view, scene.backdrop.color());
    scene.battle.draw_fallen_and_shots(cr, scene.view, scene.backdrop.color());
    for (const Shoal& shoal : scene.styles.shoals) draw_shoal(cr, scene, shoal);
}

}  // namespace

void draw_flat_scene(cairo_t* cr, const Scene& scene) {
    const SavedState saved(cr);
    if (scene.view.is_zoomed()) {
        // Where the region ends at the world's edge, there is room for the wall.
        const Region& shown = scene.view.shown();
        const Point& size = scene.frame.scenery.size;
        const auto room = [](bool is_at_edge) { return is_at_edge ? wall_width : 0; };
        const Box& box = scene.view.bounds();
        const Spot from{box.left - room(shown.low[0] <= 0),
                        box.top - room(shown.high[1] >= size[1])};
        const Spot to{box.right() + room(shown.high[0] >= size[0]),
                      box.bottom() + room(shown.low[1] <= 0)};
        add_box(cr, {from.x, from.y, to.x - from.x, to.y - from.y});
        cairo_clip(cr);
    }
    draw_flat_world(cr, scene);
}

}  // namespace throng::draw
