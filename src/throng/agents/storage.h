#pragma once

#include "throng/agents/engine.h"
#include "throng/core/bytes.h"

namespace throng {

/// Version 3, in which a column is one 32-bit word an agent, in storage order, and names are a u64
/// count and so many texts. Version 2 lacks the rows, the fallen and the shots, and version 1 the
/// names too.
///
///     u32 version, i64 step
///     the files: see environment_files.h
///     for each species, by name:
///         u32 next id, u64 dead, the names of its totals, a u64 for each,
///         the names of its columns (see Species::column_names), u64 count, those columns
///     for each stale snapshot, in the order of the species that first senses it:
///         u8 taken; if so, u64 count, the columns of places, ids and species;
///         then for each party, its columns (see SnapshotPlan)
///     with stale fields, u8 computed; if so, for those in use and then any in the background:
///         for each species, u64 count and the columns of places and headings that were spread
///     for each patch, by name, an f32 a cell in rows from the bottom
///     for each species, and then each snapshot, the f64 height of its rows if fitted, and else 0
///     for each species, u64 count and a place of three u32 for each of its fallen
///     u64 count of shots; for each, u32 species, u32 id and a place, twice; and u8 outcome
///     if a script's fault has stopped the run and nothing has changed since, its message
void save_engine(const Engine& engine, ByteWriter& writer);

/// Throws InputError for data that no run with these settings could have saved.
Engine load_engine(const Settings& settings, ByteReader& reader, const ExecutionOptions& execution,
                   const RuleCatalog& rules);

/// Of the step and of every agent's id, place, heading, state and own values, in whatever order
/// they are stored; and of the patches.
std::uint64_t hash_engine(const Engine& engine);

}  // namespace throng
