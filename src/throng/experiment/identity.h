#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "throng/experiment/database.h"
#include "throng/experiment/sweep_context.h"

namespace throng {

/// All that decides a sweep's table, by name: the release, the design, the axes, and the scenario's
/// values, in which an input file stands as a digest of its content.
using Identity = std::map<std::string, std::string>;

inline constexpr const char* release_key = "release of throng";

Identity identity_of(const SweepContext& context);

/// The identity in a folder's database; nothing if that is new. Throws InputError, with a line for
/// each difference, unless its runs are among those wanted. More seeds only add runs, and so do
/// more samples of a Sobol design.
std::optional<Identity> checked_identity(const Database& database, const Identity& wanted);
void store_identity(const Database& database, const Identity& identity);

/// "seeds" or "samples"; 0 if it is missing.
std::int64_t count_in(const Identity& identity, const std::string& key);

}  // namespace throng
