#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "throng/agents/fire/fire.h"
#include "throng/agents/morale/morale.h"
#include "throng/agents/scripts/script.h"
#include "throng/agents/step/move.h"
#include "throng/fields/field_set.h"
#include "throng/simulation/frame.h"

namespace throng {

/// Where each value of an agent stands among its species' columns. Places come first.
struct AgentColumns {
    explicit AgentColumns(int dimensions)
        : heading(dimensions), id(2 * heading), last_speed(id + 1), count(last_speed + 1) {}

    std::size_t heading;
    std::size_t id;
    std::size_t last_speed;
    std::size_t count;  ///< a species' state follows, its variations, and its ties to snapshots
};

/// A rule, a body or a script that searches a grid.
struct GridSearch {
    std::size_t by = 0;  ///< the species
    double range = 0;
    Word nearest = 0;
    Word picks = 0;
    bool is_of_others = false;  ///< so the searchers may be far from all that they seek
};

/// A rule usually senses a species as it is stored. To sense several at once, or as they were some
/// steps ago, it reads a *snapshot*: a sorted copy of them, taken at set steps.
struct SnapshotPlan {
    /// A species that is on the snapshot, senses it, or both.
    struct Party {
        std::size_t species = 0;
        /// Its column of each agent's slot in the snapshot. If the snapshot is stale, the agent's
        /// place and heading when it was taken follow.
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
    bool operator==(const SnapshotPlan&) const = default;
};

/// The fields of a scenario that computes its potentials on a grid.
struct FieldGrid {
    /// What is spread on the grid to make one density.
    struct Source {
        std::vector<std::size_t> members;
        std::optional<int> heading_axis;  ///< the part of its heading that an agent adds; else 1

        bool operator==(const Source&) const = default;
    };

    FieldPlan plan;
    std::vector<Source> sources;
    Word update_every = 1;
    bool in_background = false;
    double bytes = 0;
    double cell = 0;  ///< as asked for

    bool is_stale() const { return update_every > 1 || in_background; }
    bool operator==(const FieldGrid&) const = default;
};

/// Whether a species is among some, which are in rising order.
inline bool includes(const std::vector<std::size_t>& members, std::size_t species) {
    return std::binary_search(members.begin(), members.end(), species);
}

struct Rule : BoundRule {
    std::string table;
    const RuleType* type = nullptr;       ///< null for those that feed morale
    bool feeds_morale = false;            ///< it is a headcount, and does not steer
    std::vector<std::size_t> whom;        ///< the species that it senses
    std::optional<std::size_t> snapshot;  ///< through which it senses them, if it needs one
    std::vector<std::size_t> fields;      ///< through which it senses them, on a grid
    /// Where a headcount leaves the pull of its pairs, for a rule that climbs the same Gaussian.
    std::array<Ref<ScratchWord>, 3> shared_pull;
    float least_cosine = -1;          ///< of half its field of view
    std::size_t first_variation = 0;  ///< its own follow from there, among the species'
};

struct Species {
    std::string name;
    Word stream = 0;  ///< from the name, so that adding a species shifts no other's draws
    std::vector<std::size_t> friends;  ///< itself among them
    std::vector<std::size_t> enemies;
    std::uint32_t color = 0;
    double body_length = 0;
    Glyph figure = Glyph::fish;
    double group_distance = 0;
    Motion motion;
    std::optional<Morale> morale;
    std::vector<Rule> rules;
    float presence = 1;
    Wounds wounds;
    double radius = 0;                 ///< of its body; 0 for none
    double time_gap = 0;               ///< steps
    std::optional<Rule> other_bodies;  ///< through which it senses them, if it has one
    bool is_carried = false;
    bool hunts = false;
    bool is_driven = false;  ///< edits set its course and mood, and its rules do not act
    DeclaredState state;
    /// With stale fields, the first of the FieldShot::columns that hold where each agent stood and
    /// faced when they were spread: for those in use, and for those computed in the background.
    Ref<StateVariable> spread;
    Ref<StateVariable> next_spread;
    /// Those of its morale, of its motion, and of each rule.
    std::vector<Variation> variations;
    std::size_t first_motion_variation = 0;
    double row_height = 0;  ///< of its grid until that is fitted, in world units
    std::vector<GridSearch> searched_by;
    /// It neither searches nor is searched, so its order serves only the cache, and a sort every
    /// few steps is enough. Between steps its grid is not valid: see Engine::sorted_agents.
    bool is_loosely_sorted = false;
    std::size_t column_count = 0;
    /// Of its own columns: "x", "heading.x", "id", "speed", "boldness", "own.latency".
    std::vector<std::string> column_names;

    std::vector<Script> scripts;               ///< its rules' by name, and then its own
    std::vector<std::string> scripted_paths;   ///< what they assign to, as paths of parameters
    std::vector<std::string> written_columns;  ///< and as columns: see script/compile.h
    /// Through which they sense each choice of species. These do not steer.
    std::map<std::uint64_t, Rule> script_views;
    std::vector<std::pair<Ref<StateVariable>, Variation>> first_values;  ///< of the users' state
    Ref<Total> born;
    float longest_move = 0;  ///< that a script may ask for

    bool runs_scripts() const { return !scripts.empty() && !is_driven; }
    std::string path(const std::string& key) const { return "species." + name + "." + key; }
};

/// All that stays the same during a step.
struct Model {
    static constexpr std::size_t max_species = 64;
    static constexpr double max_agents = 1e9;  // slots, and two cells an agent, must stay below 2³¹

    /// Checks what single values cannot show, and throws InputError.
    Model(const Settings& settings, const EnvironmentFiles& files, const RuleCatalog& rules);

    /// Throws InputError for an unknown name.
    std::size_t index_of(const std::string& name) const;

    /// The columns of a species that checkpoints hold as they are: the common ones, its state and
    /// its variations.
    std::size_t own_columns(std::size_t index) const {
        return variation_column(index, species[index].variations.size());
    }
    std::size_t variation_column(std::size_t index, std::size_t variation) const {
        return columns.count + species[index].state.variables.size() + variation;
    }
    std::size_t column_of(Ref<StateVariable> variable) const {
        return columns.count + variable.index;
    }

    /// Lets all agents read a column of any other, as it was when the step began.
    void sense(const std::string& column);

    /// Every place that a rule leads to, with the path of a parameter that names it.
    std::map<Point, std::string> goals() const;

    bool blocks_sight() const { return obstacles_hide || ground_hides; }

    RandomKey random_key(std::size_t index, std::int64_t step) const {
        return {seed, static_cast<Word>(step), species[index].stream};
    }

    World world;
    AgentColumns columns;
    std::uint64_t seed;
    bool obstacles_hide;
    bool ground_hides;
    double meters_per_unit;
    const RuleCatalog* catalog;
    Accumulators accumulators;
    Ref<Accumulator> die;  ///< these two exist if a rule uses them
    Ref<Accumulator> spawn;
    bool has_casualties = false;  ///< some species can be shot, or feels losses
    bool has_bodies = false;
    std::uint64_t driven_species = 0;  ///< a bit for each
    std::vector<Species> species;      ///< by name
    std::vector<SnapshotPlan> snapshots;
    std::vector<std::vector<GridSearch>> snapshot_searches;  ///< for each of those
    std::vector<std::string> python_rules;                   ///< the species that need one to step
    std::optional<FieldGrid> grid;
    /// In place of that, for the steps in which a crowd is too dense for pairs. It has no lattice.
    std::optional<FieldGrid> folded_grid;
    std::vector<std::string> sensed;  ///< see sense()

    bool has_scripts = false;  ///< or patches, or metrics of the users'
    bool counts_catches = false;
    std::vector<std::string> changed_state;  ///< that scripts add to in others
    std::vector<Patch> patches;              ///< by name
    std::vector<Script> metrics;             ///< by name
};

}  // namespace throng
