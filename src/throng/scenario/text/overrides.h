#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/params/settings.h"

namespace throng {

/// Applies "PATH=VALUE". PATH is as resolve_path() takes it. VALUE is TOML, where an inline table
/// sets several keys; a bare word or path is a string. Returns the full paths of the values that it
/// set, and adds to `notes` what the user may not have meant. Throws InputError, which opens with
/// `origin`, and then changes nothing.
std::vector<std::string> apply_override(Settings& settings, std::string_view assignment,
                                        const std::string& origin, std::vector<std::string>& notes);

}  // namespace throng
