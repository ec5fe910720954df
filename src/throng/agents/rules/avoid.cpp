#include "throng/agents/rules/avoid.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/avoid.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/step/wish-inl.h"
#include "throng/space/clearance-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
struct Gaps {
    THRONG_LANES void keep_nearer(Floats other, const Vector<D>& away) {
        normal = select(other < distance, away, normal);
        distance = min(distance, other);
    }

    Floats distance;
    Vector<D> normal;
};

/// Replaces the gaps of `lanes` by `gap_at(lane)`.
template <int D, class GapAt>
THRONG_RARELY void measure_lanes(Gaps<D>& gaps, Mask lanes, const GapAt& gap_at) {
    Spread distances = spread(words_of(gaps.distance));
    std::array<Spread, D> normals;
    for (int axis = 0; axis < D; ++axis) normals[axis] = spread(words_of(gaps.normal[axis]));
    for_each_lane(lanes, [&](Word lane) {
        const Gap gap = gap_at(lane);
        distances[lane] = bits_of(static_cast<float>(gap.distance));
        for (int axis = 0; axis < D; ++axis)
            normals[axis][lane] = bits_of(static_cast<float>(gap.normal[axis]));
    });
    gaps.distance = floats_of(load(distances.data()));
    for (int axis = 0; axis < D; ++axis) gaps.normal[axis] = floats_of(load(normals[axis].data()));
}

template <int D>
THRONG_LANES void heed_world_walls(const World& world, const Places<D>& position, Gaps<D>& gaps) {
    constexpr Word middle = 1U << 30U;
    if (world.round) {
        const Vector<D> outward =
            offset_between<D>(world, in_all_lanes<D>({middle, middle, middle}), position);
        const Floats from_center = sqrt(dot(outward, outward));
        gaps.keep_nearer(static_cast<float>(world.size[0] / 2) - from_center,
                         outward * (-1.0F / max(from_center, 1e-30F)));
        return;
    }
    for (int axis = 0; axis < D; ++axis) {
        const Mask is_low = !below(middle, position[axis]);
        Vector<D> inward = zero_vector<D>();
        inward[axis] = select(is_low, Floats(1.0F), Floats(-1.0F));
        gaps.keep_nearer(to_floats(select(is_low, position[axis], 2 * middle - position[axis])) *
                             world.float_unit[axis],
                         inward);
    }
}

/// Returns the lanes that floats cannot serve.
template <int D>
THRONG_LANES Mask heed_outlines(const Surfaces& surfaces, const Places<D>& position, Mask lanes,
                                Gaps<D>& gaps) {
    const World& world = surfaces.world;
    constexpr Word none = 0xffffffff;
    Words nearest_edge = none;
    bool has_edges = false;
    for (Word index = 0; index < surfaces.shape_count; ++index) {
        const Outline& outline = surfaces.outlines[index];
        Vector<D> away = offset_between<D>(world, in_all_lanes<D>(outline.center), position);
        if (outline.radius == 0) {
            has_edges = true;
            const Floats along =
                (away[0] * outline.half[0] + away[1] * outline.half[1]) * outline.per_square;
            for (int axis = 0; axis < 2; ++axis)
                away[axis] = away[axis] - min(max(along, -1.0F), 1.0F) * outline.half[axis];
        }
        const Floats squared = dot(away, away);
        const Floats within = gaps.distance + outline.radius;
        const Mask is_nearer = lanes && squared < within * within;
        if (!any(is_nearer)) continue;
        const Floats apart = sqrt(squared);
        gaps.distance = select(is_nearer, apart - outline.radius, gaps.distance);
        gaps.normal = select(is_nearer, away * (1.0F / apart), gaps.normal);
        nearest_edge = select(is_nearer, Words(outline.radius == 0 ? index : none), nearest_edge);
    }
    // From farther, an edge may be nearer on the other way round a wrapped world.
    const double sure = world.wraps && has_edges ? world.shortest_side() / 4 : INFINITY;
    const Mask is_far = lanes && gaps.distance >= static_cast<float>(sure);
    // Floats cannot tell the side of an edge that an agent slides along.
    const Mask is_at_edge = !equal(nearest_edge, none);
    if (!any(is_at_edge)) return is_far;
    const SpreadPlaces<D> places(position);
    const Spread edges = spread(nearest_edge);
    measure_lanes(gaps, is_at_edge, [&](Word lane) {
        const Shape& edge = surfaces.shapes[edges[lane]];
        return gap_to(edge,
                      plus(times(plus(edge.a, edge.b), 0.5),
                           world.offset(surfaces.outlines[edges[lane]].center, places[lane])));
    });
    return is_far;
}

/// The nearest surface gives its outward normal × (1 − gap / range).
template <int D>
THRONG_LANES void steer_avoid(const RuleJob<Avoid>& job, Batch batch) {
    const Surfaces& surfaces = job.steering.surfaces;
    if (!surfaces.exist) return;
    const World& world = surfaces.world;
    const float range = job.rule.range;
    const Places<D> position = read_places<D>(job.steering.position, batch);
    const Mask is_near = batch.active() && clearance_at<D>(surfaces, position) < range;
    if (!any(is_near)) return;

    Gaps<D> gaps{range, zero_vector<D>()};
    Mask is_left = is_near;
    if (surfaces.outlines && job.rule.fits_floats) {
        if (!world.wraps) heed_world_walls<D>(world, position, gaps);
        is_left = heed_outlines<D>(surfaces, position, is_near, gaps);
    }
    if (any(is_left)) {
        const SpreadPlaces<D> places(position);
        measure_lanes(gaps, is_left, [&](Word lane) {
            return nearest_surface(surfaces, world.point(places[lane]), range);
        });
    }
    add_to_wish(job, batch, only(is_near, gaps.normal * (1.0F - gaps.distance / range)));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_avoid, RuleJob<Avoid>)
