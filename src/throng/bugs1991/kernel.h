#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "throng/simulation/raster.h"

namespace throng::bugs1991 {

/// A cell's x and y, each from 0 to below the grid's side.
using Cell = std::array<int, 2>;

/// What one agent adds to a field, at a squared distance in cells.
double like_potential(int grid, double squared_distance);
double unlike_potential(int grid, double squared_distance);

/// A field around one cell.
struct Reading {
    double value = 0;
    std::array<bool, 2> rises{};  ///< whether the central difference along x, and y, is above 0
};

/// A potential at every offset of the torus. A field is its sum over the cells of a side's agents,
/// which is the listing's convolution, at a cost that does not grow with the grid.
///
/// Sums are of whole numbers. A slope that symmetry makes zero is then exactly zero, where an FFT
/// leaves rounding noise, whose sign would steer the agent.
class Kernel {
public:
    Kernel(int grid, double (*potential)(int grid, double squared_distance));

    Reading read(const std::vector<Cell>& sources, const Cell& cell) const;

    /// The whole field, with the cells from 0 to `grid` along each axis: the last repeats the
    /// first.
    Raster field(const std::vector<Cell>& sources) const;

private:
    /// For an offset from −grid to below grid.
    int wrapped(int offset) const { return offset < 0 ? offset + grid_ : offset; }
    const std::int64_t* row(int offset) const;

    int grid_;
    std::vector<std::int64_t> table_;  // a row for each distance in y, a column for each x offset
};

}  // namespace throng::bugs1991
