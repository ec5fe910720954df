#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/simulation/raster.h"
#include "throng/simulation/scenery.h"

namespace throng {

/// Reads an ESRI ASCII grid. Warnings for the user are added to `notes`. Throws InputError.
Raster parse_esri_ascii(std::string_view bytes, const std::string& name, CellUnit unit,
                        std::vector<std::string>& notes);

/// Reads a grid in the Moving AI benchmarks' `.map` format. `.`, `G` and `S` are free; `@`, `O`,
/// `T` and `W` are solid. Throws InputError.
SolidMap parse_moving_ai_map(std::string_view bytes, const std::string& name);

/// The format has no header, so its name must tell.
bool is_srtm_name(const std::string& path);

/// An SRTM tile, whose name gives its place, as N45E006.hgt does. Throws InputError.
Raster parse_srtm_tile(std::string_view bytes, const std::string& path);

}  // namespace throng
