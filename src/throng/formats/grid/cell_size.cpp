#include "throng/formats/grid/cell_size.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "throng/core/error.h"
#include "throng/core/trig.h"

namespace throng {
namespace {

/// Whether the centers of all cells could be longitudes and latitudes.
bool fits_the_globe(const Raster& raster, const Footprint& at) {
    constexpr double slack = 1e-3;
    return at.west + at.cell_width / 2 >= -360 - slack &&
           at.west + (raster.width - 0.5) * at.cell_width <= 360 + slack &&
           at.south + at.cell_height / 2 >= -90 - slack &&
           at.south + (raster.height - 0.5) * at.cell_height <= 90 + slack;
}

/// On the WGS 84 ellipsoid.
void convert_degrees(Raster& raster, double latitude) {
    constexpr double meters_at_equator = 6378137 * std::numbers::pi / 180;
    constexpr double eccentricity_squared = 0.00669437999014;
    // A row at the very pole would have no width.
    const auto [cos, sin] = cos_sin(std::clamp(latitude, -89.999, 89.999) / 360);
    const double squeeze = 1 - eccentricity_squared * sin * sin;
    raster.cell_width *= meters_at_equator * cos / std::sqrt(squeeze);
    raster.cell_height *=
        meters_at_equator * (1 - eccentricity_squared) / (squeeze * std::sqrt(squeeze));
}

}  // namespace

void set_cell_size(Raster& raster, const Footprint& footprint, CellUnit unit,
                   const std::string& name, std::vector<std::string>& notes) {
    raster.cell_width = footprint.cell_width;
    raster.cell_height = footprint.cell_height;
    for (const double side : {raster.cell_width, raster.cell_height}) {
        if (side >= 1e-12 && side <= 1e9) continue;
        throw InputError(fmt::format("{}: the cell size is {}; expected a number from 1e-12 to 1e9",
                                     name, side));
    }
    const double cell = std::max(raster.cell_width, raster.cell_height);
    const bool fits = fits_the_globe(raster, footprint);
    if (unit == CellUnit::degrees && !fits) {
        throw InputError(fmt::format(
            "{}: with its corner at ({}, {}) and cells of {}, the raster cannot be in degrees; "
            "set terrain.cell_unit to \"meters\"",
            name, footprint.west, footprint.south, cell));
    }
    // A corner at the origin marks a grid that someone made up or measured in a laboratory.
    const bool is_placed = footprint.west != 0 || footprint.south != 0;
    const bool in_doubt = unit == CellUnit::guess && fits && cell <= (is_placed ? 1 : 0.1);
    // Drones map at such a size in meters, and atlases in degrees.
    if (in_doubt && cell > 0.009 && cell <= 0.1) {
        throw InputError(fmt::format(
            "{}: the file gives no unit for its cell size of {:.6g}; set terrain.cell_unit to "
            "\"degrees\" or \"meters\"",
            name, cell));
    }
    const bool in_degrees = unit == CellUnit::degrees || (in_doubt && cell <= 0.009);
    if (in_degrees)
        convert_degrees(raster, footprint.south + raster.height * footprint.cell_height / 2);
    if (!in_doubt) return;
    notes.push_back(fmt::format(
        "{}: the file gives no unit for its cell size of {:.6g}, which is taken as {} ({:.3g} x "
        "{:.3g} m); set terrain.cell_unit to \"degrees\" or \"meters\" to settle it",
        name, cell, in_degrees ? "degrees" : "meters", raster.cell_width, raster.cell_height));
}

float raster_value(double value, double no_data) {
    // Programs print the lowest float, their usual mark, with any number of digits.
    constexpr double vast = 1e38;
    if (!(std::abs(value) < vast)) return NAN;
    const auto kept = static_cast<float>(value);
    return std::abs(no_data) < vast && kept == static_cast<float>(no_data) ? NAN : kept;
}

void require_data(const Raster& raster, const std::string& name) {
    if (std::all_of(raster.values.begin(), raster.values.end(),
                    [](float value) { return std::isnan(value); }))
        throw InputError(fmt::format("{}: no cell has data; check the file's no-data value", name));
}

}  // namespace throng
