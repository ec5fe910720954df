#include "throng/simulation/battlefield.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "throng/simulation/simulation.h"

namespace throng {
namespace {

/// Raises each cell of `cover` to the values of those cells of `patch` that overlap it.
void raise_cover(Raster& cover, const Raster& patch) {
    const auto overlapping = [](std::size_t cell, std::size_t cells, std::size_t others) {
        return std::pair(cell * others / cells, ((cell + 1) * others + cells - 1) / cells);
    };
    for (std::size_t row = 0; row < cover.height; ++row) {
        const auto [top, bottom] = overlapping(row, cover.height, patch.height);
        for (std::size_t column = 0; column < cover.width; ++column) {
            const auto [left, right] = overlapping(column, cover.width, patch.width);
            float& most = cover.values[row * cover.width + column];
            for (std::size_t y = top; y < bottom; ++y)
                for (std::size_t x = left; x < right; ++x)
                    most = std::min(std::max(most, patch.values[y * patch.width + x]), 1.0F);
        }
    }
}

}  // namespace

double Battlefield::radius_of(const std::string& species) const {
    const auto found = radii.find(species);
    return found == radii.end() ? 0 : found->second;
}

Battlefield battlefield_of(const Simulation& simulation, std::uint32_t most_cells) {
    const Settings& settings = simulation.settings();
    Battlefield field;
    std::set<std::string> names;
    for (const std::string& species : settings.names("species")) {
        const std::string table = "species." + species;
        if (const std::string radius = table + ".radius";
            settings.is_set(radius) && settings.get(radius).number() > 0)
            field.radii[species] = settings.get(radius).number();
        if (!settings.has_table(table + ".fire")) continue;
        field.has_fire = true;
        if (const std::string cover = table + ".fire.cover"; settings.is_set(cover))
            names.insert(settings.get(cover).text());
    }

    Raster& cover = field.cover;
    std::vector<Raster> patches;
    for (const std::string& name : names) {
        const Raster& patch = patches.emplace_back(simulation.layer(name).raster);
        cover.width = std::clamp(patch.width, cover.width, most_cells);
        cover.height = std::clamp(patch.height, cover.height, most_cells);
    }
    cover.values.resize(std::size_t{cover.width} * cover.height);
    for (const Raster& patch : patches) raise_cover(cover, patch);
    return field;
}

bool is_in_meters(const Frame& frame, const Battlefield* field) {
    if (frame.meters_per_unit != 1 || (field && !field->radii.empty())) return true;
    const Terrain* terrain = frame.scenery.terrain.get();
    return terrain != nullptr &&
           std::abs(terrain->heights.cell_width * terrain->heights.width / frame.scenery.size[0] -
                    1) < 1e-6;
}

std::size_t thinning_stride(std::size_t count, std::size_t most) {
    std::size_t stride = 1;
    while (count > stride * most) stride *= 2;
    return stride;
}

std::vector<Shot> sample_of_shots(const std::vector<Shot>& shots, Shot::Outcome outcome,
                                  std::size_t most) {
    const auto has_outcome = [outcome](const Shot& shot) { return shot.outcome == outcome; };
    const std::size_t stride =
        thinning_stride(std::count_if(shots.begin(), shots.end(), has_outcome), most);
    std::vector<Shot> sample;
    std::size_t met = 0;
    for (const Shot& shot : shots)
        if (has_outcome(shot) && met++ % stride == 0) sample.push_back(shot);
    return sample;
}

}  // namespace throng
