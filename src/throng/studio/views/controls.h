#pragma once

#include <string>
#include <vector>

#include "throng/params/settings.h"

namespace throng::studio {

/// The protocol's ControlGroups. They leave out what describes the scenario or wires it together,
/// unless it is among the `main` paths.
Value describe_controls(const Settings& settings, const Settings& original,
                        const std::vector<std::string>& main);

}  // namespace throng::studio
