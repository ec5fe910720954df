#pragma once

#include <optional>
#include <string>
#include <vector>

#include "throng/agents/move.h"
#include "throng/agents/rule.h"

namespace throng {

/// Where each value of an agent stands among its species' columns. Places come first.
struct AgentColumns {
    explicit AgentColumns(int dimensions)
        : heading(dimensions), id(2 * heading), pace(id + 1), count(pace + 1) {}

    std::size_t heading;
    std::size_t id;
    std::size_t pace;
    std::size_t count;  ///< any further columns tie the agent to rosters
};

/// A rule usually senses a species as it is stored. To sense several at once, or as they were some
/// steps ago, it reads a *roster*: a sorted copy of them, taken at set steps.
struct RosterPlan {
    /// A species that is on the roster, senses it, or both.
    struct Party {
        std::size_t species = 0;
        /// Its column of each agent's slot in the roster. If the roster is stale, the agent's place
        /// and heading when it was taken follow.
        std::size_t column = 0;
        bool is_member = false;

        bool operator==(const Party&) const = default;
    };

    std::vector<std::size_t> members;
    Word note_every = 1;
    double row_height = 0;
    std::vector<Party> parties;

    bool is_stale() const { return note_every > 1; }
    std::size_t party_columns(int dimensions) const { return is_stale() ? 1 + 2 * dimensions : 1; }
    bool operator==(const RosterPlan&) const = default;
};

struct Rule : BoundRule {
    std::vector<std::size_t> whom;      ///< the species that it senses
    std::optional<std::size_t> roster;  ///< through which it senses them, if it needs one
    float least_cosine = -1;            ///< of half its field of view
};

struct Species {
    std::string name;
    Word stream = 0;  ///< from the name, so that adding a species shifts no other's draws
    std::uint32_t color = 0;
    double body_length = 0;
    std::optional<double> group_distance;
    Motion motion;
    std::vector<Rule> rules;
    double row_height = 0;  ///< of its grid, in world units
    std::size_t column_count = 0;

    std::string path(const std::string& key) const { return "species." + name + "." + key; }
};

/// All that stays the same during a step.
struct Model {
    static constexpr std::size_t max_species = 64;

    /// Checks what single values cannot show, and throws InputError.
    explicit Model(const Settings& settings);

    /// Throws InputError for an unknown name.
    std::size_t index_of(const std::string& name) const;

    Dice dice(std::size_t index, std::int64_t step) const {
        return {seed, static_cast<Word>(step), species[index].stream};
    }

    World world;
    AgentColumns columns;
    std::uint64_t seed;
    bool blocks_sight;
    bool has_deaths = false;
    std::vector<Species> species;  ///< by name
    std::vector<RosterPlan> rosters;
};

}  // namespace throng
