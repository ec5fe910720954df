#pragma once

// What a rule's kernel is given. All of it is plain data, so that it can be handed to a GPU.

#include <array>

#include "throng/agents/step/declared_state.h"
#include "throng/core/device.h"
#include "throng/core/random.h"
#include "throng/core/totals.h"
#include "throng/fields/lattice.h"
#include "throng/params/by_agent.h"
#include "throng/space/surfaces.h"

namespace throng {

class Catches;
class ShotLog;

using Axes = std::array<const Word*, 3>;

/// The parameters that every rule has.
struct RuleBase {
    ByMood weight{1, 1};
};

/// A rule that looks at neighbors, and how it chooses them.
struct Senses : RuleBase {
    static constexpr Word max_nearest = 256;

    float range = 0;            ///< world units
    float field_of_view = 360;  ///< degrees
    Word nearest = 0;           ///< 0 for all
    Word picks = 0;             ///< 0 for all
    Word note_every = 1;        ///< steps
    float all_round_range = 0;  ///< world units; nearer than this, there is no blind angle
};

/// The most of the nearest that a sensor lists.
inline constexpr Word max_listed = 7;

/// A sensing agent's slot in a view that it is no part of, and in one noted before it was added.
inline constexpr Word not_a_member = 0xfffffffe;
inline constexpr Word added_since = 0xffffffff;

/// The agents that a rule senses. They are found by where they were last noted, and act from
/// where they are now. Unless the view is stale, the two are the same.
struct NeighborView {
    static constexpr Word gone = 0xffffffff;
    static constexpr std::size_t max_sensed = 8;

    // Of the agent in a slot. A stale view has none of these.
    THRONG_ANYWHERE Word global_index_of(Word slot) const {
        return global_index ? global_index[slot] : first_global_index + slot;
    }
    THRONG_ANYWHERE Word species_of(Word slot) const {
        return species ? species[slot] : only_species;
    }
    THRONG_ANYWHERE Word& accumulator(Ref<Accumulator> ref, Word slot) const {
        return accumulators[ref.index][global_index_of(slot)];
    }

    GridView noted;
    Word count = 0;
    Axes position{};
    Axes heading{};
    /// The two again, side by side for each agent, for lanes that each read another: 4 words an
    /// agent in 2-D, and 8 in 3-D. May be null.
    const Word* records = nullptr;
    const Word* id = nullptr;
    const Word* species = nullptr;   ///< null if all are of one species
    const Word* slot_now = nullptr;  ///< in its species, or `gone`; null unless the view is stale
    const Word* global_index = nullptr;  ///< null if the view is one species as it is stored
    Word first_global_index = 0;         ///< of that species
    Word only_species = 0;
    // By global index.
    std::array<Word*, StateColumns::max_accumulators> accumulators{};
    std::array<const Word*, max_sensed> sensed{};

    // The sensing agents' side, by their own slots.
    Axes noted_from{};
    Axes noted_facing{};
    const Word* own_slot = nullptr;  ///< null if the view is one species as it is stored
    bool is_own_species = false;     ///< tells then whether that species is the sensing one

    Reach reach;
    Reach huddle;                          ///< the height of the sensing agents' rows
    std::array<float, 3> counts_a_unit{};  ///< folded
    float row_height = 0;                  ///< of `noted`, in world units
    float least_cosine = -1;     ///< of the angle from the heading to a neighbor that is seen
    bool has_tall_rows = false;  ///< at least as tall as the range
    bool obstacles_hide = false;
    bool ground_hides = false;
};

/// A Gaussian of height 1 that is summed by pairs, and perhaps a narrower one that is added to it.
struct PairKernel {
    float width = 0;
    float reach = 0;            ///< at most 12 widths, and no more than the rule senses
    float inner_steepness = 0;  ///< the square of the ratio of the widths
    float inner_reach = 0;
    float inner_height = 0;
};

/// The fields on a grid that a rule reads in place of neighbors.
struct GridFields {
    bool in_use = false;
    bool include_own_species = false;
    Lattice lattice{};
    std::array<float, 2> drop{};  ///< of the potential's first Gaussian
    /// The rule's potential. If that has headings, the same weighted by their x and their y follow.
    std::array<FieldView, 3> views{};
    // If the fields are stale, where each reading agent stood and faced when they were spread. A
    // heading of `added_since` means that it is not in them.
    Axes spread_from{};
    Axes spread_facing{};
};

/// One species at one step.
struct Steering {
    Surfaces surfaces;
    RandomKey random_key;
    Word count = 0;
    Axes position{};
    Axes heading{};
    const Word* id = nullptr;
    std::array<Word*, 3> wish{};
    StateColumns state;
    const Word* last_speed = nullptr;  ///< floats: the length of the last move
    NeighborView neighbor_view;        ///< only for a rule that senses others
    GridFields grid;
    std::array<Word*, 3> shared_pull{};  ///< see Rule; null for none
    Word sensed_count = 0;               ///< the living of the species that the rule senses
    Word species = 0;
    Word first_global_index = 0;
    Catches* catches = nullptr;  ///< null unless a script asks who has caught what
    ShotLog* shots = nullptr;
    std::uint64_t driven_species = 0;  ///< a bit for each
    RasterView patch;                  ///< the one that the rule reads
};

template <class Rule>
struct RuleJob {
    Steering steering;
    Rule rule;

    THRONG_ANYWHERE Word count() const { return steering.count; }
    int dimensions() const { return steering.surfaces.world.dimensions; }
    bool searches() const { return steering.neighbor_view.count > 32 && !steering.grid.in_use; }
};

}  // namespace throng
