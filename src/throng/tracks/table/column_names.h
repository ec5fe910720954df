#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

/// "Track ID (px)" and "trackID [px]" have the stem "track_id" and the unit "px"; "x/m" has the
/// stem "x" and the unit "m".
struct ColumnName {
    std::string stem;
    std::string unit;
};

ColumnName column_name(std::string_view name);

/// The stem without its underscores, by which "PersID" and "PERSID" are one name.
std::string compact_name(std::string_view name);

/// The unit in brackets, else one of length that ends the name, as in "x_cm".
std::string length_unit_in(std::string_view name);

/// Whether it has a word such as "lon", or such as "lat".
bool names_longitude(std::string_view name);
bool names_latitude(std::string_view name);

/// Columns that differ only in an x, y or z, such as x1 and y1, or in a "lon" and a "lat".
struct PointColumns {
    std::string label;  ///< "1", "head"; empty for plain x and y. It lacks the unit.
    std::vector<std::size_t> axes;
    std::optional<std::size_t> likelihood;
    bool are_degrees = false;
    std::string individual;  ///< these two are what the label says
    std::string point;
};

/// By rising column of x, and without velocities and the like.
std::vector<PointColumns> find_points(const std::vector<std::string>& names);

/// The first that is called `typed` exactly, else in any letter case, else without its unit.
std::optional<std::size_t> column_named(const std::vector<std::string>& names,
                                        std::string_view typed);

/// Empty unless `text` is all digits.
std::optional<std::size_t> index_in(std::string_view text);

/// "'a', 'b' and 'c'", or the first of many "and others".
std::string some_of(const std::vector<std::string>& names, std::size_t most = 12);

}  // namespace throng
