#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "throng/dis/gateway/setup.h"
#include "throng/dis/gateway/tally.h"

namespace throng::dis {

/// Whether it concerns its target alone, where a blast kills all who are near.
bool is_bullet(const Detonation& detonation, const Header& header);

/// What the detonations of other programs do to the local agents. Times are seconds on any steady
/// clock.
class Damage {
public:
    /// The most that wait for one step. Bullets are summed by target, and need no limit.
    static constexpr std::size_t max_blasts = 1000;

    /// Both must outlive it.
    Damage(const Setup& setup, Tally& tally) : setup_(&setup), tally_(&tally) {}

    /// `their_ground` is where a remote entity stands on land, Earth-centered.
    void hear_blast(const Detonation& detonation, const Header& header,
                    const std::optional<Point>& their_ground);
    /// Wants every bullet, also one whose `target` is no local agent.
    void hear_bullet(const Detonation& bullet, const std::optional<AgentKey>& target, double now);

    /// Appends the edits for all that was heard since the last call.
    void inflict(const Frame& frame, std::vector<Change>& changes);

private:
    struct Harm {
        float shots = 0;
        float hits = 0;
        bool kills = false;
    };

    std::uint64_t count_event(const EntityId& event);
    bool is_repeated(std::uint64_t fingerprint, double now);
    void wound(const SpeciesFrame& species, std::uint32_t index, AssignValues& wounded,
               RemoveAgents& dead) const;
    void blast(const SpeciesFrame& species, RemoveAgents& dead) const;

    const Setup* setup_;
    Tally* tally_;
    std::vector<Point> blasts_;  // world units; in 2-D, z is above the ground
    std::map<AgentKey, Harm> harms_;
    std::unordered_map<std::uint64_t, std::uint64_t> last_events_;  // by site and application
    // The fingerprints of bullets since `recent_since_`, and of the period before.
    std::unordered_set<std::uint64_t> recent_;
    std::unordered_set<std::uint64_t> earlier_;
    double recent_since_ = 0;
};

}  // namespace throng::dis
