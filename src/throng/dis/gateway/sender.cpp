#include "throng/dis/gateway/sender.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/hash.h"
#include "throng/params/by_agent.h"

namespace throng::dis {
namespace {

constexpr double walking_speed = 0.1;  // meters a second, from which on
constexpr double running_speed = 2.5;
constexpr double clock_slack = 1e-6;  // seconds that a sum of steps may be short by

/// As much of the name as leaves room for the id: "white 17".
std::array<char, 11> marking_of(const std::string& species, std::uint32_t agent) {
    std::array<char, 11> marking{};
    const std::string number = fmt::format(" {}", agent);
    std::string text = species.substr(0, marking.size() - number.size()) + number;
    const auto is_not_ascii = [](char letter) { return static_cast<unsigned char>(letter) > 127; };
    std::replace_if(text.begin(), text.end(), is_not_ascii, '?');
    text.copy(marking.data(), marking.size());
    return marking;
}

Posture posture_of(const SpeciesFrame& species, bool is_bold, double speed) {
    if (!is_bold) return speed < walking_speed ? Posture::prone : Posture::crawling;
    if (species.figure == Glyph::fish) return Posture::swimming;
    if (species.figure == Glyph::bird) return Posture::unspecified;
    if (speed < walking_speed) return Posture::standing;
    return speed < running_speed ? Posture::walking : Posture::running;
}

/// Other kinds of entity give these bits another meaning.
std::uint32_t posture_bits(const EntityType& type, Posture posture) {
    if (type.kind != EntityType::life_form) return 0;
    return static_cast<std::uint32_t>(posture) << appearance::posture_shift;
}

void send_farewell(EntityState state, const Point& location, Outbox& outbox) {
    state.appearance |= appearance::deactivated;
    state.motion.location = location;
    state.motion.velocity = {};
    outbox.add(state);
}

}  // namespace

Sender::Sender(const Setup& setup)
    : setup_(&setup),
      least_cosine_(setup.angle_threshold >= 180
                        ? -2
                        : std::cos(setup.angle_threshold * std::numbers::pi / 180)),
      squads_(setup.roles.size()) {}

bool Sender::has_application(std::uint16_t application) const {
    const std::uint64_t further = enlisted_ == 0 ? 0 : (enlisted_ - 1) / EntityId::last_entity;
    return application >= setup_->application && application <= setup_->application + further;
}

Sender::Entity Sender::enlist(const Role& role, std::uint32_t agent) {
    const std::uint64_t application = setup_->application + enlisted_ / EntityId::last_entity;
    if (application >= EntityId::all) {
        throw InputError(
            fmt::format("dis.application: from {} on there are ids for only {} "
                        "agents; give a lower number",
                        setup_->application, enlisted_));
    }
    const EntityId id{setup_->site, static_cast<std::uint16_t>(application),
                      static_cast<std::uint16_t>(1 + enlisted_++ % EntityId::last_entity)};
    return {.agent = agent,
            .sent = {.id = id,
                     .force = static_cast<std::uint8_t>(role.force),
                     .type = role.type,
                     .motion = {Reckoning::fpw},
                     .marking = marking_of(role.species, agent)}};
}

std::optional<EntityId> Sender::entity_of(const AgentKey& agent) const {
    const std::vector<Entity>& living = squads_[agent.species].living;
    const auto found = std::partition_point(
        living.begin(), living.end(), [&](const Entity& one) { return one.agent < agent.id; });
    if (found == living.end() || found->agent != agent.id) return std::nullopt;
    return found->sent.id;
}

std::optional<AgentKey> Sender::agent_of(const EntityId& id) const {
    for (std::uint32_t species = 0; species < squads_.size(); ++species) {
        const std::vector<Entity>& living = squads_[species].living;
        const auto found =
            std::partition_point(living.begin(), living.end(),
                                 [&](const Entity& one) { return one.sent.id.key() < id.key(); });
        if (found != living.end() && found->sent.id == id) return AgentKey{species, found->agent};
    }
    return std::nullopt;
}

void Sender::send(Entity& entity, double now, Outbox& outbox) const {
    entity.sent_at = now;
    entity.due_at = now + setup_->heartbeat;
    outbox.add(entity.sent);
}

void Sender::follow(const Moment& moment, std::size_t index, bool is_new, Entity& entity) const {
    const World& world = setup_->world;
    const SpeciesFrame& species = moment.species;
    const Point position = vector_at(species.positions, index, world.dimensions);
    const Point heading = vector_at(species.headings, index, world.dimensions);
    const bool is_bold = species.boldness.empty() || species.boldness[index] > bold_above;
    const Spot spot = setup_->spot_of(position);
    const Point position_before = std::exchange(entity.position, position);
    Point location_before = std::exchange(entity.location, spot.location);

    Kinematics& motion = entity.sent.motion;
    const Point reckoned =
        plus(motion.location, times(motion.velocity, moment.now - entity.sent_at));
    const bool was_frozen = (entity.sent.appearance & appearance::frozen) != 0;
    if (!is_new && is_bold == entity.is_bold && was_frozen == moment.is_frozen &&
        moment.now + clock_slack < entity.due_at &&
        length(minus(spot.location, reckoned)) <= setup_->position_threshold &&
        (heading == entity.sent_heading || dot(heading, entity.sent_heading) >= least_cosine_))
        return;

    if (is_new || moment.is_frozen) {
        location_before = spot.location;
    } else if (length(minus(position, position_before)) > world.shortest_side() / 2) {
        // It has crossed the seam of a wrapped world, and seems to come from beyond the edge.
        const Point move = world.offset(world.place(position_before), world.place(position));
        location_before = setup_->spot_of(minus(position, move)).location;
    }
    motion.location = spot.location;
    motion.velocity = times(minus(spot.location, location_before), 1 / moment.elapsed);
    motion.orientation = setup_->geodesy.attitude(spot, heading).angles();
    entity.sent.appearance =
        posture_bits(entity.sent.type, posture_of(species, is_bold, length(motion.velocity))) |
        (moment.is_frozen ? appearance::frozen : 0);
    entity.is_bold = is_bold;
    entity.sent_heading = heading;
    const bool is_burst = is_new || was_frozen != moment.is_frozen;
    send(entity, moment.now, moment.outbox);
    // Agents that are sent together must not beat together for ever.
    const double share = static_cast<double>(mix(0, entity.agent) >> 11U) * 0x1p-53;
    if (is_burst) entity.due_at -= share * setup_->heartbeat / 2;
}

void Sender::bury(const Moment& moment, Entity entity) {
    entity.sent.motion = {Reckoning::still, entity.location, {}, entity.sent.motion.orientation};
    entity.sent.appearance = appearance::destroyed | posture_bits(entity.sent.type, Posture::prone);
    entity.heartbeats_left = heartbeats_of_the_dead;
    send(corpses_.emplace_back(entity), moment.now, moment.outbox);
}

void Sender::update_squad(const Moment& moment, const Role& role, Squad& squad) {
    const std::vector<std::uint32_t>& agents = moment.species.ids;
    // A frame tells how many of those who are gone have died, and not which.
    std::uint64_t deaths = moment.species.dead - std::exchange(squad.dead, moment.species.dead);
    std::size_t kept = 0;
    for (Entity& entity : squad.living) {
        if (kept < agents.size() && agents[kept] == entity.agent) {
            follow(moment, kept, false, entity);
            if (&entity != &squad.living[kept]) squad.living[kept] = entity;
            ++kept;
        } else if (deaths > 0) {
            --deaths;
            bury(moment, entity);
        } else {
            send_farewell(entity.sent, entity.location, moment.outbox);
        }
    }
    // Newcomers have the highest ids.
    squad.living.resize(kept);
    for (; kept < agents.size(); ++kept)
        follow(moment, kept, true, squad.living.emplace_back(enlist(role, agents[kept])));
}

void Sender::update(const Frame& frame, double now, bool is_frozen, Outbox& outbox) {
    const double elapsed = std::max(setup_->step_seconds, now - std::exchange(updated_at_, now));
    for (std::size_t index = 0; index < squads_.size(); ++index) {
        if (setup_->roles[index].is_remote) continue;
        update_squad({frame, frame.species[index], now, elapsed, is_frozen, outbox},
                     setup_->roles[index], squads_[index]);
    }
}

void Sender::beat(double now, Outbox& outbox) {
    for (Squad& squad : squads_) {
        for (Entity& entity : squad.living) {
            if (now < entity.due_at) continue;
            Kinematics& motion = entity.sent.motion;
            motion.location = plus(motion.location, times(motion.velocity, now - entity.sent_at));
            send(entity, now, outbox);
        }
    }
    for (Entity& corpse : corpses_) {
        if (now < corpse.due_at) continue;
        if (--corpse.heartbeats_left == 0) corpse.sent.appearance |= appearance::deactivated;
        send(corpse, now, outbox);
    }
    std::erase_if(corpses_, [](const Entity& corpse) { return corpse.heartbeats_left == 0; });
}

void Sender::leave(Outbox& outbox) {
    for (Squad& squad : squads_) {
        for (const Entity& entity : std::exchange(squad.living, {}))
            send_farewell(entity.sent, entity.location, outbox);
    }
    for (const Entity& corpse : std::exchange(corpses_, {}))
        send_farewell(corpse.sent, corpse.location, outbox);
}

}  // namespace throng::dis
