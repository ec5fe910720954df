#pragma once

// Drawing and erasing as new values for `[obstacles]`. Each function throws InputError, and returns
// no values if there is nothing to change.

#include <vector>

#include "throng/params/settings.h"
#include "throng/simulation/edit.h"

namespace throng::studio {

bool takes_obstacles(const Settings& settings);

SetParameters with_discs(const Settings& settings, const Scenery& world,
                         const std::vector<Point>& centers, double radius);

SetParameters with_polygon(const Settings& settings, const std::vector<Point>& corners);

/// Without all that the eraser touches. If that is a random disc, the others become given ones.
SetParameters without_obstacles(const Settings& settings, const Scenery& scenery,
                                const Point& center, double radius);

}  // namespace throng::studio
