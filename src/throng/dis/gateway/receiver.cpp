#include "throng/dis/gateway/receiver.h"

#include <algorithm>
#include <string_view>

#include "throng/dis/gateway/codec.h"
#include "throng/params/by_agent.h"

namespace throng::dis {
namespace {

/// A PDU that its timestamp shows to be this late is taken as late; a later one as a new clock's.
constexpr double longest_delay = 0.25;
/// A timestamp that goes back by less than this many seconds belongs to a PDU that was overtaken.
constexpr double longest_overtaking = 1;
/// The owner of a caught entity has so long to tell of its death: whichever is longer.
constexpr double seconds_to_confirm = 1;
constexpr double steps_to_confirm = 5;
constexpr double cosine_of_a_degree = 0.99985;

/// Forces 4 to 30 are further friendly, opposing and neutral ones, in turn.
Force side_of(std::uint8_t force) {
    return force == 0 || force > 30 ? Force::other : static_cast<Force>(1 + (force - 1) % 3);
}

bool is_timid(const EntityType& type, std::uint32_t bits) {
    using enum Posture;
    constexpr std::array low{kneeling,  prone,        crawling, squatting,
                             crouching, surrendering, detained};
    const auto posture = static_cast<Posture>(bits >> appearance::posture_shift & 15U);
    return type.kind == EntityType::life_form && std::count(low.begin(), low.end(), posture) > 0;
}

bool has(std::uint32_t bits, std::uint32_t mask) {
    return (bits & mask) == mask;
}

/// Smoke, bridges, supplies, radios, flares and shells have a force too, and so have aircraft far
/// above the fight. A species takes those only if its own type says so.
bool may_join(const EntityType& entity, const EntityType& species) {
    if (entity.kind != EntityType::platform)
        return entity.kind == species.kind || entity.kind == EntityType::life_form ||
               entity.kind == EntityType::other;
    const bool flies = entity.domain == EntityType::air || entity.domain == EntityType::space;
    return !flies || entity.domain == species.domain;
}

/// Few digits keep the log of edits short. Adding 0 drops the sign of a zero.
Point rounded(Point vector, double decimals) {
    for (double& part : vector) part = std::round(part * decimals) / decimals + 0.0;
    return vector;
}

}  // namespace

Receiver::Receiver(const Setup& setup, Tally& tally)
    : setup_(&setup),
      tally_(&tally),
      tolerance_(
          std::clamp(setup.position_threshold / 10 / setup.meters_per_unit,
                     std::min(setup.world.longest_side() * 1e-7, setup.world.shortest_side() / 100),
                     setup.world.shortest_side() / 100)),
      decimals_(std::pow(10.0, std::ceil(std::log10(10 / tolerance_)))),
      next_ids_(setup.roles.size()) {}

std::optional<std::size_t> Receiver::species_for(const EntityState& state) const {
    const std::string_view marking(state.marking.data(), state.marking.size());
    const std::string_view name = marking.substr(0, marking.rfind(' '));
    std::optional<std::size_t> best;
    int best_fit = -1;
    for (std::size_t index = 0; index < setup_->roles.size(); ++index) {
        const Role& role = setup_->roles[index];
        if (!role.is_remote || role.force != side_of(state.force) ||
            !may_join(state.type, role.type))
            continue;
        const int fit = (role.type == state.type ? 4 : 0) + (role.species == name ? 2 : 0) +
                        (role.species.starts_with(name) ? 1 : 0);
        if (fit <= best_fit) continue;
        best = index;
        best_fit = fit;
    }
    return best;
}

// Clocks need not agree: only the time between an entity's own timestamps is used.
bool Receiver::take_time(Track& track, const Header& header, double now) {
    const double between = seconds_between(track.timestamp, header.timestamp);
    if (between < 0 && between > -longest_overtaking && now - track.heard_at < longest_overtaking) {
        ++tally_->out_of_order;
        return false;
    }
    const double stamped = track.valid_at + between;
    track.valid_at = between > 0 && stamped > now - longest_delay ? std::min(stamped, now) : now;
    track.timestamp = header.timestamp;
    track.version = header.version;
    track.heard_at = now;
    return true;
}

void Receiver::hear(const EntityState& state, const Header& header, double now) {
    const std::optional<std::size_t> species = species_for(state);
    auto known = by_key_.find(state.id.key());
    if (!species) {
        ++tally_->unmatched;
        if (known != by_key_.end()) tracks_[known->second].appearance = appearance::deactivated;
        return;
    }
    if (known == by_key_.end()) {
        if (has(state.appearance, appearance::deactivated)) return;
        if (tracks_.size() >= setup_->max_entities) {
            ++tally_->over_limit;
            return;
        }
        known = by_key_.emplace(state.id.key(), tracks_.size()).first;
        tracks_.push_back({.id = state.id, .timestamp = header.timestamp});
        ++tally_->entities;
    }
    Track& track = tracks_[known->second];
    if (!take_time(track, header, now)) return;
    track.species = *species;
    track.type = state.type;
    track.appearance = state.appearance;
    track.reckoner = Reckoner(state.motion);
    if (state.type.domain == EntityType::land) on_their_ground_ = state.motion.location;
}

void Receiver::hear(const EntityUpdate& update, const Header& header, double now) {
    const auto known = by_key_.find(update.id.key());
    if (known == by_key_.end()) {
        ++tally_->unmatched;
        return;
    }
    Track& track = tracks_[known->second];
    if (!take_time(track, header, now)) return;
    Kinematics motion = track.reckoner.motion();
    motion.location = update.location;
    motion.velocity = update.velocity;
    motion.orientation = update.orientation;
    track.appearance = update.appearance;
    track.reckoner = Reckoner(motion);
}

std::map<AgentKey, EntityId> Receiver::entities() const {
    std::map<AgentKey, EntityId> all;
    for (const Track& track : tracks_) {
        if (track.agent)
            all[{static_cast<std::uint32_t>(track.agent_species), *track.agent}] = track.id;
    }
    return all;
}

void Receiver::note_catch(const EntityId& id, double now) {
    tracks_[by_key_.at(id.key())].caught_at = now;
}

/// Dead reckoning may carry an entity that walks along a wall through it, by up to the threshold.
std::optional<Point> Receiver::within_walls(Point position) const {
    const World& world = setup_->world;
    const Point wanted = position;
    for (int axis = 0; axis < world.dimensions; ++axis)
        position[axis] = std::clamp(position[axis], 0.0, world.size[axis]);
    if (world.round) {
        const Point center = times(world.size, 0.5);
        const Point outward = minus(position, center);
        const double share = center[0] * (1 - 1e-9) / length(outward);
        if (share < 1) position = plus(center, times(outward, share));
    }
    if (!(length(minus(position, wanted)) <= 10 * tolerance_)) return std::nullopt;
    return position;
}

/// Nothing if the entity is outside the world.
std::optional<DrivenAgent> Receiver::course_of(const Track& track, double now) const {
    const World& world = setup_->world;
    const Geodesy& geodesy = setup_->geodesy;
    const bool is_frozen = has(track.appearance, appearance::frozen);
    const Estimate estimate = track.reckoner.after(is_frozen ? 0 : now - track.valid_at);
    const Spot spot = Spot::at(estimate.location);
    const auto in_world = [&](Point vector, double factor) {
        if (world.dimensions == 2) vector[2] = 0;
        return times(vector, factor);
    };
    const double units = 1 / setup_->meters_per_unit;
    const auto position = within_walls(rounded(in_world(geodesy.to_local(spot), units), decimals_));
    if (!position) return std::nullopt;

    Point velocity =
        rounded(in_world(geodesy.to_local(spot, estimate.velocity), units * setup_->step_seconds),
                decimals_ * 100);
    // An entity too fast to coast is placed anew at every step.
    if (is_frozen || !(length(velocity) < world.shortest_side() * 0.49)) velocity = {};
    return DrivenAgent{0, *position, velocity,
                       rounded(in_world(geodesy.to_local(spot, estimate.forward), 1), 1000),
                       !is_timid(track.type, track.appearance)};
}

bool Receiver::is_off_course(const SpeciesFrame& species, std::size_t index,
                             const DrivenAgent& course) const {
    const World& world = setup_->world;
    const Point position = vector_at(species.positions, index, world.dimensions);
    const Point heading = vector_at(species.headings, index, world.dimensions);
    return length(world.offset(world.place(position), world.place(course.position))) > tolerance_ ||
           dot(heading, course.heading) < cosine_of_a_degree * length(course.heading) ||
           (!species.boldness.empty() && (species.boldness[index] > bold_above) != course.is_bold);
}

double Receiver::timeout_of(const Track& track) const {
    const Kinematics& motion = track.reckoner.motion();
    const bool stands = motion.reckoning == Reckoning::still || motion.velocity == Point{} ||
                        has(track.appearance, appearance::frozen);
    return track.version >= 7 && stands ? std::max(setup_->timeout, setup_->stationary_timeout)
                                        : setup_->timeout;
}

bool Receiver::follow(Track& track, const Frame& frame, double now, std::vector<Orders>& orders) {
    const bool has_left = has(track.appearance, appearance::deactivated);
    const bool is_silent = !has_left && now - track.heard_at > timeout_of(track);
    const bool is_dead = has(track.appearance, appearance::destroyed);
    if (is_silent) ++tally_->timed_out;

    // A caught entity is out of the world, so that nobody eats it twice. It comes back, to be
    // counted as dead or to live on, when its owner has had the time to say which.
    const bool was_caught = track.caught_at.has_value();
    const double patience = std::max(seconds_to_confirm, steps_to_confirm * setup_->step_seconds);
    if (is_dead || now - track.caught_at.value_or(now) > patience) track.caught_at.reset();

    std::optional<DrivenAgent> course;
    if (is_dead ? was_caught : !has_left && !is_silent && !track.caught_at) {
        course = course_of(track, now);
        if (!course && !std::exchange(track.was_outside, true)) ++tally_->outside;
    }
    // An event may have removed the agent, which then comes back under a new id.
    const SpeciesFrame& species = frame.species[track.agent_species];
    const auto index = track.agent ? index_of(species, *track.agent) : std::nullopt;
    if (index && is_dead) course.reset();
    if (index && course && track.species == track.agent_species) {
        course->id = species.ids[*index];
        if (is_off_course(species, *index, *course))
            orders[track.species].driven.agents.push_back(*course);
        return true;
    }
    if (index) {
        Orders& own = orders[track.agent_species];
        (is_dead ? own.dead : own.gone).ids.push_back(species.ids[*index]);
    }
    track.agent.reset();
    if (course && next_ids_[track.species] <= StartRow::max_id) {
        track.agent = course->id = next_ids_[track.species]++;
        track.agent_species = track.species;
        orders[track.species].driven.agents.push_back(*course);
        if (is_dead) orders[track.species].dead.ids.push_back(course->id);
    }
    return !has_left && !is_silent;
}

std::vector<Change> Receiver::changes(const Frame& frame, double now) {
    std::vector<Orders> orders;
    orders.reserve(frame.species.size());
    for (const SpeciesFrame& species : frame.species)
        orders.push_back({{species.name}, {species.name, {}, true}, {species.name}});

    for (std::size_t index = 0; index < tracks_.size();) {
        if (follow(tracks_[index], frame, now, orders)) {
            ++index;
            continue;
        }
        by_key_[tracks_.back().id.key()] = index;
        by_key_.erase(tracks_[index].id.key());
        tracks_[index] = tracks_.back();
        tracks_.pop_back();
    }

    std::vector<Change> changes;
    for (auto& [gone, dead, driven] : orders) {
        std::sort(driven.agents.begin(), driven.agents.end(),
                  [](const DrivenAgent& a, const DrivenAgent& b) { return a.id < b.id; });
        if (!gone.ids.empty()) changes.emplace_back(std::move(gone));
        if (!driven.agents.empty()) changes.emplace_back(std::move(driven));
        if (!dead.ids.empty()) changes.emplace_back(std::move(dead));
    }
    return changes;
}

}  // namespace throng::dis
