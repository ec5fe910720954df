#include <algorithm>

#include "throng/draw/canvas.h"
#include "throng/draw/label.h"
#include "throng/draw/scene/region.h"
#include "throng/draw/scene/scene.h"

namespace throng::draw {
namespace {

constexpr double haze = 0.6;  // how far the farthest things fade into the backdrop
constexpr double edge_width = 1.4;

/// An agent, or without a shoal a spherical obstacle.
struct Body {
    Projected seen;
    const Shoal* shoal = nullptr;
    std::size_t agent = 0;
    Point position{};
    double radius = 0;  // world units
};

std::vector<Body> bodies_from_back_to_front(const Scene& scene) {
    const Scenery& scenery = scene.frame.scenery;
    std::vector<Body> bodies;
    for (const Disc& disc : scenery.discs) {
        for (const Point& offset : seam_offsets(scenery, disc.center, disc.radius)) {
            const Point center = moved(disc.center, offset);
            const Point reach{disc.radius, disc.radius, disc.radius};
            const auto& [low, high] = scene.view.shown();
            if (scene.view.is_zoomed() &&
                !holds({moved(low, reach, -1), moved(high, reach)}, center))
                continue;
            bodies.push_back({scene.view.project(center), nullptr, 0, center, disc.radius});
        }
    }
    for (const Shoal& shoal : scene.styles.shoals) {
        for (std::size_t agent = 0; agent < shoal.species->ids.size(); ++agent) {
            const Point position = point_at(shoal.species->positions, agent, 3);
            bodies.push_back(
                {scene.view.project(position), &shoal, agent, position, shoal.body_length / 4});
        }
    }
    std::sort(bodies.begin(), bodies.end(),
              [](const Body& a, const Body& b) { return a.seen.scale < b.seen.scale; });
    return bodies;
}

/// The camera is above, to the right and in front, so it sees the inside of the three faces that
/// meet at corner 0, and corner 7 is the nearest. Corners are numbered as by View::corner().
class Tank {
public:
    Tank(cairo_t* cr, const Scene& scene)
        : cr_(cr), scenery_(scene.frame.scenery), view_(scene.view), backdrop_(scene.backdrop) {}

    bool is_round() const { return scenery_.round && !view_.is_zoomed(); }

    void add_outline() const {
        if (is_round()) {
            add_circle(cr_, view_.bounds().center(), view_.bounds().width / 2);
            return;
        }
        add_polygon(cr_, {corner(1), corner(3), corner(2), corner(6), corner(4), corner(5)});
    }

    void add_floor() const { add_polygon(cr_, {corner(0), corner(1), corner(5), corner(4)}); }

    void draw_back() const {
        add_outline();
        fill(cr_, backdrop_.color());
        if (is_round()) {
            add_rings(false);
            stroke(cr_, colors::seam, 1, 0.5);
            return;
        }
        add_polygon(cr_, {corner(0), corner(2), corner(6), corner(4)});
        fill(cr_, mix(backdrop_.color(), backdrop_.floor_color(), 0.4));
        add_floor();
        fill(cr_, backdrop_.floor_color());
        for (const unsigned end : {1, 2, 4}) add_line(cr_, corner(0), corner(end));
        stroke(cr_, colors::seam, 1, 0.7);
    }

    void draw_front() const {
        if (is_round()) {
            add_rings(true);
        } else {
            name_edge("x", 4, 5, {-6, 20});
            name_edge("y", 4, 6, {-12, 5});
            name_edge("z", 1, 5, {14, 14});
            for (const unsigned end : {3, 5, 6}) add_line(cr_, corner(7), corner(end));
        }
        stroke(cr_, colors::seam, 1);
        add_outline();
        stroke_edge(cr_, scenery_.wraps || view_.is_zoomed(), edge_width);
    }

private:
    Spot corner(unsigned index) const { return view_.project(view_.corner(index)).spot; }

    void name_edge(const char* name, unsigned from, unsigned to, Spot shift) const {
        const Spot middle{(corner(from).x + corner(to).x) / 2, (corner(from).y + corner(to).y) / 2};
        Label(name, {15, colors::faint_ink})
            .draw(cr_, {middle.x + shift.x, middle.y + shift.y}, 0.5);
    }

    /// The near or the far halves of a sphere's three great circles.
    void add_rings(bool near) const {
        constexpr int pieces = 96;
        for (int axis = 0; axis < 3; ++axis) {
            cairo_new_sub_path(cr_);
            for (int piece = 0; piece <= pieces; ++piece) {
                const double angle = 2 * std::acos(-1.0) * piece / pieces;
                Point point = moved({}, scenery_.size, 0.5);
                point[axis] += wall_radius(scenery_) * std::cos(angle);
                point[(axis + 1) % 3] += wall_radius(scenery_) * std::sin(angle);
                const Projected seen = view_.project(point);
                if (near && seen.depth > 0.43)
                    cairo_new_sub_path(cr_);
                else
                    cairo_line_to(cr_, seen.spot.x, seen.spot.y);
            }
        }
    }

    cairo_t* cr_;
    const Scenery& scenery_;
    const View& view_;
    const Backdrop& backdrop_;
};

/// Shadows on the floor tell the eye how far back each body is.
void draw_shadows(cairo_t* cr, const View& view, const std::vector<Body>& bodies, Color color) {
    for (const Body& body : bodies) {
        const int corner_count = body.shoal ? 6 : 32;
        std::vector<Spot> corners;
        for (int corner = 0; corner < corner_count; ++corner) {
            const double angle = 2 * std::acos(-1.0) * corner / corner_count;
            corners.push_back(
                view.project({body.position[0] + body.radius * std::cos(angle), view.shown().low[1],
                              body.position[2] + body.radius * std::sin(angle)})
                    .spot);
        }
        add_polygon(cr, corners);
    }
    fill(cr, color, 0.55);
}

void draw_sphere(cairo_t* cr, const Body& body, Color backdrop) {
    const auto [x, y] = body.seen.spot;
    const double radius = body.radius * body.seen.scale;
    const Pattern shading(
        cairo_pattern_create_radial(x - 0.35 * radius, y - 0.4 * radius, 0, x, y, radius));
    const double fade = 0.6 * haze * body.seen.depth;
    add_stop(shading, 0, mix(colors::rock, colors::paper, 0.6));
    add_stop(shading, 0.6, mix(colors::rock, backdrop, fade));
    add_stop(shading, 1, mix(colors::rock_edge, backdrop, fade));
    add_circle(cr, body.seen.spot, radius);
    cairo_set_source(cr, shading.get());
    cairo_fill(cr);
}

}  // namespace

void draw_solid_scene(cairo_t* cr, const Scene& scene) {
    const Tank tank(cr, scene);
    const std::vector<Body> bodies = bodies_from_back_to_front(scene);
    tank.draw_back();
    if (!tank.is_round()) {
        const SavedState saved(cr);
        tank.add_floor();
        cairo_clip(cr);
        draw_shadows(cr, scene.view, bodies, scene.backdrop.shadow_color());
    }
    {
        const SavedState saved(cr);
        tank.add_outline();
        cairo_clip(cr);
        if (scene.density) scene.density->paint(cr);
        scene.battle.draw_fallen_and_shots(cr, scene.view, scene.backdrop.color());
        for (const Body& body : bodies) {
            if (body.shoal == nullptr) {
                draw_sphere(cr, body, scene.backdrop.color());
                continue;
            }
            draw_wakes(cr, scene, *body.shoal, body.agent, body.agent + 1);
            Sprite sprite = sprite_of(*body.shoal, body.agent, 3, scene.view);
            // Haze would pass for timidity.
            sprite.haze = (sprite.boldness ? 0.2 : 1) * haze * body.seen.depth * body.seen.depth;
            sprite.backdrop = scene.backdrop.color();
            draw_sprite(cr, sprite);
        }
    }
    tank.draw_front();
}

}  // namespace throng::draw
