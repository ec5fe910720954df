#pragma once

#include <string>
#include <string_view>

#include "throng/simulation/raster.h"

namespace throng {

/// The format has no header, so its name must tell.
bool is_srtm_name(const std::string& path);

/// An SRTM tile, whose name gives its place, as N45E006.hgt does. Throws InputError.
Raster parse_srtm_tile(std::string_view bytes, const std::string& path);

}  // namespace throng
