#pragma once

#include "throng/core/buffer.h"
#include "throng/space/surfaces.h"

namespace throng {

/// A scenery's walls and obstacles, indexed for the questions of surfaces.h.
class Obstacles {
public:
    /// `host` must be the processor.
    Obstacles(Device& host, Scenery scenery);
    /// A copy, on any device.
    Obstacles(Device& device, const Obstacles& other);

    const Scenery& scenery() const { return scenery_; }
    const Surfaces& surfaces() const { return surfaces_; }

    /// Whether an agent may stand there: inside the walls, and neither in nor on an obstacle.
    /// Only for obstacles on the host.
    bool is_free(const Place& place) const;

private:
    void point_surfaces_at_buffers();

    Scenery scenery_;
    Surfaces surfaces_;
    Column starts_;
    Column entries_;
    Buffer<Shape> shapes_;
    Column clearance_;
};

}  // namespace throng
