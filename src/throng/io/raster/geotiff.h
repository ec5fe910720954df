#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "throng/simulation/raster.h"

namespace throng {

/// The first band of a GeoTIFF, north up, with its values and cell size in meters. A `unit` other
/// than a guess overrules the file. Warnings for the user are added to `notes`. Throws InputError,
/// also for a raster that could not be used as terrain within `memory_bytes`.
Raster decode_geotiff(std::string_view bytes, const std::string& name, CellUnit unit,
                      std::uint64_t memory_bytes, std::vector<std::string>& notes);

}  // namespace throng
