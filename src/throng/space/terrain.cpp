#include "throng/space/terrain.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace throng {
namespace {

/// Far beyond any cliff, yet its square is still a float.
constexpr double steepest = 1e9;

float rise(double before, double here, double after, double spacing) {
    const int runs = (std::isnan(before) ? 0 : 1) + (std::isnan(after) ? 0 : 1);
    if (runs == 0 || std::isnan(here)) return 0;
    const double gain = (std::isnan(after) ? here : after) - (std::isnan(before) ? here : before);
    return static_cast<float>(std::clamp(gain / (runs * spacing), -steepest, steepest));
}

}  // namespace

std::array<float, 2> slope_at(const Raster& heights, std::uint32_t column, std::uint32_t row) {
    // One step before the first cell wraps around to a large number.
    const auto at = [&](std::uint32_t x, std::uint32_t y) {
        return x < heights.width && y < heights.height
                   ? heights.values[std::size_t{y} * heights.width + x]
                   : NAN;
    };
    const float here = at(column, row);
    return {rise(at(column - 1, row), here, at(column + 1, row), heights.cell_width),
            rise(at(column, row + 1), here, at(column, row - 1), heights.cell_height)};
}

Raster steepness(const Raster& heights) {
    Raster result = heights;
    float* value = result.values.data();
    for (std::uint32_t row = 0; row < heights.height; ++row) {
        for (std::uint32_t column = 0; column < heights.width; ++column, ++value) {
            const auto [east, north] = slope_at(heights, column, row);
            if (!std::isnan(*value)) *value = std::sqrt(east * east + north * north);
        }
    }
    return result;
}

void set_terrain(Scenery& scenery, Raster heights, double max_slope,
                 std::optional<double> eye_height) {
    SolidMap mask{heights.width, heights.height, {}};
    mask.solid.reserve(heights.values.size());
    // Rounded as the slopes are, so that one of exactly the limit can be walked.
    const auto limit = static_cast<float>(std::min(max_slope, 2 * steepest));
    for (const float slope : steepness(heights).values)
        mask.solid.push_back(slope <= limit ? 0 : 1);
    const bool blocks = std::find(mask.solid.begin(), mask.solid.end(), 1) != mask.solid.end();
    scenery.impassable = blocks ? std::make_shared<const SolidMap>(std::move(mask)) : nullptr;
    scenery.terrain =
        std::make_shared<const Terrain>(Terrain{std::move(heights), max_slope, eye_height});
}

}  // namespace throng
