#include "throng/space/sorted_points.h"

namespace throng {

SortedPoints::SortedPoints(Device& device, int dimension_count, std::size_t column_count)
    : dimensions(dimension_count), starts(device, 2) {
    for (std::size_t i = 0; i < column_count; ++i) columns.emplace_back(device);
}

SortedPoints::SortedPoints(Device& device, const SortedPoints& other)
    : dimensions(other.dimensions),
      row_height(other.row_height),
      layout(other.layout),
      starts(device, other.starts) {
    for (const Column& column : other.columns) columns.emplace_back(device, column);
}

void SortedPoints::resize(std::size_t count) {
    for (Column& column : columns) column.resize(count);
}

GridView SortedPoints::grid() const {
    return {layout, starts.data(), read_axes(0)};
}

std::array<const Word*, 3> SortedPoints::read_axes(std::size_t first) const {
    std::array<const Word*, 3> axes{};
    for (int axis = 0; axis < dimensions; ++axis) axes[axis] = columns[first + axis].data();
    return axes;
}

std::array<Word*, 3> SortedPoints::write_axes(std::size_t first) {
    std::array<Word*, 3> axes{};
    for (int axis = 0; axis < dimensions; ++axis) axes[axis] = columns[first + axis].data();
    return axes;
}

}  // namespace throng
