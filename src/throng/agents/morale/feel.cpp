#include "throng/agents/morale/morale.h"

#define THRONG_KERNEL_FILE "throng/agents/morale/feel.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/step/wish-inl.h"

THRONG_LANES_BEGIN
namespace {

THRONG_LANES Floats with_stress(const FeelJob& job, Batch batch, Floats enemies) {
    const Morale& morale = job.morale;
    if (const Word* losses = job.state[morale.losses])
        enemies = enemies +
                  for_agents(morale.per_loss, job.state, batch) * floats_of(read(losses, batch));
    if (const Word* shots = job.state[morale.suppression])
        enemies = enemies + for_agents(morale.per_suppression, job.state, batch) *
                                floats_of(read(shots, batch));
    return min(enemies, 1e30F);
}

/// Those who may not rally yet. The wait runs from the last step that an agent began bold.
THRONG_LANES Mask waits_to_rally(const FeelJob& job, Batch batch, Floats boldness) {
    Word* const column = job.state[job.morale.rally_wait];
    if (!column) return first_lanes(0);
    const Floats rally = for_agents(job.morale.rally, job.state, batch);
    const Floats wait = select(boldness > bold_above, rally,
                               max(min(floats_of(read(column, batch)), rally) - 1.0F, 0.0F));
    store(column + batch.first, words_of(wait));
    return boldness <= bold_above && wait > 0.0F;
}

/// `boldness_after(friends, enemies, before, waits)` is the surface.
template <class After>
THRONG_LANES void feel(const FeelJob& job, Batch batch, const After& boldness_after) {
    const std::array<Word*, 3> sums{job.state[job.morale.friend_sum],
                                    job.state[job.morale.enemy_sum]};
    const Vector<2> heads = read_vector<2>(sums, batch);
    write_vector<2>(sums, batch, zero_vector<2>());
    const Floats friends = heads[0] + 1.0F;
    const Floats enemies = heads[1];

    Mask lives = batch.active();
    if (job.morale.kills()) {
        const Floats ratio = for_agents(job.morale.kill_ratio, job.state, batch);
        const Mask dies = lives && enemies > friends * ratio;
        Word* die = job.state[job.morale.die] + batch.first;
        if (any(dies)) for_each_lane(dies, [&](Word lane) { add_to(die[lane], 1); });
        lives = unless(lives, dies);
    }

    Word* boldness = job.state[job.morale.boldness];
    const Floats before = floats_of(read(boldness, batch));
    const Floats after = boldness_after(friends, with_stress(job, batch, enemies), before,
                                        waits_to_rally(job, batch, before));
    store(boldness + batch.first, words_of(after));

    const Mask breaks = lives && before > bold_above && after <= bold_above;
    if (any(breaks)) add_to(job.state[job.morale.breaks], count_lanes(breaks));
}

template <int D>
THRONG_LANES void feel_on_planes(const FeelJob& job, Batch batch) {
    feel(job, batch,
         [&](Floats friends, Floats enemies, Floats before, Mask waits) THRONG_INLINE_LAMBDA {
             const Floats ratio = for_agents(job.morale.switch_ratio, job.state, batch);
             return only(enemies <= friends * ratio,
                         select(unless(friends > enemies * ratio, waits), Floats(1.0F), before));
         });
}

template <int D>
THRONG_LANES void feel_on_catastrophe(const FeelJob& job, Batch batch) {
    feel(job, batch,
         [&](Floats friends, Floats enemies, Floats before, Mask waits) THRONG_INLINE_LAMBDA {
             const Spread friend_sums = spread(words_of(friends));
             const Spread enemy_sums = spread(words_of(enemies));
             Word* x = job.state[job.morale.nerve_x];
             Word* y = job.state[job.morale.nerve_y];
             const Spread is_held = spread(only(waits, Words(1U)));
             Spread after = spread(words_of(before));
             for (Word lane = 0; lane < batch.count; ++lane) {
                 const Word slot = batch.first + lane;
                 const Nerve nerve = job.morale.nerve_after(
                     float_of(friend_sums[lane]), float_of(enemy_sums[lane]),
                     {float_of(x[slot]), y ? float_of(y[slot]) : 0}, &job.state, slot);
                 if (is_held[lane] != 0 && boldness_of(nerve) > bold_above) continue;
                 x[slot] = bits_of(static_cast<float>(nerve.x));
                 if (y) y[slot] = bits_of(static_cast<float>(nerve.y));
                 after[lane] = bits_of(boldness_of(nerve));
             }
             return floats_of(load(after.data()));
         });
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(feel_on_planes, FeelJob)
THRONG_KERNEL(feel_on_catastrophe, FeelJob)
