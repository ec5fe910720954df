#include "throng/dis/gateway/damage.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "throng/core/hash.h"

namespace throng::dis {
namespace {

// A bullet is remembered for one to two periods, each of which ends at either limit.
constexpr double seconds_a_period = 5;
constexpr std::size_t bullets_a_period = 500'000;
constexpr std::size_t most_event_sources = 10'000;

enum class Burst { munition, expendable, explosion };

/// Since version 7, two bits of the status tell what has burst.
Burst burst_of(const Header& header) {
    return static_cast<Burst>(header.version >= 7 ? header.status >> 4U & 3U : 0);
}

bool is_harmless(const Detonation& detonation, const Header& header) {
    const bool is_smoke_light_or_practice =
        detonation.warhead >= 2000 && detonation.warhead < Warfare::kinetic;
    const bool is_miss =
        detonation.result >= Detonation::first_miss && detonation.result <= Detonation::last_miss;
    return is_miss || detonation.result == Detonation::dud ||
           burst_of(header) == Burst::expendable ||
           detonation.munition_type.kind == EntityType::expendable ||
           (burst_of(header) == Burst::munition && is_smoke_light_or_practice);
}

/// The unit tells the engine's state from a script's of the same name.
const OwnValues* state_of(const SpeciesFrame& species, std::string_view name,
                          std::string_view unit) {
    for (const OwnValues& own : species.own_values)
        if (own.name == name && own.unit == unit) return &own;
    return nullptr;
}

}  // namespace

bool is_bullet(const Detonation& detonation, const Header& header) {
    if (burst_of(header) != Burst::munition) return false;
    if (detonation.warhead != 0) return detonation.warhead / 1000 == Warfare::kinetic / 1000;
    if (detonation.target.entity == EntityId::none) return false;
    const EntityType& type = detonation.munition_type;
    if (type == EntityType{}) return detonation.result == Detonation::entity_impact;
    return type.kind == small_arms.kind && type.domain == small_arms.domain &&
           type.category == small_arms.category;
}

void Damage::hear_blast(const Detonation& detonation, const Header& header,
                        const std::optional<Point>& their_ground) {
    if (is_harmless(detonation, header)) return;
    if (blasts_.size() >= max_blasts) {
        ++tally_->over_limit;
        return;
    }
    Point local = setup_->geodesy.to_local(Spot::at(detonation.location));
    if (setup_->world.dimensions == 2) {
        const auto above_ground = [&](const Point& at) {
            return at[2] - setup_->ground_height(times(at, 1 / setup_->meters_per_unit));
        };
        local[2] = above_ground(local);
        // The sender's ground may lie higher or lower than ours, as its entities on land show.
        if (their_ground) {
            const double theirs =
                local[2] - above_ground(setup_->geodesy.to_local(Spot::at(*their_ground)));
            if (std::abs(theirs) < std::abs(local[2])) local[2] = theirs;
        }
        if (detonation.result == Detonation::ground_impact ||
            detonation.result == Detonation::near_ground)
            local[2] = 0;
    }
    blasts_.push_back(times(local, 1 / setup_->meters_per_unit));
}

/// The event's number as if it never wrapped: a large fight uses up 16 bits within seconds.
std::uint64_t Damage::count_event(const EntityId& event) {
    if (last_events_.size() >= most_event_sources) last_events_.clear();
    std::uint64_t& last = last_events_.try_emplace(event.key() >> 16U, event.entity).first->second;
    return last += static_cast<std::int16_t>(event.entity - last);
}

bool Damage::is_repeated(std::uint64_t fingerprint, double now) {
    const double age = now - recent_since_;
    if (age > seconds_a_period || recent_.size() >= bullets_a_period) {
        earlier_ = std::exchange(recent_, {});
        if (age > 2 * seconds_a_period) earlier_.clear();
        recent_since_ = now;
    }
    return earlier_.contains(fingerprint) || !recent_.insert(fingerprint).second;
}

void Damage::hear_bullet(const Detonation& bullet, const std::optional<AgentKey>& target,
                         double now) {
    std::uint64_t fingerprint = count_event(bullet.event);
    if (!target) return;
    for (const EntityId& id : {bullet.event, bullet.shooter, bullet.target})
        fingerprint = mix(mix(0, fingerprint), id.key());
    if (bullet.event.entity != EntityId::none && is_repeated(fingerprint, now)) {
        ++tally_->repeated;
        return;
    }
    Harm& harm = harms_[*target];
    ++harm.shots;
    if (bullet.result == Detonation::entity_impact ||
        bullet.result == Detonation::armor_piercing_hit) {
        ++harm.hits;
        ++tally_->hits;
    }
    if (bullet.result >= Detonation::first_kill && bullet.result < Detonation::first_miss)
        harm.kills = true;
}

/// The engine kills those whose wounds are too many, at the end of the next step.
void Damage::wound(const SpeciesFrame& species, std::uint32_t index, AssignValues& wounded,
                   RemoveAgents& dead) const {
    const OwnValues* wounds = state_of(species, "wounds", "hits");
    const OwnValues* suppression = state_of(species, "suppression", "shots");
    const auto end = harms_.lower_bound({index + 1, 0});
    for (auto next = harms_.lower_bound({index, 0}); next != end; ++next) {
        const auto& [target, harm] = *next;
        const std::optional<std::size_t> agent = index_of(species, target.id);
        if (!agent) continue;
        if (wounds && suppression && !harm.kills) {
            wounded.ids.push_back(target.id);
            wounded.values[suppression->name].push_back(suppression->values[*agent] + harm.shots);
            wounded.values[wounds->name].push_back(wounds->values[*agent] + harm.hits);
        } else if (harm.kills || harm.hits > 0) {
            dead.ids.push_back(target.id);
        }
    }
}

void Damage::blast(const SpeciesFrame& species, RemoveAgents& dead) const {
    const double radius = setup_->kill_radius / setup_->meters_per_unit;
    for (std::size_t index = 0; index < species.ids.size() && !blasts_.empty(); ++index) {
        const Point position = vector_at(species.positions, index, setup_->world.dimensions);
        const auto kills = [&](const Point& center) {
            const Point offset = minus(position, center);
            return dot(offset, offset) < radius * radius;
        };
        if (std::any_of(blasts_.begin(), blasts_.end(), kills))
            dead.ids.push_back(species.ids[index]);
    }
}

void Damage::inflict(const Frame& frame, std::vector<Change>& changes) {
    for (std::uint32_t index = 0; index < frame.species.size(); ++index) {
        if (setup_->roles[index].is_remote) continue;
        const SpeciesFrame& species = frame.species[index];
        AssignValues wounded{species.name};
        RemoveAgents dead{species.name, {}, true};
        wound(species, index, wounded, dead);
        blast(species, dead);
        std::sort(dead.ids.begin(), dead.ids.end());
        dead.ids.erase(std::unique(dead.ids.begin(), dead.ids.end()), dead.ids.end());
        tally_->killed += dead.ids.size();
        if (!wounded.ids.empty()) changes.emplace_back(std::move(wounded));
        if (!dead.ids.empty()) changes.emplace_back(std::move(dead));
    }
    blasts_.clear();
    harms_.clear();
}

}  // namespace throng::dis
