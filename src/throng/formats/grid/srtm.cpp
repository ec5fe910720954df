#include "throng/formats/grid/grids.h"

#include <fmt/core.h>

#include <cstdint>
#include <optional>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/grid/cell_size.h"

namespace throng {
namespace {

/// The signed degrees in "n45" or "w006"; `signs` has the letter for plus, and then for minus.
std::optional<int> degrees_in(std::string_view text, std::string_view signs) {
    if (signs.find(text[0]) == std::string_view::npos ||
        text.find_first_not_of("0123456789", 1) != std::string_view::npos)
        return std::nullopt;
    return std::stoi(std::string(text.substr(1))) * (text[0] == signs[0] ? 1 : -1);
}

}  // namespace

bool is_srtm_name(const std::string& path) {
    return lowercase(path).ends_with(".hgt");
}

Raster parse_srtm_tile(std::string_view bytes, const std::string& path) {
    const std::string name = lowercase(path.substr(path.rfind('/') + 1)) + "       ";
    const std::optional<int> south = degrees_in(name.substr(0, 3), "ns");
    const std::optional<int> west = degrees_in(name.substr(3, 4), "ew");
    if (!south || !west || *south < -90 || *south >= 90 || *west < -180 || *west >= 180) {
        throw InputError(
            path +
            ": an SRTM tile's name must open with its southwest corner, as in N45E006.hgt; "
            "give it back the name that it came with");
    }
    // Three arc seconds or one; far from the equator, some sources leave out every second column.
    Raster raster;
    for (const auto& [width, height] : {std::pair(1201U, 1201U), {3601U, 3601U}, {1801U, 3601U}})
        if (bytes.size() == std::size_t{2} * width * height) raster = {width, height};
    if (raster.width == 0) {
        throw InputError(
            fmt::format("{}: it has {} bytes, and an SRTM tile has 2884802 or 25934402; unzip it, "
                        "or copy it again",
                        path, bytes.size()));
    }
    constexpr double void_mark = -32768;
    raster.values.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        const auto height = static_cast<std::int16_t>(static_cast<std::uint8_t>(bytes[at]) << 8U |
                                                      static_cast<std::uint8_t>(bytes[at + 1]));
        raster.values.push_back(raster_value(height, void_mark));
    }
    // The centers of the outer cells lie on whole degrees.
    const double cell_width = 1.0 / (raster.width - 1);
    const double cell_height = 1.0 / (raster.height - 1);
    std::vector<std::string> no_doubts;
    set_cell_size(raster,
                  {*west - cell_width / 2, *south - cell_height / 2, cell_width, cell_height},
                  CellUnit::degrees, path, no_doubts);
    require_data(raster, path);
    return raster;
}

}  // namespace throng
