#pragma once

#include "throng/draw/geometry.h"
#include "throng/simulation/edit.h"

namespace throng::draw {

bool holds(const Region& region, const Point& point);

/// Without the agents outside the region, which `margin` times its size widens on each side.
Frame cropped(Frame frame, const Region& region, double margin);

}  // namespace throng::draw
