#pragma once

#include <vector>

#include "throng/dis/gateway/outbox.h"
#include "throng/dis/gateway/setup.h"

namespace throng::dis {

/// Tells the network of the local agents, each only when dead reckoning would mislead. Times are
/// seconds on any steady clock.
class Sender {
public:
    /// A dead agent lies there for so many heartbeats, and then leaves.
    static constexpr int heartbeats_of_the_dead = 12;

    /// `setup` must outlive it.
    explicit Sender(const Setup& setup);

    /// Takes the agents as they are at `now`. Throws InputError if the entity ids run out.
    void update(const Frame& frame, double now, bool is_frozen, Outbox& outbox);

    /// Sends the heartbeats that fall between steps.
    void beat(double now, Outbox& outbox);

    /// Tells that every entity leaves the exercise.
    void leave(Outbox& outbox);

    bool has_application(std::uint16_t application) const;

    // Both know those who lived at the last update.
    std::optional<EntityId> entity_of(const AgentKey& agent) const;
    std::optional<AgentKey> agent_of(const EntityId& id) const;

private:
    struct Entity {
        std::uint32_t agent = 0;
        bool is_bold = false;
        int heartbeats_left = 0;  ///< if it is dead
        Point position{};         ///< in the last frame, and in world units
        Point location{};         ///< the same, Earth-centered
        Point sent_heading{};
        double sent_at = 0;
        double due_at = 0;
        EntityState sent;
    };

    struct Squad {
        std::vector<Entity> living;  ///< by rising agent, and so by rising entity id
        std::uint64_t dead = 0;
    };

    /// What one update has in common for a species' agents.
    struct Moment {
        const Frame& frame;
        const SpeciesFrame& species;
        double now;
        double elapsed;
        bool is_frozen;
        Outbox& outbox;
    };

    void update_squad(const Moment& moment, const Role& role, Squad& squad);
    Entity enlist(const Role& role, std::uint32_t agent);
    void follow(const Moment& moment, std::size_t index, bool is_new, Entity& entity) const;
    void bury(const Moment& moment, Entity entity);
    void send(Entity& entity, double now, Outbox& outbox) const;

    const Setup* setup_;
    double least_cosine_;
    std::vector<Squad> squads_;  // by species
    std::vector<Entity> corpses_;
    std::uint64_t enlisted_ = 0;
    double updated_at_ = 0;
};

}  // namespace throng::dis
