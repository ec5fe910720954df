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
    Words node = round_down(min(line.start[axis], end)) + 1U;
    // A count that is known beforehand lets the crossings overlap in the processor.
    const auto count = greatest_signed(only(lanes, round_down(last) + 1U - node));
    Mask is_hidden = first_lanes(0);
    for (std::int32_t crossed = 0; crossed < count; ++crossed, node = node + 1U) {
        const Mask crosses = lanes && to_floats(node) < last;
        const Floats share =
            only(crosses, min((to_floats(node) - line.start[axis]) * per_cell, 1.0F));
        const Floats aside = line.start[across] + line.run[across] * share;
        const Words cell = round_down(aside);
        const Words entry = wrapped(node, relief.cells[axis]) * strides[axis] +
                            wrapped(cell, relief.cells[across]) * strides[across];
        const Floats ground =
            height_between(relief, only(crosses, entry), strides[across], aside - to_floats(cell));
        is_hidden = is_hidden || (crosses && ground > line.height + line.rise * share);
        if (crossed % 4 == 3 && !any(unless(crosses, is_hidden))) break;
    }
    return unless(lanes, is_hidden);
}

/// Those of `lanes` whose line from eye to eye does not pass below the ground.
THRONG_LANES Mask over_ground(const Surfaces& surfaces, const Places<2>& from, const Places<2>& to,
                              Mask lanes) {
    // Both ends follow the line in the same direction, so that rounding cannot favor one.
    const Mask is_back = select(equal(from[0], to[0]), to[1], to[0]) <
                         select(equal(from[0], to[0]), from[1], from[0]);
    // A damaged checkpoint may have noted a neighbor beyond the walls.
    const Word within = surfaces.world.wraps ? 0xffffffff : 0x7fffffff;
    Places<2> first;
    Places<2> second;
    for (int axis = 0; axis < 2; ++axis) {
        first[axis] = select(is_back, to[axis], from[axis]) & within;
        second[axis] = select(is_back, from[axis], to[axis]) & within;
    }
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

struct Crossings {
    Mask sure;
    Mask unsure;  ///< floats cannot tell
};

/// The lines that pass through one of the outlines.
template <int D>
THRONG_LANES Crossings cross_outlines(const Surfaces& surfaces, const Places<D>& from,
                                      const Places<D>& to) {
    const World& world = surfaces.world;
    const auto margin = static_cast<float>(1e-5 * world.longest_side());
    Places<D> middle;
    for (int axis = 0; axis < D; ++axis)
        middle[axis] = from[axis] + truncate(to_floats(to[axis] - from[axis]) * 0.5F);
    const Vector<D> half = offset_between<D>(world, middle, to);
    const Floats half_squared = dot(half, half);
    const Floats half_length = sqrt(half_squared);
    const Floats per_square = 1.0F / max(half_squared, 1e-30F);
    Crossings crossings{first_lanes(0), first_lanes(0)};
    for (Word index = 0; index < surfaces.shape_count; ++index) {
        const Outline& outline = surfaces.outlines[index];
        const Vector<D> center = offset_between<D>(world, middle, in_all_lanes<D>(outline.center));
        const Floats along = dot(center, half) * per_square;
        const Vector<D> beside = center - half * min(max(along, -1.0F), 1.0F);
        const float extent = outline.radius + std::abs(outline.half[0]) + std::abs(outline.half[1]);
        const Mask is_near = dot(beside, beside) < (extent + margin) * (extent + margin);
        if (!any(is_near)) continue;

        Mask is_sure;
        Mask is_clear = !is_near;
        if (outline.radius > 0) {
            const Vector<D> from_end =
                center - half * select(along < 0.0F, Floats(-1.0F), Floats(1.0F));
            const float inner = std::max(extent - margin, 0.0F);
            is_sure = dot(beside, beside) < inner * inner &&
                      dot(from_end, from_end) > (extent + margin) * (extent + margin);
        } else {
            // Two segments cross if each one's middle is nearer to the other's line than its ends
            // are apart across it.
            const auto size = [](Floats value) THRONG_INLINE_LAMBDA { return max(value, -value); };
            const Floats across = size(half[0] * outline.half[1] - half[1] * outline.half[0]);
            const Floats off = max(size(center[0] * outline.half[1] - center[1] * outline.half[0]),
                                   size(center[0] * half[1] - center[1] * half[0]));
            const Floats slack = (half_length + extent) * margin;
            is_sure = off < across - slack;
            is_clear = is_clear || off > across + slack;
        }
        crossings = {crossings.sure || is_sure, crossings.unsure || !is_clear};
    }
    return crossings;
}

/// Those of `lanes` in which nothing hides `to` from `from`.
template <int D>
THRONG_RARELY Mask in_plain_sight(const Surfaces& surfaces, bool obstacles_hide,
                                  const Places<D>& from, const Places<D>& to, Mask lanes) {
    if constexpr (D == 2) {
        if (surfaces.relief.heights) lanes = over_ground(surfaces, from, to, lanes);
    }
    if (!obstacles_hide) return lanes;
    Mask unsure = lanes;
    if (surfaces.outlines) {
        const Crossings crossings = cross_outlines<D>(surfaces, from, to);
        lanes = unless(lanes, crossings.sure);
        unsure = lanes && crossings.unsure;
        if (!any(unsure)) return lanes;
    }
    const SpreadPlaces<D> eyes(from);
    const SpreadPlaces<D> targets(to);
    Spread blocked{};
    for_each_lane(unsure, [&](Word lane) {
        blocked[lane] = blocks_sight(surfaces, eyes[lane], targets[lane]) ? 1 : 0;
    });
    return lanes && equal(load(blocked.data()), 0U);
}

THRONG_LANES_END

#endif
