#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/model/settings.h"

namespace throng {

/// The full paths that a user means by `typed`, which is one of these, with '-' for '_' if liked:
/// - a full path, whether or not its table exists yet;
/// - the ending of exactly one path among the tables that exist;
/// - "species.*.REST", which is that full path for every species;
/// - "*.REST", which is that path for every species that has its table.
/// Throws InputError, which opens with `origin`, listing the candidates or suggesting the nearest.
std::vector<std::string> resolve_path(const Settings& settings, std::string_view typed,
                                      const std::string& origin);

}  // namespace throng
