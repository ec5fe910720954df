#pragma once

#include "throng/core/device.h"
#include "throng/space/grid.h"

namespace throng {

/// Replaces each infinite distance by that to the nearest other point, if one is within `radius`.
struct NearestJob {
    World world;
    GridView grid;
    Word point_count;
    float radius;
    Reach reach;
    Reach huddle;
    Word* distances;  ///< floats

    THRONG_ANYWHERE Word count() const { return point_count; }
    int dimensions() const { return world.dimensions; }
};

void find_nearest(Device& device, const NearestJob& job);

}  // namespace throng
