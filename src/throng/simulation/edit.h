#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "throng/params/value.h"
#include "throng/simulation/raster.h"
#include "throng/simulation/scenery.h"

namespace throng {

/// Changes a live parameter. Counts and obstacles are parameters too.
struct SetParameter {
    std::string path;
    Value value;
};

/// Changes several at once, so that only their outcome has to be valid.
struct SetParameters {
    std::vector<SetParameter> values;
};

/// A number for each agent of an edit, by the name of a state or of a parameter that differs by
/// agent, as a frame has it.
using AgentValues = std::map<std::string, std::vector<float>>;

/// Adds an agent at each position, with new ids. On a board, the species takes the cells there.
struct AddAgents {
    std::string species;
    std::vector<Point> positions;
    std::vector<Point> headings;  ///< one for each position, or none for random headings
    AgentValues values;           ///< in place of the first values that they would get
};

struct Region {
    Point low{};
    Point high{};
};

/// Adds agents at random free places, with new ids. What is left out is as at the species' start.
struct ScatterAgents {
    std::string species;
    std::uint32_t count = 0;
    std::optional<Region> region;
    std::optional<double> heading;  ///< degrees
};

struct MoveAgents {
    std::string species;
    std::vector<std::uint32_t> ids;
    std::vector<Point> positions;
    std::vector<Point> headings;  ///< one for each id, or none to keep the headings
};

/// Takes agents out of the world. On a board, the ids are of cells.
struct RemoveAgents {
    std::string species;
    std::vector<std::uint32_t> ids;
    bool as_dead = false;  ///< whether they count as dead
};

struct AssignValues {
    std::string species;
    std::vector<std::uint32_t> ids;
    AgentValues values;
};

/// Replaces every cell of a patch.
struct SetPatch {
    std::string name;
    Raster cells;
};

struct DrivenAgent {
    std::uint32_t id = 0;
    Point position{};
    Point velocity{};  ///< world units a step
    Point heading{};   ///< zero to keep it
    bool is_bold = false;
};

/// Sets the course of agents whose species is driven from outside; they keep it until the next such
/// edit. An id above all that the species has had adds an agent.
struct DriveAgents {
    std::string species;
    std::vector<DrivenAgent> agents;  ///< by rising id
};

using Change = std::variant<SetParameter, SetParameters, AddAgents, ScatterAgents, MoveAgents,
                            RemoveAgents, DriveAgents, AssignValues, SetPatch>;

/// A change from outside. The same edits at the same steps give the same run.
struct Edit {
    std::int64_t step = 0;  ///< the steps taken before it acts
    Change change;
};

/// Nothing for a change of agents or of a patch.
inline std::optional<SetParameters> values_in(const Change& change) {
    if (const auto* one = std::get_if<SetParameter>(&change)) return SetParameters{{*one}};
    if (const auto* several = std::get_if<SetParameters>(&change)) return *several;
    return std::nullopt;
}

}  // namespace throng
