#include "throng/dis/gateway/gunner.h"

namespace throng::dis {
namespace {

/// Meters a second. Shots take no time, but a viewer needs a speed to draw a tracer.
constexpr double muzzle_speed = 900;

AgentKey key_of(const Shot::Party& party) {
    return {party.species, party.id};
}

std::uint8_t result_of(Shot::Outcome outcome) {
    if (outcome == Shot::Outcome::kill) return Detonation::first_kill;
    return outcome == Shot::Outcome::hit ? Detonation::entity_impact : Detonation::end_game_miss;
}

}  // namespace

/// The number 0 means no event.
EntityId Gunner::next_event() {
    last_event_ = static_cast<std::uint16_t>(last_event_ % UINT16_MAX + 1);
    return {setup_->site, setup_->application, last_event_};
}

void Gunner::report(const std::vector<Shot>& shots, const EntityOf& entity_of, Outbox& outbox) {
    const World& world = setup_->world;
    const EntityId nobody{setup_->site, setup_->application, EntityId::none};
    // They follow all the Fires, since datagrams of one size travel in trains.
    std::vector<Detonation> detonations;
    for (std::size_t i = 0; i < shots.size(); ++i) {
        const Shot& shot = shots[i];
        const auto has_same_shooter = [&](std::size_t other) {
            return other < shots.size() && key_of(shots[other].shooter) == key_of(shot.shooter);
        };
        const bool is_first = i == 0 || !has_same_shooter(i - 1);
        const bool is_fired = shot.outcome != Shot::Outcome::kill;
        const Point from = setup_->spot_of(shot.shooter.position).location;
        const Point to = setup_->spot_of(shot.target.position).location;
        const double range = length(minus(to, from));
        const Warfare round{
            .shooter = is_fired ? entity_of(key_of(shot.shooter)).value_or(nobody) : nobody,
            .target = entity_of(key_of(shot.target)).value_or(EntityId{}),
            .event = is_first ? next_event() : detonations.back().event,
            .munition_type = is_fired ? small_arms : EntityType{},
            .warhead = Warfare::kinetic,
            .location =
                world.wraps
                    ? setup_->spot_of(world.point(world.place(shot.target.position))).location
                    : to,
            .velocity = range > 0 ? times(minus(to, from), muzzle_speed / range) : Point{}};
        detonations.push_back({round, result_of(shot.outcome)});
        if (!is_fired || !is_first) continue;
        Fire fire{round, range};
        fire.location = from;
        if (has_same_shooter(i + 1)) fire.target = {};
        outbox.add(fire);
    }
    for (const Detonation& detonation : detonations) outbox.add(detonation);
}

}  // namespace throng::dis
