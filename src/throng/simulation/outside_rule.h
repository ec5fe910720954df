#pragma once

// A rule that is computed outside the engine, such as a Python function. The caller keeps it, and
// hands it to each step: see Simulation::step_with.
//
// A simulation thus holds nothing of it. A checkpoint has the whole state, and goes on to the same
// bits if the same function is handed in again. The scenario and the log of edits alone do not
// repeat such a run, and explain() does not know of the rule.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace throng {

/// The parameter that lists the species which cannot step without such a rule.
inline constexpr const char* python_rules_key = "python_rules";

/// Living agents, by species and then by rising id.
struct AgentArrays {
    std::vector<std::uint32_t> ids;
    std::vector<std::uint32_t> species;  ///< of each, as an index into `species_names`
    std::vector<std::string> species_names;
    std::vector<double> positions;  ///< agents × dimensions, world units
    std::vector<double> headings;   ///< agents × dimensions, unit vectors
};

/// Each agent with each other that is nearer than the range, by `agent` and then by `neighbor`.
/// An agent is not its own neighbor, and where obstacles block sight, the hidden are left out.
struct NeighborPairs {
    std::vector<std::uint32_t> agent;     ///< a row of OutsideView::agents
    std::vector<std::uint32_t> neighbor;  ///< a row of OutsideView::others
    std::vector<double> offsets;          ///< pairs × dimensions: the shortest, to the neighbor
    std::vector<double> distances;
};

/// What the function is given: the state before the step.
struct OutsideView {
    std::int64_t step = 0;  ///< the steps taken so far
    int dimensions = 2;
    AgentArrays agents;
    AgentArrays others;  ///< the species of `with`, in that order
    NeighborPairs pairs;
};

struct OutsideRule {
    /// Returns agents × dimensions numbers, which are added to the other rules' wishes. It runs on
    /// the thread that steps, and not once the species has died out. It may read the simulation;
    /// a step or an edit from within it throws InputError.
    using Function = std::function<std::vector<double>(OutsideView view)>;

    std::string species;
    double range = 0;               ///< world units; 0 for no pairs
    std::vector<std::string> with;  ///< who counts as a neighbor; empty for the own species
    Function wishes;
};

}  // namespace throng
