#include "throng/io/geotiff.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>

#include "throng/core/error.h"
#include "throng/core/exponential.h"
#include "throng/formats/cell_size.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"
#include "throng/io/tiff_file.h"

namespace throng {
namespace {

enum Tag : std::uint32_t {
    pixel_scale = 33550,
    tie_points = 33922,
    transformation = 34264,
    key_directory = 34735,
    key_doubles = 34736,
    gdal_metadata = 42112,
    gdal_no_data = 42113,
};

enum Key : std::uint16_t {
    model_type = 1024,
    geographic_system = 2048,
    angular_unit = 2054,
    projected_system = 3072,
    linear_unit = 3076,
    linear_unit_size = 3077,
    vertical_unit = 4099,
};

constexpr double foot = 0.3048;
constexpr double survey_foot = 1200.0 / 3937;
constexpr std::uint64_t bytes_a_cell = 16;  // a height, two slopes and what finding them takes

/// The keys that hold one number.
class GeoKeys {
public:
    explicit GeoKeys(const TiffFile& file) {
        const std::vector<std::uint16_t> entries = file.shorts(key_directory);
        const std::vector<double> doubles = file.doubles(key_doubles);
        // After a header, each entry is a key, the tag that holds it, a count, and a value or
        // index.
        for (std::size_t at = 4; at + 4 <= entries.size(); at += 4) {
            const std::uint16_t value = entries[at + 3];
            if (entries[at + 1] == 0) values_[entries[at]] = value;
            if (entries[at + 1] == key_doubles && value < doubles.size())
                values_[entries[at]] = doubles[value];
        }
    }

    /// 0 if it is absent.
    double operator[](Key key) const { return values_.contains(key) ? values_.at(key) : 0; }

private:
    std::map<std::uint16_t, double> values_;
};

/// The size of a unit with this EPSG code, in meters or degrees.
double unit_size(double code, const std::string& name) {
    const std::map<double, double> sizes{
        {0, 1},       {9001, 1},        {9002, foot},       {9003, survey_foot},
        {9036, 1000}, {1025, 0.001},    {1033, 0.01},       {9101, 180 / std::numbers::pi},
        {9102, 1},    {9103, 1 / 60.0}, {9104, 1 / 3600.0}, {9105, 0.9},
        {9122, 1}};
    if (sizes.contains(code)) return sizes.at(code);
    throw InputError(fmt::format(
        "{}: the unit with the code {} is not known; export the raster in meters, feet or degrees",
        name, code));
}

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

/// A rotated raster keeps its own axes.
Footprint footprint_of(const Raster& raster, const Placement& at, double unit) {
    const auto size = [&](const std::array<double, 2>& step) {
        return unit * std::sqrt(step[0] * step[0] + step[1] * step[1]);
    };
    const auto middle = [&](int axis) {
        return unit * (at.corner[axis] +
                       (at.column[axis] * raster.width + at.row[axis] * raster.height) / 2);
    };
    return {middle(0) - size(at.column) * raster.width / 2,
            middle(1) - size(at.row) * raster.height / 2, size(at.column), size(at.row)};
}

/// The ground meters in one meter of the Web Mercator map, at the middle of a raster.
double mercator_scale(const Raster& raster, const Placement& at) {
    const double north = at.corner[1] + at.row[1] * raster.height / 2;
    const double growth = exponential(std::fmin(std::abs(north) / 6378137, 10));
    return 2 / (growth + 1 / growth);
}

/// Meters a unit of height; empty if the file does not say.
std::optional<double> height_unit(const GeoKeys& keys, std::string_view metadata,
                                  const std::string& name) {
    if (keys[vertical_unit] != 0) return unit_size(keys[vertical_unit], name);
    const std::string word = lower_case(band_item(metadata, "unittype"));
    if (word == "ft" || word == "foot" || word == "feet") return foot;
    if (word == "us survey foot" || word == "ftus" || word == "us-ft") return survey_foot;
    if (word == "m" || word.starts_with("met")) return 1;
    return std::nullopt;
}

}  // namespace

Raster decode_geotiff(std::string_view bytes, const std::string& name, CellUnit unit,
                      std::uint64_t memory_bytes, std::vector<std::string>& notes) {
    TiffFile file(bytes, name);
    Raster raster =
        file.read_band(number_or(file.text(gdal_no_data), NAN), memory_bytes / bytes_a_cell);
    const Placement placement = read_placement(file, name);
    turn_north_up(raster, placement);

    const GeoKeys keys(file);
    const std::string metadata = file.text(gdal_metadata);
    std::optional<double> rise = height_unit(keys, metadata, name);
    const bool is_projected =
        keys[model_type] != 2 &&
        (keys[model_type] == 1 || keys[projected_system] != 0 || keys[linear_unit] != 0);
    double run = 1;
    if (unit == CellUnit::guess && is_projected) {
        unit = CellUnit::meters;
        run = keys[linear_unit_size] > 0 ? keys[linear_unit_size]
                                         : unit_size(keys[linear_unit], name);
        if (!rise && std::abs(run - foot) < 1e-3) {
            rise = run;
            notes.push_back(
                fmt::format("{}: the cells are in feet and the file gives no unit for the values, "
                            "which are taken as feet too",
                            name));
        }
        if (keys[projected_system] == 3857) run *= mercator_scale(raster, placement);
    } else if (unit == CellUnit::guess && (keys[model_type] == 2 || keys[geographic_system] != 0)) {
        unit = CellUnit::degrees;
        run = unit_size(keys[angular_unit], name);
    }
    set_cell_size(raster, footprint_of(raster, placement, run), unit, name, notes);

    const double scale = number_or(band_item(metadata, "scale"), 1);
    const double offset = number_or(band_item(metadata, "offset"), 0);
    for (float& value : raster.values)
        value = raster_value((value * scale + offset) * rise.value_or(1), NAN);
    require_data(raster, name);
    if (file.band_count() > 1)
        notes.push_back(
            fmt::format("{}: only the first of {} bands is read", name, file.band_count()));
    return raster;
}

}  // namespace throng
