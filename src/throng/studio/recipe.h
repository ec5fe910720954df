#pragma once

#include <string>
#include <vector>

#include "throng/params/settings.h"
#include "throng/simulation/edit.h"
#include "throng/studio/protocol/request_part.h"

namespace throng::studio {

/// Gives `value` to any path that --set takes; nothing restores the default. Returns the full paths
/// that it set. Throws InputError.
std::vector<std::string> assign(Settings& settings, const std::string& typed, const Value& value,
                                std::vector<std::string>& notes);

/// The same for each of a request's Assignments.
std::vector<std::string> assign_all(Settings& settings, const RequestPart& assignments,
                                    std::vector<std::string>& notes);

/// The fewest assignments that make `after` of `before`, by full path. An empty table opens one.
std::vector<SetParameter> differences(const Settings& before, const Settings& after);

/// A scenario's text, and the values that are set on top of it.
struct Recipe {
    std::string name;
    std::string text;
    Settings original;  ///< of the text alone
    Settings settings;
};

/// Throws InputError.
Recipe read_recipe(const RequestPart& request, std::vector<std::string>& notes);

Value describe_recipe(const Recipe& recipe);

}  // namespace throng::studio
