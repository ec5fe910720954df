#pragma once

#include <functional>
#include <string>
#include <vector>

#include "throng/params/settings.h"
#include "throng/simulation/simulation.h"

namespace throng {

/// Replaces the endings in `[studio]` by the full paths that they stand for, so that no later
/// change makes them ambiguous. What is wrong stays, for checked_studio_keys().
void spell_out_studio_paths(Settings& settings);

/// The full paths of the parameters that an entry of `controls`, or a `vary`, stands for. Throws
/// InputError, without an origin, unless the scenario has them.
std::vector<std::string> studio_parameters(const Settings& settings, const std::string& typed);

/// Throws InputError for a parameter, value, metric or layer in `[studio]` that the run lacks.
/// Where an override may have taken it away, `warn` is told, and the result is without it.
Settings checked_studio_keys(const Settings& settings, const Simulation& run,
                             const std::function<void(const std::string&)>& warn);

/// Without `[studio]` and `[fit]`. They have no effect on a run, and checking them takes as long as
/// a short one.
Settings without_studio(const Settings& settings);

/// Settings::without_links, less the controls and comparisons that act only through a link: those
/// of a variable or a template.
Settings unlinked(const Settings& settings);

}  // namespace throng
