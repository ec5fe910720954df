#pragma once

#include "throng/core/buffer.h"
#include "throng/space/surfaces.h"

namespace throng {

/// A scenery's walls, obstacles and slopes, indexed for the questions of surfaces.h.
class Obstacles {
public:
    /// `host` must be the processor.
    Obstacles(Device& host, Scenery scenery);
    enum class Keep { all, outlines };
    /// A copy, on any device. With only the outlines kept, its surfaces have no terrain.
    Obstacles(Device& device, const Obstacles& other, Keep keep = Keep::all);

    const Scenery& scenery() const { return scenery_; }
    const Surfaces& surfaces() const { return surfaces_; }

    std::size_t shape_count() const { return shapes_.size(); }

    /// Whether an agent may stand there: inside the walls, and neither in nor on an obstacle.
    /// Only for obstacles on the host.
    bool is_free(const Place& place) const;

private:
    void measure_slopes(const Raster& heights);
    void point_surfaces_at_buffers();

    Scenery scenery_;
    Surfaces surfaces_;
    Column starts_;
    Column entries_;
    Buffer<Shape> shapes_;
    Buffer<Outline> outlines_;
    Column clearance_;
    Column slopes_;  ///< all those along x, then all along y
    Column relief_;  ///< see measure_relief()
};

}  // namespace throng
