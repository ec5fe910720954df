#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "throng/simulation/simulation.h"

#include "throng/params/settings.h"

namespace throng {

/// Applies "PATH=VALUE". PATH is as resolve_path() takes it. VALUE is TOML, where an inline table
/// sets several keys; a bare word or path is a string. Returns the full paths of the values that it
/// set, and adds to `notes` what the user may not have meant. Throws InputError, which opens with
/// `origin`, and then changes nothing.
std::vector<std::string> apply_override(Settings& settings, std::string_view assignment,
                                        const std::string& origin, std::vector<std::string>& notes);

/// Gives a running simulation the values that `wanted` has at `paths`, as one edit. `wanted` is its
/// settings after apply_override(), which returns those paths. Throws InputError.
void apply_live(Simulation& simulation, const Settings& wanted,
                const std::vector<std::string>& paths);

}  // namespace throng
