// Following a route in kernels.
//
// Included once for each SIMD target.
#if defined(THRONG_ROUTE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_ROUTE_INL_H
#undef THRONG_ROUTE_INL_H
#else
#define THRONG_ROUTE_INL_H
#endif

#include "throng/fields/route/route_view.h"
#include "throng/space/search-inl.h"

THRONG_LANES_BEGIN

/// Puts the careful way of each of `lanes` in `ways`.
THRONG_LANES void find_careful_ways(const RouteView& route, const Places<2>& places, Mask lanes,
                                    Vector<2>& ways) {
    const SpreadPlaces<2> starts(places);
    std::array<Spread, 2> parts{spread(words_of(ways[0])), spread(words_of(ways[1]))};
    for_each_lane(lanes, [&](Word lane) {
        const Point way = careful_way(route, starts[lane]);
        const double size = length(way);
        for (int axis = 0; axis < 2; ++axis)
            parts[axis][lane] = bits_of(size > 0 ? static_cast<float>(way[axis] / size) : 0.0F);
    });
    for (int axis = 0; axis < 2; ++axis) ways[axis] = floats_of(load(parts[axis].data()));
}

/// The unit vector down the travel time to the goal; zero at the goal, where it cannot be reached,
/// and in lanes that are not `wanted`. Any bits are safe as a place.
THRONG_LANES Vector<2> way_down(const RouteView& route, const Places<2>& places, Mask wanted) {
    const Word fold = route.grid.world.wraps ? 0 : 1;
    Places<2> inside;
    Places<2> low;
    Places<2> high;
    Vector<2> share;
    for (int axis = 0; axis < 2; ++axis) {
        const auto count = static_cast<Word>(route.grid.count[axis]);
        inside[axis] = (places[axis] << fold) >> fold;
        const WideProduct cell = multiply_wide(places[axis] << fold, count);
        // Nodes stand half a cell in. Those that meet across a wall are never smooth.
        const Words before = cell.high + (cell.low >> 31U) - 1U;
        low[axis] = min(before, count - 1);
        high[axis] = only(!equal(low[axis], count - 1), low[axis] + 1U);
        share[axis] = to_floats((cell.low ^ 0x80000000U) >> 8U) * 0x1p-24F;
    }
    const auto width = static_cast<Word>(route.grid.count[0]);
    const auto along = [&](Words row) THRONG_INLINE_LAMBDA {
        const Vector<2> left = read_vector<2>(route.way, row * width + low[0]);
        return left + (read_vector<2>(route.way, row * width + high[0]) - left) * share[0];
    };
    const Vector<2> lower = along(low[1]);
    const Mask rough = equal(read(route.bits, low[1] * width + low[0]) & NodeBits::smooth, 0U);
    Vector<2> ways = only(unless(wanted, rough), unit(lower + (along(high[1]) - lower) * share[1]));
    if (any(wanted && rough)) find_careful_ways(route, inside, wanted && rough, ways);
    return ways;
}

THRONG_LANES Vector<2> way_down(const RouteView& route, const Places<2>& places) {
    return way_down(route, places, first_lanes(lane_count));
}

THRONG_LANES_END

#endif
