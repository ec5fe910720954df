#pragma once

#include <string>
#include <vector>

#include "throng/studio/recipe.h"

namespace throng::studio {

/// `revised` with the values that `present` has on top of its text, but for those that the new text
/// itself changes. Throws InputError.
Recipe with_kept_values(Recipe revised, const Recipe& present, std::vector<std::string>& notes);

/// The edit that makes `wanted` of `present`. Throws InputError if only a restart can.
SetParameters live_difference(const Settings& present, const Settings& wanted);

}  // namespace throng::studio
