#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "throng/agents/setup/variation.h"
#include "throng/core/bytes.h"
#include "throng/params/settings.h"
#include "throng/simulation/inputs.h"

namespace throng {

/// The parameter that names a raster's file, and which of its files it is.
using RasterKey = std::pair<std::string, int>;

inline RasterKey heights_key() {
    return {"terrain.heights", 0};
}

/// The content of the files that a run needs all along.
struct EnvironmentFiles {
    std::shared_ptr<const SolidMap> map;  ///< null if there is none
    std::map<RasterKey, std::shared_ptr<const Raster>> rasters;
    StartValues start_values;  ///< added by whoever reads the start files
};

// Each throws InputError.
EnvironmentFiles read_environment_files(const Settings& settings, Inputs& inputs);
EnvironmentFiles load_environment_files(const Settings& settings, ByteReader& reader);

/// u32 map width, u32 map height (both 0 for none), a byte a cell. Then for the terrain's raster
/// and each flow's two: u32 width, u32 height, f64 cell width, f64 cell height, an f32 a cell.
/// Then the values from start files: see start_values.h.
void save_environment_files(const Settings& settings, const EnvironmentFiles& files,
                            ByteWriter& writer);

}  // namespace throng
