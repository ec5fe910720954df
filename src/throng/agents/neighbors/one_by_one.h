// Searching and seeing for one agent at a time, in plain sources, which have the scalar target
// alone.
#pragma once

#include "throng/space/sight-inl.h"

namespace throng {

template <int D>
HWY_NAMESPACE::Places<D> in_one_lane(const Place& place) {
    HWY_NAMESPACE::Places<D> places;
    for (int axis = 0; axis < D; ++axis) places[axis] = place[axis];
    return places;
}

/// Calls `visit(slot)` for every point within `reach` of `place`, and for some others.
template <class Visit>
void for_each_candidate(const World& world, const GridView& grid, const Reach& reach,
                        const Place& place, const Visit& visit) {
    namespace lanes = HWY_NAMESPACE;
    const auto visit_run = [&](lanes::Mask, Word begin, Word end) {
        for (Word slot = begin; slot < end; ++slot) visit(slot);
    };
    const lanes::Search search{grid, reach, reach};
    if (world.dimensions == 2) {
        lanes::for_each_run<2>(search, in_one_lane<2>(place), lanes::first_lanes(1), visit_run);
    } else {
        lanes::for_each_run<3>(search, in_one_lane<3>(place), lanes::first_lanes(1), visit_run);
    }
}

inline bool is_in_sight(const Surfaces& surfaces, bool obstacles_hide, const Place& from,
                        const Place& to) {
    namespace lanes = HWY_NAMESPACE;
    if (surfaces.relief.heights &&
        !any(lanes::over_ground(surfaces, in_one_lane<2>(from), in_one_lane<2>(to),
                                lanes::first_lanes(1))))
        return false;
    return !(obstacles_hide && surfaces.exist && blocks_sight(surfaces, from, to));
}

}  // namespace throng
