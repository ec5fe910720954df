#include "throng/dis/gateway/gateway.h"

namespace throng::dis {

Gateway::Gateway(const Simulation& simulation, double steps_per_second)
    : simulation_(&simulation),
      setup_(simulation, steps_per_second),
      outbox_(setup_.header, setup_.bundles),
      sender_(setup_),
      receiver_(setup_, tally_),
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

void Gateway::take(const Pdu& pdu, double now, bool is_echo) {
    const auto hear = [&](const auto& entity) {
        if (is_ours(entity.id)) {
            ++(is_echo ? tally_.own : tally_.same_ids);
            return;
        }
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
    } else if (const auto* detonation = std::get_if<Detonation>(&pdu.body)) {
        receiver_.hear(*detonation, pdu.header);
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

std::vector<Change> Gateway::changes(double now) {
    return receiver_.changes(simulation_->frame(), now);
}

void Gateway::publish(double now, bool is_frozen) {
    outbox_.set_time(now);
    sender_.update(simulation_->frame(), now, is_frozen, outbox_);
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
