#include "throng/agents/bodies/bodies.h"
#include "throng/agents/bodies/walls.h"

#define THRONG_KERNEL_FILE "throng/agents/bodies/jostle.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/neighbors-inl.h"
#include "throng/core/lanes/exponential-inl.h"

THRONG_LANES_BEGIN
namespace {

/// The distance at which a body touches its neighbor.
template <int D>
THRONG_LANES Floats touching(const Body& body, bool is_one_species, const Neighbor<D>& other) {
    return body.radius +
           floats_of(is_one_species ? Words(body.radii[0])
                                    : gather(body.radii.data(), only(other.counts, other.species)));
}

template <int D>
struct Pushes {
    THRONG_LANES void add(const Neighbor<D>& other) {
        const Floats overlap =
            (touching(*body, is_one_species, other) - sqrt(other.distance_squared)) *
            (1 / body->falloff);
        // Beyond e^25 the push alone decides, and its square must still be a float.
        const Floats push = power_of_two(min(overlap, 25.0F) * log2_of_e) * -8.0F;
        sum = sum + other.direction(other.counts && overlap > -Body::falloffs_felt, push);
    }

    const Body* body;
    bool is_one_species;
    Vector<D> sum;
};

template <int D>
THRONG_RARELY Vector<D> heed_walls(const RuleJob<Body>& job, const Places<D>& position,
                                   const Vector<D>& way, Floats stride, Mask lanes) {
    const Surfaces& surfaces = job.steering.surfaces;
    const SpreadPlaces<D> places(position);
    const Spread strides = spread(words_of(stride));
    std::array<Spread, D> parts;
    for (int axis = 0; axis < D; ++axis) parts[axis] = spread(words_of(way[axis]));
    for_each_lane(lanes, [&](Word lane) {
        Point wanted{};
        for (int axis = 0; axis < D; ++axis) wanted[axis] = float_of(parts[axis][lane]);
        const Point move =
            move_among_walls(surfaces, surfaces.world.point(places[lane]), wanted,
                             float_of(strides[lane]), job.rule.radius, job.rule.wall_falloff);
        for (int axis = 0; axis < D; ++axis)
            parts[axis][lane] = bits_of(static_cast<float>(move[axis]));
    });
    return by_axis<D>([&](int axis)
                          THRONG_INLINE_LAMBDA { return floats_of(load(parts[axis].data())); });
}

template <int D>
THRONG_LANES void turn_bodies(const RuleJob<Body>& job, Batch batch) {
    const Steering& steering = job.steering;
    const Vector<D> wanted = read_vector<D>(steering.wish, batch);
    Sensor<D> sensor(steering, job.rule, batch);
    sensor.active = sensor.active && dot(wanted, wanted) > 1e-30F;
    if (!any(sensor.active)) return;

    const Floats stride = sqrt(dot(wanted, wanted));
    const Pushes<D> none{&job.rule, steering.neighbor_view.species == nullptr, zero_vector<D>()};
    const Vector<D> way = wanted * (1.0F / stride) + sum_neighbors(sensor, none).sum.sum;
    Vector<D> move = unit_or_zero(way) * stride;
    if (steering.surfaces.exist) {
        const Floats felt =
            job.rule.radius + max(stride, Body::falloffs_felt * job.rule.wall_falloff);
        const Mask is_near =
            sensor.active && clearance_at<D>(steering.surfaces, sensor.position) < felt;
        if (any(is_near))
            move = select(is_near, heed_walls<D>(job, sensor.position, way, stride, is_near), move);
    }
    write_vector<D>(steering.wish, batch, only(sensor.active, move));
}

/// How far a body may go along `way`.
template <int D>
struct RoomAhead {
    THRONG_LANES void add(const Neighbor<D>& other) {
        const Floats ahead = dot(other.offset, way);
        const Mask nears = other.counts && ahead > 0.0F;
        const Floats width = touching(*body, view->species == nullptr, other);
        const Floats distance = sqrt(other.distance_squared);
        const Floats gap = max(distance - width, 0.0F);
        const Mask is_in_line = nears && other.distance_squared - ahead * ahead < width * width;
        room = select(is_in_line, min(room, gap * body->gap_share), room);

        // The model alone lets bodies meet if steps are long. So each may close only the gap
        // between the two, and only half of it if the other is coming.
        const Mask may_meet = nears && gap * distance < room * ahead * 2.001F;
        if (!any(may_meet)) return;
        const Words slot = only(may_meet, other.slot);
        const Words index =
            view->global_index ? read(view->global_index, slot) : slot + view->first_global_index;
        const Mask is_coming = dot(read_vector<D>(body->strides, index), other.offset) < 0.0F;
        const Floats own_gap = select(is_coming, gap * 0.5F, gap);
        room = select(may_meet, min(room, own_gap * distance / ahead), room);
    }

    const Body* body;
    const NeighborView* view;
    Vector<D> way;
    Floats room;
};

template <int D>
THRONG_LANES void slow_bodies(const RuleJob<Body>& job, Batch batch) {
    const Steering& steering = job.steering;
    const Vector<D> move = read_vector<D>(steering.wish, batch);
    Sensor<D> sensor(steering, job.rule, batch);
    sensor.active = sensor.active && dot(move, move) > 1e-30F;
    if (!any(sensor.active)) return;
    const RoomAhead<D> all{&job.rule, &steering.neighbor_view, unit(move), sqrt(dot(move, move))};
    write_vector<D>(steering.wish, batch,
                    only(sensor.active, all.way * sum_neighbors(sensor, all).sum.room));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(turn_bodies, RuleJob<Body>)
THRONG_KERNEL(slow_bodies, RuleJob<Body>)
