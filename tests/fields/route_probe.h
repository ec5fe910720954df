#pragma once

#include "throng/core/device.h"
#include "throng/fields/route/route_view.h"

namespace throng {

/// For each place, the way to the goal and the pace along it.
struct RouteProbe {
    RouteView route;
    Surfaces surfaces;
    Word place_count;
    std::array<const Word*, 3> place;
    std::array<Word*, 3> way;
    Word* pace;

    Word count() const { return place_count; }
    static int dimensions() { return 2; }
};

void probe_route(Device& device, const RouteProbe& job);

}  // namespace throng
