#pragma once

#include <string>
#include <vector>

#include "throng/scenario/scenario_run.h"

namespace throng::studio {

/// What `[studio]` puts first, with a few sensible choices where it says nothing.
struct Highlights {
    std::vector<std::string> controls;  ///< full paths
    std::vector<std::string> plots;
    Value comparisons;                ///< as the protocol has them
    std::vector<std::string> fitted;  ///< the full paths that `[fit]` names
};

/// For a playthrough that has just been started.
Highlights highlights_of(const ScenarioRun& played, const Frame& frame);

}  // namespace throng::studio
