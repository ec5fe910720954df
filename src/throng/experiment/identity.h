#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "throng/experiment/runner.h"

namespace throng {

/// All that decides a sweep's table, by name: the release, the design, the axes, and the scenario's
/// values, in which an input file stands as a digest of its content.
using Identity = std::map<std::string, std::string>;

inline constexpr const char* release_key = "release of throng";

Identity identity_of(const Runner& runner);

/// Why the stored runs are not among those wanted, a line for each difference; empty if they are.
/// More seeds only add runs, and so do more samples of a Sobol design.
std::string differences(const Identity& stored, const Identity& wanted);

/// "seeds" or "samples"; 0 if it is missing.
std::int64_t count_in(const Identity& identity, const std::string& key);

}  // namespace throng
