#pragma once

// From the arguments of a simulation's methods to the parts of edits and rules.

#include <map>
#include <optional>
#include <string_view>

#include "bridge.h"
#include "throng/simulation/edit.h"
#include "throng/simulation/outside_rule.h"

namespace throng::python {

using NamedNumbers = std::map<std::string, Numbers>;

/// Agents × axes. `what` opens the InputError for another shape.
std::vector<Point> to_points(const std::optional<Numbers>& rows, std::size_t axes,
                             std::string_view what);

/// Each array has a number for each of `count` agents, or is one number for all.
AgentValues to_agent_values(const NamedNumbers& arrays, std::size_t count);

/// `cells` has two axes.
Raster to_raster(const Numbers& cells);

/// `rule` is a throng._rules.Rule, and must outlive the result.
OutsideRule to_rule(py::handle rule);
std::vector<OutsideRule> to_rules(const py::tuple& rules);

}  // namespace throng::python
