#pragma once

#include <vector>

#include "throng/space/surfaces.h"

namespace throng {

/// Every obstacle as discs and edges, with a copy for each seam that one reaches over.
std::vector<Shape> outline_shapes(const Scenery& scenery);

/// By the even-odd rule.
bool encloses(const Polygon& polygon, const Point& point);

/// Whether a point of the world lies inside a polygon or on a solid cell of the map or the terrain.
bool is_inside_outline(const Scenery& scenery, const Point& point);

struct Bounds {
    Point low;
    Point high;
};

Bounds bounds_of(const Shape& shape);

}  // namespace throng
