#include "throng/agents/setup/environment_files.h"

#include <algorithm>
#include <cmath>

#include "throng/agents/setup/scenery.h"
#include "throng/agents/setup/start_values.h"
#include "throng/core/error.h"

namespace throng {
namespace {

struct RasterFile {
    RasterKey key;
    std::string path;
    CellUnit unit = CellUnit::meters;  // a flow has no use for its cell size
};

std::vector<RasterFile> raster_files(const Settings& settings) {
    std::vector<RasterFile> files;
    if (const Value& heights = settings.get("terrain.heights"); !heights.is_none()) {
        require_plane(settings, "terrain.heights");
        const std::string& unit = settings.get("terrain.cell_unit").text();
        files.push_back({heights_key(), heights.text()});
        if (unit != "meters")
            files.back().unit = unit == "auto" ? CellUnit::guess : CellUnit::degrees;
    }
    for (const std::string& species : settings.names("species")) {
        const std::string key = "species." + species + ".flow.rasters";
        if (!settings.is_set(key) || settings.get(key).is_none()) continue;
        const Value& paths = settings.get(key);
        require_plane(settings, key);
        if (paths.list().size() != 2)
            settings.refuse(key, "expected two files, for x and for y, not " + to_toml(paths));
        for (int axis = 0; axis < 2; ++axis)
            files.push_back({{key, axis}, paths.list()[axis].text()});
    }
    return files;
}

std::shared_ptr<const SolidMap> load_map(ByteReader& reader) {
    auto map = std::make_shared<SolidMap>();
    map->width = reader.get<std::uint32_t>();
    map->height = reader.get<std::uint32_t>();
    const std::uint64_t cells = std::uint64_t{map->width} * map->height;
    if (cells == 0) return nullptr;
    require_intact(cells <= reader.remaining(), "the map is cut short");
    map->solid.resize(cells);
    reader.get_array(map->solid.data(), cells);
    return map;
}

std::shared_ptr<const Raster> load_raster(ByteReader& reader) {
    auto raster = std::make_shared<Raster>();
    raster->width = reader.get<std::uint32_t>();
    raster->height = reader.get<std::uint32_t>();
    for (double* side : {&raster->cell_width, &raster->cell_height}) {
        *side = reader.get<double>();
        require_intact(*side > 0 && std::isfinite(*side), "a raster's cells have no size");
    }
    const std::uint64_t cells = std::uint64_t{raster->width} * raster->height;
    require_intact(cells > 0 && cells <= reader.remaining() / sizeof(float),
                   "a raster is cut short");
    raster->values.resize(cells);
    reader.get_array(raster->values.data(), cells);
    require_intact(std::none_of(raster->values.begin(), raster->values.end(),
                                [](float value) { return std::isinf(value); }),
                   "a raster holds an infinite value");
    return raster;
}

}  // namespace

EnvironmentFiles read_environment_files(const Settings& settings, Inputs& inputs) {
    read_empty_world(settings);  // a map in a 3-D world is refused before it is read
    EnvironmentFiles files;
    if (const Value& path = settings.get("obstacles.map"); !path.is_none())
        files.map = std::make_shared<SolidMap>(inputs.solid_map(path.text()));
    for (const RasterFile& file : raster_files(settings))
        files.rasters[file.key] = std::make_shared<Raster>(inputs.raster(file.path, file.unit));
    return files;
}

EnvironmentFiles load_environment_files(const Settings& settings, ByteReader& reader) {
    EnvironmentFiles files{load_map(reader)};
    require_intact((files.map != nullptr) == settings.is_set("obstacles.map"),
                   "the map does not fit the scenario");
    for (const RasterFile& file : raster_files(settings))
        files.rasters[file.key] = load_raster(reader);
    files.start_values = load_start_values(settings, reader);
    return files;
}

void save_environment_files(const Settings& settings, const EnvironmentFiles& files,
                            ByteWriter& writer) {
    const SolidMap none;
    const SolidMap& map = files.map ? *files.map : none;
    writer.put(map.width);
    writer.put(map.height);
    writer.put_array(map.solid.data(), map.solid.size());
    for (const RasterFile& file : raster_files(settings)) {
        const Raster& raster = *files.rasters.at(file.key);
        writer.put(raster.width);
        writer.put(raster.height);
        writer.put(raster.cell_width);
        writer.put(raster.cell_height);
        writer.put_array(raster.values.data(), raster.values.size());
    }
    save_start_values(settings, files.start_values, writer);
}

}  // namespace throng
