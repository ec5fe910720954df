#pragma once

#include "throng/space/surfaces.h"

namespace throng {

/// The move of a body at `point` that would go `stride` along `way`, which need be no unit vector:
/// pushed by each wall nearby, and then sliding along any that it would come within `radius` of.
Point move_among_walls(const Surfaces& surfaces, const Point& point, Point way, double stride,
                       double radius, double falloff);

}  // namespace throng
