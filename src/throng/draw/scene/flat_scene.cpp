#include "throng/draw/canvas.h"
#include "throng/draw/scene/scene.h"

namespace throng::draw {
namespace {

/// The world's outline, `margin` dots farther out.
void add_outline(cairo_t* cr, const Scene& scene, double margin) {
    const Box& box = scene.view.bounds();
    if (scene.frame.scenery.round)
        add_circle(cr, box.center(), box.width / 2 + margin);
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

}  // namespace

void draw_flat_scene(cairo_t* cr, const Scene& scene) {
    constexpr double wall_width = 4;
    const bool wraps = scene.frame.scenery.wraps;
    add_outline(cr, scene, wraps ? 0 : 1);
    fill(cr, scene.backdrop.color());
    add_outline(cr, scene, wraps ? 0.6 : wall_width / 2);
    stroke_edge(cr, wraps, wall_width);

    const SavedState saved(cr);
    add_outline(cr, scene, 0);
    cairo_clip(cr);
    scene.backdrop.paint(cr, scene.view);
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
    for (const Shoal& shoal : scene.styles.shoals) draw_shoal(cr, scene, shoal);
}

}  // namespace throng::draw
