#include "throng/agents/move.h"

#define THRONG_KERNEL_FILE "throng/agents/move.cpp"
#include "throng/core/each_target.h"

#include "throng/core/random-inl.h"
#include "throng/space/clearance-inl.h"

THRONG_LANES_BEGIN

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
    return select(too_sharp, heading * cos + side * sin, wanted);
}

template <int D>
THRONG_LANES Vector<D> turn(const MoveJob& job, Batch batch) {
    const Motion& motion = job.motion;
    const Vector<D> old = read_vector<D>(job.heading, batch);
    const Vector<D> blend =
        old * motion.latency + read_vector<D>(job.wish, batch) * (1 - motion.latency);
    Vector<D> heading = unit(select(dot(blend, blend) > 1e-30F, blend, old));
    if (motion.max_turn >= 180 && motion.randomness == 0) return heading;

    const auto random = draw_lanes(job.dice, Purpose::move, read(job.id, batch), 0U);
    if (motion.max_turn < 180) heading = limit_turn(old, heading, job.half_max_turn, random[3]);
    const Floats amount = motion.noise == Motion::uniform_noise
                              ? signed_fraction(random[0])
                              : standard_normal(random[0], random[1]);
    const Vector<2> swerve = on_circle(amount * (motion.randomness / 2));
    return heading * swerve[0] + random_side(heading, random[2]) * swerve[1];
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
        job.pace[slot] = bits_of(static_cast<float>(length(world.offset(start, end))));
    });
}

template <int D>
THRONG_LANES void move_agents(const MoveJob& job, Batch batch) {
    const Vector<D> heading = turn<D>(job, batch);
    write_vector<D>(job.heading, batch, heading);
    write_vector<D>(job.wish, batch, zero_vector<D>());
    store(job.pace + batch.first, words_of(Floats(job.motion.speed)));

    const Places<D> from = read_places<D>(job.position, batch);
    Places<D> to;
    for (int axis = 0; axis < D; ++axis) {
        const float counts_a_step = job.motion.speed / job.surfaces.world.float_unit[axis];
        to[axis] = from[axis] + nearest_whole(heading[axis] * counts_a_step);
        store(job.position[axis] + batch.first, to[axis]);
    }
    if (!job.surfaces.exist) return;
    const Mask is_near = batch.active() && clearance_at<D>(job.surfaces, from) <= job.motion.speed;
    if (any(is_near)) slide_lanes<D>(job, batch, from, to, is_near);
}

THRONG_LANES_END

THRONG_KERNEL(move_agents, MoveJob)
