#include "throng/agents/step/move.h"

#define THRONG_KERNEL_FILE "throng/agents/step/move.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/step/wish-inl.h"
#include "throng/core/lanes/random-inl.h"
#include "throng/space/clearance-inl.h"
#include "throng/space/terrain-inl.h"

THRONG_LANES_BEGIN
namespace {

/// A unit vector at right angles to `heading`, every such one equally likely.
template <int D>
THRONG_LANES Vector<D> random_side(const Vector<D>& heading, Words random) {
    if constexpr (D == 2) {
        return Vector<2>{{-heading[1], heading[0]}} *
               select(below(random, 0U), Floats(-1.0F), Floats(1.0F));
    } else {
        // Crossing with an axis that is far from the heading keeps the precision.
        const auto& [x, y, z] = heading.parts;
        const Vector<3> first =
            unit(select(z * z < 0.5F, Vector<3>{{-y, x, 0.0F}}, Vector<3>{{0.0F, -z, y}}));
        const Vector<3> second{{y * first[2] - z * first[1], z * first[0] - x * first[2],
                                x * first[1] - y * first[0]}};
        const Vector<2> around = on_circle(signed_fraction(random) * 0.5F);
        return first * around[0] + second * around[1];
    }
}

template <int D>
THRONG_LANES Vector<D> limit_turn(const Vector<D>& heading, const Vector<D>& wanted,
                                  const CosSin& half_limit, Words random) {
    // The chord between the two, unlike their dot product, is precise for small turns.
    const Vector<D> chord = wanted - heading;
    const auto longest_squared = static_cast<float>(4 * half_limit.sin * half_limit.sin);
    const Mask too_sharp = dot(chord, chord) > longest_squared;
    if (!any(too_sharp)) return wanted;

    // Past a right angle, the chord to the reverse is the shorter one, and so the more precise.
    const Mask turns_back = dot(heading, wanted) < 0.0F;
    const Vector<D> shorter = select(turns_back, wanted + heading, chord);
    const Vector<D> across = shorter - heading * dot(heading, shorter);
    const Mask has_side = dot(across, across) > select(turns_back, Floats(1e-12F), Floats(1e-30F));
    const Vector<D> side = select(has_side, unit(across), random_side(heading, random));
    const auto cos = static_cast<float>(1 - 2 * half_limit.sin * half_limit.sin);
    const auto sin = static_cast<float>(2 * half_limit.sin * half_limit.cos);
    const Vector<D> cut = heading * cos + side * sin;
    // `side` leans by the error in the heading's length, which thus grows with every cut turn.
    const Floats error = dot(cut, cut) - 1.0F;
    return select(too_sharp, select(error * error > 1e-8F, unit(cut), cut), wanted);
}

/// Where an agent really heads, if it has `heading` and wants the unit vector `wanted`.
template <int D>
THRONG_LANES Vector<D> turn(const MoveJob& job, Batch batch, const Vector<D>& heading,
                            Vector<D> wanted) {
    const Motion& motion = job.motion;
    if (motion.max_turn >= 180 && motion.randomness.largest == 0) return wanted;

    const auto random = draw_lanes(job.random_key, Purpose::move, read(job.id, batch), 0U);
    if (motion.max_turn < 180) wanted = limit_turn(heading, wanted, job.half_max_turn, random[3]);
    const Floats amount = motion.noise == Motion::uniform_noise
                              ? signed_fraction(random[0])
                              : standard_normal(random[0], random[1]);
    const Floats randomness = for_agents(motion.randomness, job.state, batch);
    const Vector<2> swerve = on_circle(amount * (randomness * 0.5F));
    return wanted * swerve[0] + random_side(wanted, random[2]) * swerve[1];
}

template <int D>
struct Stride {
    Vector<D> direction;  ///< a unit vector
    Floats length;
};

/// A vector too short to have a direction counts as none, toward `otherwise`.
template <int D>
THRONG_LANES Stride<D> stride_of(const Vector<D>& vector, const Vector<D>& otherwise) {
    const Mask moves = dot(vector, vector) > 1e-30F;
    const Floats length = sqrt(dot(vector, vector));
    return {select(moves, vector * (1.0F / length), otherwise), only(moves, length)};
}

template <int D>
THRONG_LANES Stride<D> cruise(const MoveJob& job, Batch batch, const Vector<D>& old) {
    const Motion& motion = job.motion;
    const Floats latency = for_agents(motion.latency, job.state, batch);
    const Vector<D> blend = old * latency + read_vector<D>(job.wish, batch) * (1.0F - latency);
    return {turn(job, batch, old, unit(select(dot(blend, blend) > 1e-30F, blend, old))),
            for_moods(motion.speed, job.state, batch)};
}

template <int D>
THRONG_LANES Stride<D> move_freely(const MoveJob& job, Batch batch, const Vector<D>& old) {
    const Motion& motion = job.motion;
    const auto velocity = job.state[motion.velocity];
    const Floats latency = for_agents(motion.latency, job.state, batch);
    const Floats push = for_moods(motion.speed, job.state, batch) * (1.0F - latency);
    Stride<D> stride = stride_of(
        read_vector<D>(velocity, batch) * latency + read_vector<D>(job.wish, batch) * push, old);
    if (const Mask is_long = !(stride.length < job.longest_move); job.too_far && any(is_long)) {
        for_each_lane(is_long && batch.active(),
                      [&](Word lane) { keep_least(*job.too_far, job.id[batch.first + lane]); });
        stride.length = only(!is_long, stride.length);
    }
    stride.direction = select(stride.length > 0.0F, turn(job, batch, old, stride.direction), old);
    write_vector<D>(velocity, batch, stride.direction * stride.length);
    return stride;
}

/// Redoes the moves of `lanes`, this time heeding walls and obstacles.
template <int D>
THRONG_RARELY void slide_lanes(const MoveJob& job, Batch batch, const Places<D>& from,
                               const Places<D>& to, Mask lanes) {
    const World& world = job.surfaces.world;
    const SpreadPlaces<D> starts(from);
    const SpreadPlaces<D> ends(to);
    for_each_lane(lanes, [&](Word lane) {
        const Place start = starts[lane];
        const Place wanted = ends[lane];
        const Place end = slide(job.surfaces, start, world.offset(start, wanted));
        if (end[0] == wanted[0] && end[1] == wanted[1] && end[2] == wanted[2]) return;
        const Word slot = batch.first + lane;
        for (int axis = 0; axis < D; ++axis) job.position[axis][slot] = end[axis];
        const Point moved = world.offset(start, end);
        const double distance = length(moved);
        job.last_speed[slot] = bits_of(static_cast<float>(distance));
        // A move of a few skins is only the push away from a surface.
        if (job.motion.is_free == 0 || distance < 8 * job.surfaces.skin) return;
        for (int axis = 0; axis < D; ++axis)
            job.heading[axis][slot] = bits_of(static_cast<float>(moved[axis] / distance));
    });
}

/// The move that an agent would make if nothing were in its way. It also turns the agent.
template <int D>
THRONG_LANES Stride<D> plan_move(const MoveJob& job, Batch batch, const Places<D>& from) {
    const bool is_free = job.motion.is_free != 0;
    const Vector<D> old = read_vector<D>(job.heading, batch);
    Stride<D> stride = is_free ? move_freely(job, batch, old) : cruise(job, batch, old);
    const Vector<D> facing = stride.direction;
    if constexpr (D == 2) {
        if (job.surfaces.has_terrain)
            stride.length = stride.length * walking_pace(job.surfaces, from, facing);
    }
    if (job.drift[0]) {
        stride = stride_of(facing * stride.length + read_vector<D>(job.drift, batch), facing);
        write_vector<D>(job.drift, batch, zero_vector<D>());
    }
    write_vector<D>(job.heading, batch, is_free ? stride.direction : facing);
    return stride;
}

template <int D>
THRONG_LANES void move_agents(const MoveJob& job, Batch batch) {
    const Places<D> from = read_places<D>(job.position, batch);
    Stride<D> stride;
    if (job.part == MoveJob::Part::finish) {
        stride = stride_of(read_vector<D>(job.wish, batch), read_vector<D>(job.heading, batch));
        if (job.motion.is_free != 0) write_vector<D>(job.heading, batch, stride.direction);
    } else {
        stride = plan_move<D>(job, batch, from);
    }
    if (job.part == MoveJob::Part::plan) {
        write_vector<D>(job.wish, batch, stride.direction * stride.length);
        return;
    }
    write_vector<D>(job.wish, batch, zero_vector<D>());
    store(job.last_speed + batch.first, words_of(stride.length));

    Places<D> to;
    for (int axis = 0; axis < D; ++axis) {
        const Floats counts = stride.length / job.surfaces.world.float_unit[axis];
        to[axis] = from[axis] + nearest_whole(stride.direction[axis] * counts);
        store(job.position[axis] + batch.first, to[axis]);
    }
    if (!job.surfaces.exist) return;
    const Mask is_near = batch.active() && clearance_at<D>(job.surfaces, from) <= stride.length;
    if (any(is_near)) slide_lanes<D>(job, batch, from, to, is_near);
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(move_agents, MoveJob)
