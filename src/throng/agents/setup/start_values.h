#pragma once

// The values that parameters take from the columns of start files.

#include <string>
#include <vector>

#include "throng/agents/setup/variation.h"
#include "throng/core/bytes.h"
#include "throng/simulation/inputs.h"

namespace throng {

/// The parameters of a species that are given as { column = "NAME" }.
std::vector<std::string> paths_with_columns(const Settings& settings, const std::string& species);

/// Adds the values of `rows`, which were read for those parameters' columns in that order. Throws
/// InputError for a cell that is empty or out of its parameter's range.
void take_start_values(const Settings& settings, const std::string& species,
                       const std::vector<StartRow>& rows, StartValues& values);

/// For each such parameter, by species and then by path: u64 count, an f32 a row.
void save_start_values(const Settings& settings, const StartValues& values, ByteWriter& writer);
StartValues load_start_values(const Settings& settings, ByteReader& reader);

}  // namespace throng
