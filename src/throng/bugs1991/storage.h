#pragma once

#include "throng/bugs1991/battle.h"
#include "throng/core/bytes.h"

namespace throng::bugs1991 {

void save_battle(const Battle& battle, ByteWriter& writer);

/// Throws InputError for damage, or for a version that this release does not read.
Battle load_battle(const Settings& settings, ByteReader& reader);

/// Of all that is saved.
std::uint64_t hash_of(const Battle& battle);

}  // namespace throng::bugs1991
