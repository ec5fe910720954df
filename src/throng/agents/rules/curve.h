#pragma once

#include <string>
#include <vector>

#include "throng/core/portable.h"
#include "throng/params/settings.h"

namespace throng {

/// A formula of the distance is tried at the middles of so many equal stretches of its range.
inline constexpr Word stretches = 4096;

/// The value of the formula at `path` in each stretch of `range`. Throws InputError if it fails or
/// grows without bound anywhere between 0 and `range`.
std::vector<double> tabulate(const Settings& settings, const std::string& path, double range);

}  // namespace throng
