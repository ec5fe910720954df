#pragma once

// The machine that runs a program over blocks of agents, and over their pairs with neighbors.

#include <functional>
#include <span>

#include "throng/agents/scripts/effects.h"
#include "throng/agents/step/steering.h"
#include "throng/script/program.h"

namespace throng {

class Obstacles;

/// One of a program's searches, at one step.
struct SearchView {
    bool finds_any = false;
    Steering steering;
    float first_range = 0;  ///< from which a search for the nearest grows
    float range = 0;
    std::vector<std::array<Word, 2>> everyone;  ///< for agents( ): spans of global indexes
};

struct ScriptJob {
    /// Gets the values that a traced program gives for a site.
    using Trace = std::function<void(Word site, const std::array<Word, 3>& values)>;

    const script::Program* program = nullptr;
    int dimension_count = 2;
    Word agent_count = 0;
    Word first_global_index = 0;
    Word species = 0;
    std::size_t order = 0;  ///< see Incident
    RandomKey random_key;
    const Word* id = nullptr;  ///< null for cells, whose index serves
    Effects* effects = nullptr;
    const Obstacles* obstacles = nullptr;
    Trace trace;

    // By the program's own lists.
    std::vector<Word*> columns;
    std::vector<const Word*> sensed;
    std::vector<ExactSum*> changes;
    std::vector<const Word*> patches;
    std::vector<float> inputs;
    std::vector<SearchView> searches;

    // By global index.
    Word all_count = 0;
    const Word* all_ids = nullptr;
    const Word* all_species = nullptr;
    Word* die = nullptr;
    bool counts_catches = false;

    /// A child is a row of these. For each of `columns`, `in_child` has its place there.
    std::vector<const Word*> inherited;
    std::vector<Word> in_child;
    std::vector<Word>* children = nullptr;

    Word count() const { return agent_count; }
};

void run_script(Device& device, const ScriptJob& job);

/// An action of one agent, with the operands after its mask. `children` holds those of its block.
Word carry_out(const ScriptJob& job, const script::Instruction& action, Word slot,
               const std::array<Word, 3>& operands, std::vector<Word>& children);

void note_fault(const ScriptJob& job, const script::Instruction& action, Word slot, float value);

/// The gap to the nearest surface, however far. It is negative outside the free world, and
/// infinite in a world without surfaces.
Gap gap_to_surface(const Obstacles& obstacles, Point point);

/// One that may be a Voronoi neighbor.
struct Candidate {
    std::array<double, 2> offset;
    Word slot;
};

/// Keeps the first Voronoi shell among them. Returns whether no agent beyond `range` could be in
/// it.
bool keep_voronoi_shell(std::vector<Candidate>& candidates, double range);

}  // namespace throng
