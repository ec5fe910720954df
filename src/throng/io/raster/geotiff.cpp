#include "throng/io/raster/geotiff.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "throng/core/error.h"
#include "throng/formats/grid/cell_size.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"
#include "throng/io/raster/georeference.h"
#include "throng/io/raster/tiff_file.h"

namespace throng {
namespace {

enum Tag : std::uint32_t {
    pixel_scale = 33550,
    tie_points = 33922,
    transformation = 34264,
    gdal_metadata = 42112,
    gdal_no_data = 42113,
};

constexpr std::uint64_t bytes_a_cell = 16;  // a height, two slopes and what finding them takes

/// The text of an item such as <Item name="SCALE" sample="0" role="scale">0.1</Item>.
std::string_view band_item(std::string_view metadata, std::string_view role) {
    const std::size_t at = metadata.find(fmt::format(R"(sample="0" role="{}">)", role));
    if (at == std::string_view::npos) return {};
    metadata.remove_prefix(metadata.find('>', at) + 1);
    return trimmed(metadata.substr(0, metadata.find('<')));
}

double number_or(std::string_view text, double otherwise) {
    return read_number(trimmed(text)).value_or(WrittenNumber{otherwise}).value;
}

/// The outer corner of the first cell, and the steps to the next column and row.
struct Placement {
    std::array<double, 2> corner{};
    std::array<double, 2> column{};
    std::array<double, 2> row{};
};

Placement read_placement(const TiffFile& file, const std::string& name) {
    if (const auto scale = file.doubles(pixel_scale); scale.size() >= 2) {
        std::vector<double> tie = file.doubles(tie_points);
        tie.resize(6);
        return {{tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1]},
                {scale[0], 0},
                {0, -scale[1]}};
    }
    if (const auto matrix = file.doubles(transformation); matrix.size() == 16)
        return {{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
    throw InputError(
        fmt::format("{}: this TIFF does not say how large its cells are; export it as a GeoTIFF or "
                    "an ESRI ASCII grid",
                    name));
}

void turn_north_up(Raster& raster, const Placement& placement) {
    const bool rows_run_north = placement.row[1] > 0;
    if (rows_run_north) std::reverse(raster.values.begin(), raster.values.end());
    if (rows_run_north == (placement.column[0] < 0)) return;
    for (auto row = raster.values.begin(); row != raster.values.end(); row += raster.width)
        std::reverse(row, row + raster.width);
}

Georeference::Vector middle_of(const Raster& raster, const Placement& at) {
    return {at.corner[0] + (at.column[0] * raster.width + at.row[0] * raster.height) / 2,
            at.corner[1] + (at.column[1] * raster.width + at.row[1] * raster.height) / 2};
}

/// A rotated raster keeps its own axes.
Footprint footprint_of(const Raster& raster, const Placement& at, double unit) {
    const auto size = [&](const Georeference::Vector& step) {
        return unit * std::sqrt(step[0] * step[0] + step[1] * step[1]);
    };
    const auto [east, north] = middle_of(raster, at);
    return {unit * east - size(at.column) * raster.width / 2,
            unit * north - size(at.row) * raster.height / 2, size(at.column), size(at.row)};
}

/// A stored number times the first, plus the second, is the value. As in GDAL, the third scale of
/// the placement counts only beside a vertical system.
std::array<double, 2> value_scale(const TiffFile& file, const Georeference& reference,
                                  std::string_view metadata) {
    const std::string_view scale = band_item(metadata, "scale");
    const std::string_view offset = band_item(metadata, "offset");
    const std::vector<double> steps = file.doubles(pixel_scale);
    if (!scale.empty() || !offset.empty() || !reference.has_vertical_system() || steps.size() < 3 ||
        steps[2] == 0)
        return {number_or(scale, 1), number_or(offset, 0)};
    std::vector<double> tie = file.doubles(tie_points);
    tie.resize(6);
    return {steps[2], tie[5] - tie[2] * steps[2]};
}

}  // namespace

Raster decode_geotiff(std::string_view bytes, const std::string& name, CellUnit unit,
                      std::uint64_t memory_bytes, std::vector<std::string>& notes) {
    TiffFile file(bytes, name);
    const std::string no_data = file.text(gdal_no_data);
    Raster raster =
        file.read_band(no_data.empty() ? std::nullopt : std::optional(number_or(no_data, NAN)),
                       memory_bytes / bytes_a_cell);
    const Placement placement = read_placement(file, name);
    const Georeference reference(file.handle(), name);
    const std::string metadata = file.text(gdal_metadata);
    const auto [scale, offset] = value_scale(file, reference, metadata);
    const int bands = file.band_count();
    file.apply_masks(raster);
    turn_north_up(raster, placement);

    const std::string_view value_unit = band_item(metadata, "unittype");
    std::optional<double> rise = reference.height_unit(value_unit);
    if (!rise && !value_unit.empty() && unit == CellUnit::guess) {
        throw InputError(fmt::format(
            "{}: the values are in {}, which is no length that throng knows; if they are meters, "
            "set terrain.cell_unit",
            name, excerpt(value_unit)));
    }
    if (unit != CellUnit::guess || reference.kind() == Georeference::Kind::unknown) {
        set_cell_size(raster, footprint_of(raster, placement, 1), unit, name, notes);
    } else if (reference.kind() == Georeference::Kind::degrees) {
        set_cell_size(raster, footprint_of(raster, placement, reference.unit()), CellUnit::degrees,
                      name, notes);
    } else {
        const double run = reference.unit();
        set_cell_size(raster, footprint_of(raster, placement, run), CellUnit::meters, name, notes);
        raster.cell_width *= reference.ground_scale(middle_of(raster, placement), placement.column);
        raster.cell_height *= reference.ground_scale(middle_of(raster, placement), placement.row);
        if (constexpr double foot = 0.3048; !rise && std::abs(run - foot) < 1e-3) {
            rise = run;
            notes.push_back(
                fmt::format("{}: the cells are in feet and the file gives no unit for the values, "
                            "which are taken as feet too",
                            name));
        }
    }
    for (float& value : raster.values)
        value = raster_value((value * scale + offset) * rise.value_or(1), NAN);
    require_data(raster, name);
    if (bands > 1)
        notes.push_back(fmt::format("{}: only the first of {} bands is read", name, bands));
    return raster;
}

}  // namespace throng
