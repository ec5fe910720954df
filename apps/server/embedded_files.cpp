#include "server/embedded_files.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/io/files.h"
#include "throng/io/raster/geotiff.h"
#include "throng/io/raster/image.h"
#include "throng/scenario/scenario.h"

namespace throng::server {
namespace {

namespace fs = std::filesystem;

/// A file reaches a native engine in one message, whose size is limited.
constexpr std::size_t max_file_bytes = 100'000'000;

/// In 8 bits of gray and without transparency, which no browser's rounding can change.
std::string plain_png(const GrayPicture& map) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = map.width,
                    .height = map.height,
                    .format = PNG_FORMAT_GRAY};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, map.shades.data(), 0, nullptr) ==
        0)
        throw std::runtime_error(fmt::format("cannot repack a map: {}", +image.message));
    bytes.resize(size);
    return bytes;
}

/// An ESRI ASCII grid that reads back bit for bit. Its corner lies off the globe, so that its cells
/// are taken as meters.
std::string ascii_grid(const Raster& raster) {
    std::string text = fmt::format(
        "ncols {}\nnrows {}\nxllcorner 1000\nyllcorner 1000\ndx {}\ndy {}\nnodata_value nan\n",
        raster.width, raster.height, raster.cell_width, raster.cell_height);
    for (std::size_t i = 0; i < raster.values.size(); ++i) {
        const float value = raster.values[i];
        // A grid is read in double precision, so the shortest digits of a float might round twice.
        text += std::isnan(value) ? "nan" : fmt::format("{:.9g}", value);
        text += (i + 1) % raster.width == 0 ? '\n' : ' ';
    }
    return text;
}

void require_room(std::size_t bytes, const std::string& path) {
    if (bytes <= max_file_bytes) return;
    throw InputError(fmt::format("{}: it takes {} in the page, and the studio takes {} at most",
                                 path, format_bytes(static_cast<double>(bytes)),
                                 format_bytes(static_cast<double>(max_file_bytes))));
}

}  // namespace

EmbeddedFiles::EmbeddedFiles(bool for_browser, std::uint64_t memory_bytes,
                             std::vector<std::string>& notes)
    : for_browser_(for_browser), memory_bytes_(memory_bytes), notes_(&notes) {}

FileAccess EmbeddedFiles::access() {
    const auto decode_picture = [this](std::string_view bytes, const std::string& path) {
        GrayPicture map = decode_png(bytes, path);
        if (for_browser_) item_at(path).repacked = plain_png(map);
        return map;
    };
    const auto decode_tiff = [this](std::string_view bytes, const std::string& path,
                                    CellUnit unit) {
        Raster raster = decode_geotiff(bytes, path, unit, memory_bytes_, *notes_);
        if (!for_browser_) return raster;
        if (unit == CellUnit::degrees) {
            throw InputError(fmt::format(
                "{}: an exported page cannot hold a GeoTIFF with terrain.cell_unit = \"degrees\"; "
                "leave that key out, or convert the file to an ESRI ASCII grid",
                path));
        }
        item_at(path).repacked = ascii_grid(raster);
        return raster;
    };
    return {[this](const std::string& path) { return item_at(path).bytes; }, decode_picture,
            decode_tiff};
}

std::string EmbeddedFiles::include(const std::string& path) {
    const Item& item = item_at(path);
    if (item.name == fs::path(path).filename()) return item.bytes;
    throw InputError(
        fmt::format("{}: the studio knows a file by its last name, and another included "
                    "file has this one too; rename one of them",
                    path));
}

EmbeddedFiles::Item& EmbeddedFiles::item_at(const std::string& path) {
    for (Item& item : items_)
        if (item.path == path) return item;
    const fs::path own = fs::path(path).filename();
    std::string name = own.string();
    const auto has_the_name = [&](const Item& item) { return item.name == name; };
    for (int number = 2; std::any_of(items_.begin(), items_.end(), has_the_name); ++number)
        name = fmt::format("{}-{}{}", own.stem().string(), number, own.extension().string());
    return items_.emplace_back(Item{path, name, read_file(path, max_file_bytes)});
}

void EmbeddedFiles::pack(const Settings& settings, Startup& startup) const {
    for (const Item& item : items_) {
        startup.files.push_back({item.name, item.repacked.empty() ? item.bytes : item.repacked});
        require_room(startup.files.back().bytes.size(), item.path);
    }
    const Settings renamed = with_paths(settings, [&](const std::string& path) {
        for (const Item& item : items_)
            if (item.path == path && item.name != fs::path(path).filename()) return item.name;
        return path;
    });
    for (const std::string& key : renamed.changes_from(settings))
        if (startup.recipe) startup.recipe->sets.emplace_back(key, to_toml(renamed.get(key)));
}

}  // namespace throng::server
