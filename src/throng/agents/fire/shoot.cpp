#include "throng/agents/fire/fire.h"
#include "throng/agents/fire/shot_log.h"
#include "throng/agents/rules/curve.h"

#define THRONG_KERNEL_FILE "throng/agents/fire/shoot.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/picks-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES Floats chance_of_hit(const RuleJob<Fire>& job, const Sensor<D>& sensor, Words slot,
                                  Mask lanes) {
    const Places<D> there = read_places<D>(sensor.neighbor_view.position, slot);
    const Vector<D> offset = offset_between<D>(job.steering.surfaces.world, sensor.position, there);
    const Floats stretch = sqrt(dot(offset, offset)) * (stretches / job.rule.longest_shot);
    Floats chance = floats_of(gather(reinterpret_cast<const Word*>(job.rule.hit),
                                     truncate(only(lanes, min(stretch, stretches - 1.0F)))));
    if constexpr (D == 2) {
        if (const RasterView& cover = job.steering.patch; cover.values) {
            const Floats share = floats_of(gather(cover.values, cell_of<2>(cover.layout, there)));
            chance = chance * (1.0F - min(max(share, 0.0F), 1.0F));
        }
    }
    return chance;
}

THRONG_RARELY void log_shots(const Steering& own, Batch batch, Words targets, Mask lanes,
                             Mask hits) {
    const NeighborView& view = own.neighbor_view;
    const auto place = [](const Axes& axes, Word slot) {
        return Place{axes[0][slot], axes[1][slot], axes[2] ? axes[2][slot] : 0};
    };
    const Spread slots = spread(targets);
    const Spread has_hit = spread(only(hits, Words(1U)));
    std::array<ShotLog::Entry, lane_count> entries;
    std::size_t count = 0;
    for_each_lane(lanes, [&](Word lane) {
        const Word slot = slots[lane];
        entries[count++] = {
            {own.species, own.id[batch.first + lane], place(own.position, batch.first + lane)},
            {view.species_of(slot), view.id[slot], place(view.position, slot)},
            has_hit[lane] != 0 ? Shot::Outcome::hit : Shot::Outcome::miss};
    });
    own.shots->add({entries.data(), count});
}

/// Returns the lanes that had somebody to shoot at.
template <int D>
THRONG_LANES Mask fire_at_area(const RuleJob<Fire>& job, Batch batch, const Sensor<D>& sensor) {
    const NeighborView& view = sensor.neighbor_view;
    Mask has_fired = first_lanes(0);
    Word hit_count = 0;
    list_neighbors(sensor, sensor.active, [&](Word slot, Mask exposed, Words) THRONG_INLINE_LAMBDA {
        if (!any(exposed)) return;
        const Word species = view.species_of(slot);
        const auto random = draw_lanes(job.steering.random_key, Purpose::area_hit, sensor.id,
                                       view.id[slot] ^ (species << 26U));
        const Mask hits = exposed && happens(random[0], chance_of_hit(job, sensor, slot, exposed));
        add_to(view.accumulator(job.rule.shot_at, slot), count_lanes(exposed));
        if (any(hits)) add_to(view.accumulator(job.rule.struck, slot), count_lanes(hits));
        hit_count += count_lanes(hits);

        const bool is_driven = (job.steering.driven_species >> species & 1U) != 0;
        const Mask is_told = is_driven ? exposed : hits || unless(exposed, has_fired);
        if (any(is_told)) log_shots(job.steering, batch, slot, is_told, hits);
        has_fired = has_fired || exposed;
    });
    if (hit_count > 0) add_to(job.steering.state[job.rule.hits], hit_count);
    return has_fired;
}

template <int D>
THRONG_LANES Mask fire_at_one(const RuleJob<Fire>& job, Batch batch, Sensor<D>& sensor,
                              Words random) {
    const Quarry<D> target =
        job.rule.picks > 0 ? sum_picks(sensor, 1, Quarry<D>{}).sum : nearest_neighbor(sensor);
    const Mask fires = target.exists();
    if (!any(fires)) return fires;
    const Mask hits = fires && happens(random, chance_of_hit(job, sensor, target.slot, fires));
    const NeighborView& view = sensor.neighbor_view;
    const Spread slots = spread(target.slot);
    for_each_lane(fires,
                  [&](Word lane) { add_to(view.accumulator(job.rule.shot_at, slots[lane]), 1); });
    if (any(hits)) {
        for_each_lane(
            hits, [&](Word lane) { add_to(view.accumulator(job.rule.struck, slots[lane]), 1); });
        add_to(job.steering.state[job.rule.hits], count_lanes(hits));
    }
    log_shots(job.steering, batch, target.slot, fires, hits);
    return fires;
}

template <int D>
THRONG_LANES void shoot(const RuleJob<Fire>& job, Batch batch) {
    const Fire& rule = job.rule;
    const Steering& steering = job.steering;
    const auto random =
        draw_lanes(steering.random_key, Purpose::shot, read(steering.id, batch), 0U);
    Mask is_ready =
        batch.active() && happens(random[0], for_moods(rule.rate, steering.state, batch));
    Word* const ammunition = steering.state[rule.ammunition];
    if (ammunition) is_ready = is_ready && floats_of(read(ammunition, batch)) >= 1.0F;
    if (!any(is_ready)) return;

    Sensor<D> sensor(steering, rule, batch);
    sensor.active = sensor.active && is_ready;
    if (rule.nearest > 0) narrow_to_nearest(sensor, rule.nearest);
    const Mask has_fired = static_cast<Fire::Target>(rule.target) == Fire::Target::area
                               ? fire_at_area(job, batch, sensor)
                               : fire_at_one(job, batch, sensor, random[1]);
    if (!any(has_fired)) return;
    add_to(steering.state[rule.shots], count_lanes(has_fired));
    if (ammunition)
        store(ammunition + batch.first,
              words_of(floats_of(read(ammunition, batch)) - only(has_fired, Floats(1.0F))));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(shoot, RuleJob<Fire>)
