#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "throng/dis/gateway/dead_reckoning.h"
#include "throng/dis/gateway/setup.h"
#include "throng/dis/gateway/tally.h"

namespace throng::dis {

/// Keeps track of remote entities, and turns them into edits. Times are seconds on
/// any steady clock.
class Receiver {
public:
    /// Both must outlive it.
    Receiver(const Setup& setup, Tally& tally);

    void hear(const EntityState& state, const Header& header, double now);
    void hear(const EntityUpdate& update, const Header& header, double now);

    /// Those that have agents, as of the last changes.
    std::map<AgentKey, EntityId> entities() const;
    /// A local agent has caught one of those.
    void note_catch(const EntityId& id, double now);
    /// The last place of an entity on land, from Earth's center.
    const std::optional<Point>& their_ground() const { return on_their_ground_; }

    /// What makes the run that `frame` shows agree with the network at `now`. The caller must make
    /// all these changes, or end the run.
    std::vector<Change> changes(const Frame& frame, double now);

private:
    struct Track {
        EntityId id;
        std::size_t species = 0;
        EntityType type;
        Reckoner reckoner;
        std::uint32_t appearance = 0;
        std::uint32_t timestamp = 0;
        double heard_at = 0;
        double valid_at = 0;       ///< when it was as its last PDU says, as far as is known
        std::uint8_t version = 0;  ///< of its last PDU
        bool was_outside = false;
        std::optional<double> caught_at;  ///< until its owner confirms that, or fails to
        /// Its agent, which is of another species just after it has changed sides.
        std::optional<std::uint32_t> agent;
        std::size_t agent_species = 0;
    };

    /// The edits of one species.
    struct Orders {
        RemoveAgents gone;
        RemoveAgents dead;
        DriveAgents driven;
    };

    std::optional<std::size_t> species_for(const EntityState& state) const;
    /// False if the PDU is older than the last one.
    bool take_time(Track& track, const Header& header, double now);
    std::optional<DrivenAgent> course_of(const Track& track, double now) const;
    std::optional<Point> within_walls(Point position) const;
    bool is_off_course(const SpeciesFrame& species, std::size_t index,
                       const DrivenAgent& course) const;
    double timeout_of(const Track& track) const;
    /// False if the track has ended.
    bool follow(Track& track, const Frame& frame, double now, std::vector<Orders>& orders);

    const Setup* setup_;
    Tally* tally_;
    double tolerance_;  // world units that an agent may be from its entity
    double decimals_;   // the power of ten that makes a logged position whole
    std::vector<Track> tracks_;
    std::unordered_map<std::uint64_t, std::size_t> by_key_;
    std::vector<std::uint32_t> next_ids_;  // by species
    std::optional<Point> on_their_ground_;
};

}  // namespace throng::dis
