#include "throng/bugs1991/kernel.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "throng/core/exponential.h"

namespace throng::bugs1991 {
namespace {

/// A side's potentials add up to less than 2⁷, so sums of these units fit 63 bits.
constexpr double unit = 0x1p-55;

double bell(double width, double squared_distance) {
    constexpr double two_pi = 6.2832;  // as listed
    return exponential(-squared_distance / (2 * width * width)) / (two_pi * width);
}

}  // namespace

double like_potential(int grid, double squared_distance) {
    return bell(grid / 4.0, squared_distance) - bell(std::min(grid / 8.0, 1.0), squared_distance);
}

double unlike_potential(int grid, double squared_distance) {
    return bell(grid / 4.0, squared_distance);
}

Kernel::Kernel(int grid, double (*potential)(int, double)) : grid_(grid) {
    table_.reserve(static_cast<std::size_t>(grid / 2 + 1) * grid);
    for (int y = 0; y <= grid / 2; ++y) {
        for (int offset = 0; offset < grid; ++offset) {
            const int x = std::min(offset, grid - offset);
            table_.push_back(std::llround(potential(grid, x * x + y * y) / unit));
        }
    }
}

const std::int64_t* Kernel::row(int offset) const {
    const int distance = std::abs(offset);
    return table_.data() + std::ptrdiff_t{std::min(distance, grid_ - distance)} * grid_;
}

Reading Kernel::read(const std::vector<Cell>& sources, const Cell& cell) const {
    const auto [x, y] = cell;
    const int left = wrapped(x - 1);
    const int right = (x + 1) % grid_;
    std::int64_t value = 0;
    std::int64_t along_x = 0;
    std::int64_t along_y = 0;
    for (const Cell& source : sources) {
        const std::int64_t* level = row(y - source[1]);
        const int column = wrapped(x - source[0]);
        value += level[column];
        along_x += level[wrapped(right - source[0])] - level[wrapped(left - source[0])];
        along_y += row(y + 1 - source[1])[column] - row(y - 1 - source[1])[column];
    }
    return {static_cast<double>(value) * unit, {along_x > 0, along_y > 0}};
}

Raster Kernel::field(const std::vector<Cell>& sources) const {
    const int grid = grid_;
    const auto side = static_cast<std::uint32_t>(grid + 1);
    Raster raster{side, side};
    raster.values.reserve(std::size_t{side} * side);
    std::vector<std::int64_t> sums;
    for (int y = grid; y >= 0; --y) {
        sums.assign(side, 0);
        for (const Cell& source : sources) {
            const std::int64_t* level = row(y - source[1]);
            const int from = source[0];
            for (int x = 0; x < from; ++x) sums[x] += level[x - from + grid];
            for (int x = from; x < grid; ++x) sums[x] += level[x - from];
        }
        sums.back() = sums.front();
        for (const std::int64_t sum : sums)
            raster.values.push_back(static_cast<float>(static_cast<double>(sum) * unit));
    }
    return raster;
}

}  // namespace throng::bugs1991
