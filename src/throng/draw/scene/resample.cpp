#include "throng/draw/scene/resample.h"

#include <limits>

namespace throng::draw {
namespace {

/// The old cells along one axis that make up a new one.
struct Taps {
    struct Tap {
        std::size_t cell;
        double weight;
    };
    std::vector<Tap> all;  // empty outside the raster
    std::size_t nearest = 0;
};

/// The Catmull-Rom spline, which passes through the values and has no creases.
double spline(double distance) {
    const double d = std::abs(distance);
    if (d >= 2) return 0;
    return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((-0.5 * d + 2.5) * d - 4) * d + 2;
}

/// `first` and `length` place the world on the raster's axis, as shares of that axis.
std::vector<Taps> taps_along(std::int64_t cells, double first, double length, bool wraps,
                             std::uint32_t count) {
    const bool periodic = wraps && std::abs(length - 1) < 1e-6;
    const auto inside = [&](std::int64_t cell) {
        return static_cast<std::size_t>(periodic ? (cell % cells + cells) % cells
                                                 : std::clamp<std::int64_t>(cell, 0, cells - 1));
    };
    const auto size = static_cast<double>(cells);
    // Where cells merge, the spline widens to average them.
    const double widening = std::clamp(length * size / count, 1.0, size);
    std::vector<Taps> taps(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        const double share = first + length * (index + 0.5) / count;
        const bool covered = periodic || (share >= 0 && share <= 1);
        if (!covered) continue;
        const double middle = share * size - 0.5;
        taps[index].nearest = inside(std::llround(middle));
        const auto last = static_cast<std::int64_t>(std::floor(middle + 2 * widening));
        for (auto cell = static_cast<std::int64_t>(std::ceil(middle - 2 * widening)); cell <= last;
             ++cell)
            taps[index].all.push_back(
                {inside(cell), spline((static_cast<double>(cell) - middle) / widening)});
    }
    return taps;
}

/// A cell without data stays so, and lends its weight to the nearest.
float blend(const Taps& taps, const float* values, std::size_t stride) {
    if (taps.all.empty() || !std::isfinite(values[taps.nearest * stride]))
        return std::numeric_limits<float>::quiet_NaN();
    const double nearest = values[taps.nearest * stride];
    double change = 0;
    double total = 0;
    for (const auto [cell, weight] : taps.all) {
        const float value = values[cell * stride];
        if (std::isfinite(value)) change += weight * (value - nearest);
        total += weight;
    }
    return static_cast<float>(nearest + change / total);
}

}  // namespace

Raster resample(const Raster& raster, const Point& low, const Point& high, const Scenery& world,
                std::uint32_t columns, std::uint32_t rows) {
    Raster result{
        columns, rows,
        std::vector(std::size_t{columns} * rows, std::numeric_limits<float>::quiet_NaN())};
    if (raster.values.empty()) return result;
    const double width = high[0] - low[0];
    const double height = high[1] - low[1];
    const std::vector<Taps> across =
        taps_along(raster.width, -low[0] / width, world.size[0] / width, world.wraps, columns);
    const std::vector<Taps> down = taps_along(raster.height, (high[1] - world.size[1]) / height,
                                              world.size[1] / height, world.wraps, rows);

    std::vector<float> stretched(std::size_t{columns} * raster.height);
    for (std::size_t row = 0; row < raster.height; ++row)
        for (std::size_t column = 0; column < columns; ++column)
            stretched[row * columns + column] =
                blend(across[column], &raster.values[row * raster.width], 1);
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t column = 0; column < columns; ++column)
            result.values[row * columns + column] = blend(down[row], &stretched[column], columns);
    return result;
}

Interval range_of(const Layer& layer, const Scenery& world) {
    const Raster& raster = layer.raster;
    const auto reaches = [&](std::size_t axis, double cell, double cells) {
        const double side = (layer.high[axis] - layer.low[axis]) / cells;
        const double from = layer.low[axis] + cell * side;
        return from < world.size[axis] && from + side > 0;
    };
    Interval range;
    for (std::uint32_t row = 0; row < raster.height; ++row) {
        if (!reaches(1, raster.height - 1 - row, raster.height)) continue;
        for (std::uint32_t column = 0; column < raster.width; ++column)
            if (reaches(0, column, raster.width))
                range.include(raster.values[std::size_t{row} * raster.width + column]);
    }
    return range;
}

}  // namespace throng::draw
