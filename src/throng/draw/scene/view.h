#pragma once

#include <optional>
#include <vector>

#include "throng/draw/geometry.h"
#include "throng/simulation/edit.h"

namespace throng::draw {

struct Projected {
    Spot spot;
    double scale = 1;  ///< dots a world unit, at that distance from the eye
    double depth = 0;  ///< from 0 at the world's nearest point to 1 at its farthest; 0 in 2-D
};

/// Where the world's points go on the page. y is up. A 2-D world is seen straight on; a 3-D one in
/// perspective, from a little above and to the right, with z toward the viewer.
class View {
public:
    /// Fits the world, or a region of it, into `room`, centered and without stretching it.
    View(const Scenery& scenery, const Box& room, const std::optional<Region>& region = {});

    Projected project(const Point& point) const;

    /// The smallest box on the page that holds what is shown.
    const Box& bounds() const { return bounds_; }

    /// Dots a world unit; in 3-D, at the world's center.
    double scale() const { return scale_; }

    bool is_zoomed() const { return is_zoomed_; }
    /// The region, or the world's box.
    const Region& shown() const { return shown_; }
    /// A corner of that: bit 0 of `index` picks the high x, bit 1 y, bit 2 z.
    Point corner(unsigned index) const;

private:
    bool flat_;
    bool is_zoomed_;
    Region shown_;
    Point center_;
    double eye_distance_;
    double half_depth_;
    Spot origin_;  // of the world's center
    double scale_ = 1;
    Box bounds_;
};

/// Where a 2-D world's box is on the page; a round wall may leave some of it out.
Box flat_box(const Scenery& scenery, const View& view);

/// The radius of a round world's wall.
double wall_radius(const Scenery& scenery);

/// The cells of a grid over the world's box that a view shows, along one axis.
struct ShownCells {
    ShownCells(const Scenery& scenery, const View& view, std::size_t axis, std::uint32_t cells);

    std::uint32_t first;
    std::uint32_t end;
};

/// The offsets of all copies of a ball that reach into the world: zero, and in a wrapped world
/// those that come back in across a seam.
std::vector<Point> seam_offsets(const Scenery& scenery, const Point& center, double radius);

}  // namespace throng::draw
