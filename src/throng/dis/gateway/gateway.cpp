#include "throng/dis/gateway/gateway.h"

#include <utility>

namespace throng::dis {

Gateway::Gateway(const Simulation& simulation, double steps_per_second)
    : simulation_(&simulation),
      setup_(simulation, steps_per_second),
      outbox_(setup_.header, setup_.bundles),
      sender_(setup_),
      gunner_(setup_),
      receiver_(setup_, tally_),
      damage_(setup_, tally_),
      control_(setup_.wait_for != Setup::WaitFor::nothing) {}

bool Gateway::is_ours(const EntityId& id) const {
    return id.site == setup_.site && sender_.has_application(id.application);
}

void Gateway::count(Fault fault) {
    const std::array counts{&tally_.too_short, &tally_.too_long, &tally_.unknown_version,
                            &tally_.unknown_type, &tally_.not_finite};
    ++*counts[static_cast<std::size_t>(fault)];
}

void Gateway::obey(const Request& order, double now) {
    const auto [site, application, entity] = order.receiver;
    if ((site != EntityId::all && site != setup_.site) ||
        (application != EntityId::all && !sender_.has_application(application)))
        return;
    // The run stops and starts only as a whole.
    const bool is_for_all = entity == EntityId::none || entity == EntityId::all;
    const bool complies = is_for_all && control_.take(order, now);
    const EntityId own{setup_.site, application == EntityId::all ? setup_.application : application,
                       is_for_all ? EntityId::none : entity};
    outbox_.set_time(now);
    outbox_.add(Acknowledge{own, order.sender, order.starts, complies, order.request});
}

void Gateway::take_detonation(const Detonation& detonation, const Header& header, double now) {
    ++tally_.detonations;
    if (is_bullet(detonation, header)) {
        damage_.hear_bullet(detonation, sender_.agent_of(detonation.target), now);
    } else {
        damage_.hear_blast(detonation, header, receiver_.their_ground());
    }
}

void Gateway::take(const Pdu& pdu, double now, bool is_echo) {
    const auto count_as_ours = [&](const EntityId& id) {
        if (is_ours(id)) ++(is_echo ? tally_.own : tally_.same_ids);
        return is_ours(id);
    };
    const auto hear = [&](const auto& entity) {
        if (count_as_ours(entity.id)) return;
        receiver_.hear(entity, pdu.header, now);
        if (setup_.wait_for == Setup::WaitFor::entity) control_.stop_waiting();
    };
    const auto* fault = std::get_if<Fault>(&pdu.body);
    const bool has_header = fault == nullptr || *fault == Fault::unknown_type;
    if (has_header && pdu.header.exercise != setup_.header.exercise) {
        ++tally_.other_exercise;
    } else if (fault) {
        count(*fault);
    } else if (const auto* state = std::get_if<EntityState>(&pdu.body)) {
        hear(*state);
    } else if (const auto* update = std::get_if<EntityUpdate>(&pdu.body)) {
        hear(*update);
    } else if (const auto* fire = std::get_if<Fire>(&pdu.body)) {
        count_as_ours(fire->event);
    } else if (const auto* detonation = std::get_if<Detonation>(&pdu.body)) {
        // We send no blasts, so none is an echo.
        if (!is_bullet(*detonation, pdu.header) || !count_as_ours(detonation->event))
            take_detonation(*detonation, pdu.header, now);
    } else if (const auto* order = std::get_if<Request>(&pdu.body)) {
        obey(*order, now);
    }
}

void Gateway::receive(std::string_view datagram, double now, bool is_echo) {
    do {
        ++tally_.received;
        take(take_pdu(datagram), now, is_echo);
    } while (!datagram.empty());
}

/// It comes before the sender and the receiver see the frame, while they know all who began the
/// step.
void Gateway::report_shots(const Frame& frame, double now) {
    if (std::exchange(reported_step_, frame.step) == frame.step || frame.shots.empty()) return;
    const std::map<AgentKey, EntityId> remote = receiver_.entities();
    const auto entity_of = [&](const AgentKey& agent) {
        const auto found = remote.find(agent);
        return found == remote.end() ? sender_.entity_of(agent) : found->second;
    };
    outbox_.set_time(now);
    gunner_.report(frame.shots, entity_of, outbox_);
    for (const Shot& shot : frame.shots) {
        if (shot.outcome != Shot::Outcome::kill) continue;
        const auto prey = remote.find({shot.target.species, shot.target.id});
        if (prey != remote.end()) receiver_.note_catch(prey->second, now);
    }
}

std::vector<Change> Gateway::changes(double now) {
    const Frame frame = simulation_->frame();
    report_shots(frame, now);
    std::vector<Change> changes = receiver_.changes(frame, now);
    damage_.inflict(frame, changes);
    return changes;
}

void Gateway::publish(double now, bool is_frozen) {
    const Frame frame = simulation_->frame();
    report_shots(frame, now);
    outbox_.set_time(now);
    sender_.update(frame, now, is_frozen, outbox_);
    sender_.beat(now, outbox_);
}

void Gateway::beat(double now) {
    outbox_.set_time(now);
    sender_.beat(now, outbox_);
}

void Gateway::leave(double now) {
    outbox_.set_time(now);
    sender_.leave(outbox_);
}

}  // namespace throng::dis
