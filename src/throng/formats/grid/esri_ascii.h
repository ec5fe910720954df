#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/simulation/raster.h"

namespace throng {

/// Reads an ESRI ASCII grid. Warnings for the user are added to `notes`. Throws InputError.
Raster parse_esri_ascii(std::string_view bytes, const std::string& name, CellUnit unit,
                        std::vector<std::string>& notes);

}  // namespace throng
