// Searching and seeing for one agent at a time, in plain sources, which have the scalar target
// alone.
#pragma once

#include "throng/space/sight-inl.h"

namespace throng {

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
        lanes::for_each_run<2>(search, lanes::in_all_lanes<2>(place), lanes::first_lanes(1),
                               visit_run);
    } else {
        lanes::for_each_run<3>(search, lanes::in_all_lanes<3>(place), lanes::first_lanes(1),
                               visit_run);
    }
}

inline bool is_in_sight(const Surfaces& surfaces, bool obstacles_hide, const Place& from,
                        const Place& to) {
    namespace lanes = HWY_NAMESPACE;
    if (surfaces.relief.heights != nullptr &&
        !any(lanes::over_ground(surfaces, lanes::in_all_lanes<2>(from), lanes::in_all_lanes<2>(to),
                                lanes::first_lanes(1))))
        return false;
    return !obstacles_hide || !surfaces.exist || !blocks_sight(surfaces, from, to);
}

}  // namespace throng
