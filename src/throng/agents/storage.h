#pragma once

#include "throng/agents/engine.h"
#include "throng/core/bytes.h"

namespace throng {

/// Version 1, in which a column is one 32-bit word an agent, in storage order:
///
///     u32 version, i64 step
///     u32 map width, u32 map height (both 0 for none), a byte a cell
///     for each species, by name:
///         u32 next id, u64 dead, u64 count, the columns of places, headings, ids and paces
///     for each stale roster, in the order of the species that first senses it:
///         u8 taken; if so, u64 count, the columns of places, ids and species;
///         then for each party, its columns (see RosterPlan)
void save_engine(const Engine& engine, ByteWriter& writer);

/// Throws InputError for data that no run with these settings could have saved.
Engine load_engine(const Settings& settings, ByteReader& reader, const Machine& machine);

/// Of the step and of every agent's id, place and heading, in whatever order they are stored.
std::uint64_t hash_engine(const Engine& engine);

}  // namespace throng
