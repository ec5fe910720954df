#pragma once

#include <functional>
#include <string>
#include <vector>

#include "throng/studio/recipe.h"

namespace throng::studio {

/// `revised` with the values that `present` has on top of its text, but for those that the new text
/// itself changes or has no place for. Drawn obstacles join those of the new text.
Recipe with_kept_values(Recipe revised, const Recipe& present, std::vector<std::string>& notes);

/// Without those values on top of its text that `start` refuses, each of which gets a note. Throws
/// what `start` does if the text alone is refused too.
Recipe without_unfit_values(Recipe recipe, const std::function<void(const Settings&)>& start,
                            std::vector<std::string>& notes);

/// The edit that makes `wanted` of `present`. Throws InputError if only a restart can.
SetParameters live_difference(const Settings& present, const Settings& wanted);

}  // namespace throng::studio
