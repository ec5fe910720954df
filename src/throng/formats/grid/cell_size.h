#pragma once

#include <string>
#include <vector>

#include "throng/simulation/raster.h"

namespace throng {

/// Where a file puts a raster, in the file's own unit.
struct Footprint {
    double west = 0;
    double south = 0;
    double cell_width = 0;
    double cell_height = 0;
};

/// Gives `raster` its cell size in meters, with degrees converted at its middle latitude. A guess
/// that could be wrong adds to `notes`. Throws InputError, which opens with `name`.
void set_cell_size(Raster& raster, const Footprint& footprint, CellUnit unit,
                   const std::string& name, std::vector<std::string>& notes);

/// `value` as a raster keeps it: NaN if it is `no_data`, or so large that it can only mean that.
float raster_value(double value, double no_data);

/// Throws InputError if no cell has data.
void require_data(const Raster& raster, const std::string& name);

}  // namespace throng
