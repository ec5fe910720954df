// Whether the ground or an obstacle hides one place from another.
//
// Included once for each SIMD target.
#if defined(THRONG_SIGHT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_SIGHT_INL_H
#undef THRONG_SIGHT_INL_H
#else
#define THRONG_SIGHT_INL_H
#endif

#include "throng/space/clearance-inl.h"

THRONG_LANES_BEGIN

THRONG_LANES Floats cells_a_count(const Surfaces& surfaces, int axis) {
    return static_cast<float>(surfaces.relief.cells[axis]) *
           (surfaces.world.wraps ? 0x1p-32F : 0x1p-31F);
}

/// In cells, such that the center of each entry of Relief::heights is at its index.
THRONG_LANES Vector<2> on_relief(const Surfaces& surfaces, const Places<2>& place) {
    return by_axis<2>([&](int axis) THRONG_INLINE_LAMBDA {
        return to_floats(place[axis] >> 1U) * (cells_a_count(surfaces, axis) * 2.0F) + 0.5F;
    });
}

THRONG_LANES Floats height_between(const Relief& relief, Words entry, Word stride, Floats share) {
    const Floats first = floats_of(gather(relief.heights, entry));
    return first + (floats_of(gather(relief.heights + stride, entry)) - first) * share;
}

THRONG_LANES Floats height_of_ground(const Relief& relief, const Vector<2>& at, Mask lanes) {
    const Word width = relief.cells[0] + 2;
    const Words x = truncate(at[0]);
    const Words y = truncate(at[1]);
    const Words entry = only(lanes, y * width + x);
    const Floats lower = height_between(relief, entry, 1, at[0] - to_floats(x));
    const Floats upper = height_between(relief, entry + width, 1, at[0] - to_floats(x));
    return lower + (upper - lower) * (at[1] - to_floats(y));
}

/// A line from eye to eye, in cells and meters.
struct SightLine {
    Vector<2> start;
    Vector<2> run;
    Floats height;
    Floats rise;
};

/// Those of `lanes` whose line stays above the ground wherever it passes between two cells' centers
/// along `axis`.
THRONG_LANES Mask clears_ground(const Surfaces& surfaces, const SightLine& line, int axis,
                                Mask lanes) {
    const Relief& relief = surfaces.relief;
    const int across = 1 - axis;
    const std::array<Word, 2> strides{1, relief.cells[0] + 2};
    const auto wrapped = [&](Words index, Word cells) THRONG_INLINE_LAMBDA {
        if (!surfaces.world.wraps) return index;
        return index + only(below(index, 0U), Words(cells)) -
               only(below(cells, index), Words(cells));
    };
    const Floats end = line.start[axis] + line.run[axis];
    const Floats last = max(line.start[axis], end);
    const Floats per_cell =
        1.0F / select(equal(line.run[axis], 0.0F), Floats(1.0F), line.run[axis]);
    for (Words node = round_down(min(line.start[axis], end)) + 1U;; node = node + 1U) {
        const Mask crosses = lanes && to_floats(node) < last;
        if (!any(crosses)) return lanes;
        const Floats share =
            only(crosses, min((to_floats(node) - line.start[axis]) * per_cell, 1.0F));
        const Floats aside = line.start[across] + line.run[across] * share;
        const Words cell = round_down(aside);
        const Words entry = wrapped(node, relief.cells[axis]) * strides[axis] +
                            wrapped(cell, relief.cells[across]) * strides[across];
        const Floats ground =
            height_between(relief, only(crosses, entry), strides[across], aside - to_floats(cell));
        lanes = unless(lanes, crosses && ground > line.height + line.rise * share);
    }
}

/// Those of `lanes` whose line from eye to eye does not pass below the ground.
THRONG_LANES Mask over_ground(const Surfaces& surfaces, const Places<2>& from, const Places<2>& to,
                              Mask lanes) {
    // Both ends follow the line in the same direction, so that rounding cannot favor one.
    const Mask is_back = select(equal(from[0], to[0]), to[1], to[0]) <
                         select(equal(from[0], to[0]), from[1], from[0]);
    const Places<2> first{select(is_back, to[0], from[0]), select(is_back, to[1], from[1])};
    const Places<2> second{select(is_back, from[0], to[0]), select(is_back, from[1], to[1])};
    const Relief& relief = surfaces.relief;
    const Vector<2> start = on_relief(surfaces, first);
    const Floats ground = height_of_ground(relief, start, lanes);
    const SightLine line{start, by_axis<2>([&](int axis) THRONG_INLINE_LAMBDA {
                             return to_floats(second[axis] - first[axis]) *
                                    cells_a_count(surfaces, axis);
                         }),
                         ground + relief.eye_height,
                         height_of_ground(relief, on_relief(surfaces, second), lanes) - ground};
    return clears_ground(surfaces, line, 1, clears_ground(surfaces, line, 0, lanes));
}

/// Nothing that is nearer than this is hidden from a place; world units.
template <int D>
THRONG_LANES Floats open_range(const Surfaces& surfaces, bool obstacles_hide,
                               const Places<D>& places) {
    Floats range = INFINITY;
    if (obstacles_hide) range = max(clearance_at<D>(surfaces, places), 0.0F);
    if constexpr (D == 2) {
        if (const RasterView& open = surfaces.relief.open; open.values)
            range = min(range, floats_of(gather(open.values, cell_of<2>(open.layout, places))));
    }
    return range;
}

/// Those of `lanes` in which nothing hides `to` from `from`.
template <int D>
THRONG_RARELY Mask in_plain_sight(const Surfaces& surfaces, bool obstacles_hide,
                                  const Places<D>& from, const Places<D>& to, Mask lanes) {
    if constexpr (D == 2) {
        if (surfaces.relief.heights) lanes = over_ground(surfaces, from, to, lanes);
    }
    if (!obstacles_hide) return lanes;
    const SpreadPlaces<D> eyes(from);
    const SpreadPlaces<D> targets(to);
    Spread blocked{};
    for_each_lane(lanes, [&](Word lane) {
        blocked[lane] = blocks_sight(surfaces, eyes[lane], targets[lane]) ? 1 : 0;
    });
    return lanes && equal(load(blocked.data()), 0U);
}

THRONG_LANES_END

#endif
