#pragma once

#include "throng/fields/route/route_view.h"
#include "throng/simulation/views.h"
#include "throng/space/obstacles.h"

namespace throng {

/// The quickest ways to one goal in a 2-D world, around its obstacles and over its terrain.
/// Obstacles are heeded however thin they are, and passages however narrow.
class Route {
public:
    /// Nodes are about `cell` apart, and line up with a map whose cells are no smaller.
    /// Throws InputError for a goal that is not in the free world, or far too small a cell.
    Route(Device& device, const Obstacles& on_host, const Point& goal, double cell);

    /// A 256th of the world, or finer where a map or the terrain is, up to 4 million cells.
    static double default_cell(const Scenery& scenery);

    /// The most that a route takes while it is computed, besides its copy of the outlines.
    static double bytes_for(const World& world, double cell);

    RouteView view() const;

    /// Whether the goal can be reached from the node nearest to `point`.
    bool has_way_from(const Point& point) const;

    /// The travel time, as the distance that takes as long on the flat; NaN where there is no way.
    Layer layer() const;

private:
    Obstacles outlines_;
    RouteGrid grid_;
    Place goal_{};
    double straight_within_ = 0;
    Column bits_;
    Column way_x_;
    Column way_y_;
    Buffer<PassagePoint> passages_;
    Column passage_starts_;
    Column passage_entries_;
    Column node_times_;  ///< only with passages
    Raster times_;
};

}  // namespace throng
