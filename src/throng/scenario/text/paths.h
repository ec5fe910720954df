#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/params/settings.h"
#include "throng/simulation/edit.h"

namespace throng {

/// The full paths that a user means by `typed`, which is one of these, with '-' for '_' if liked:
/// - a full path, whether or not its table exists yet;
/// - the ending of exactly one path among the tables that exist;
/// - "species.*.REST", which is that full path for every species;
/// - "*.REST", which is that path for every species that has its table;
/// - "EVENT.set.REST", which is the value that an event gives to REST.
/// Throws InputError, which opens with `origin`, listing the candidates or suggesting the nearest.
std::vector<std::string> resolve_path(const Settings& settings, std::string_view typed,
                                      const std::string& origin);

/// The same, with neither an origin nor `typed` in the message.
std::vector<std::string> full_paths(const Settings& settings, std::string_view typed);

/// What it comes to if an event or a log of edits gives `value` to `typed`, where a table of values
/// may stand for its keys. Throws InputError, without an origin, for a parameter that is unknown or
/// not live, or a value that it does not take.
std::vector<SetParameter> live_assignments(const Settings& settings, const std::string& typed,
                                           const Value& value);

}  // namespace throng
