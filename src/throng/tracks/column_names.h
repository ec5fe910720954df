#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

/// "Track ID (px)" has the stem "track_id" and the unit "px".
struct ColumnName {
    std::string stem;
    std::string unit;
};

ColumnName column_name(std::string_view name);

/// Columns that differ only in an x, y or z at the start or the end: x1 and y1, head_x and head_y.
struct PointColumns {
    std::string label;  ///< "1", "head"; empty for plain x and y
    std::vector<std::size_t> axes;
};

/// By rising column of x.
std::vector<PointColumns> find_points(const std::vector<std::string>& names);

/// The first that is called `typed` exactly, else in any letter case, else without its unit.
std::optional<std::size_t> column_named(const std::vector<std::string>& names,
                                        std::string_view typed);

/// Empty unless `text` is all digits.
std::optional<std::size_t> index_in(std::string_view text);

}  // namespace throng
