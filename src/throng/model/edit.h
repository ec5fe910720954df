#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "throng/model/scenery.h"
#include "throng/model/value.h"

namespace throng {

/// Changes a live parameter. Counts and obstacles are parameters too.
struct SetParameter {
    std::string path;
    Value value;
};

/// Adds an agent at each position, with new ids.
struct AddAgents {
    std::string species;
    std::vector<Point> positions;
    std::vector<Point> headings;  ///< one for each position, or none for random headings
};

struct MoveAgents {
    std::string species;
    std::vector<std::uint32_t> ids;
    std::vector<Point> positions;
    std::vector<Point> headings;  ///< one for each id, or none to keep the headings
};

/// Takes agents out of the world. They do not count as dead.
struct RemoveAgents {
    std::string species;
    std::vector<std::uint32_t> ids;
};

/// A change from outside. The same edits at the same steps give the same run.
struct Edit {
    std::int64_t step = 0;  ///< the steps taken before it acts
    std::variant<SetParameter, AddAgents, MoveAgents, RemoveAgents> change;
};

}  // namespace throng
