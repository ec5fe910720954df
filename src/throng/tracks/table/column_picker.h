#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "throng/tracks/table/track_columns.h"

namespace throng {

/// Gives roles their columns: those that the user named, else those with a usual name.
class ColumnPicker {
public:
    using Column = TrackColumns::Column;

    /// All three must outlive it. Throws InputError for an unknown role or column.
    ColumnPicker(const TrackHeader& header, const std::string& where, const TrackOptions& options);

    const TrackHeader& header() const { return header_; }
    const TrackOptions& options() const { return options_; }
    const std::string& where() const { return where_; }
    const std::string& name(std::size_t column) const { return header_.names[column]; }

    bool is_given(const std::string& role) const { return options_.columns.contains(role); }
    /// Empty if the user gave none, or "none".
    Column chosen(const std::string& role) const;
    /// Whether the user gave the column to no role.
    bool is_free(std::size_t column) const { return !claimed_.contains(column); }
    /// The first free column for each of these compact names, which stand between spaces.
    std::vector<std::size_t> all_named(std::string_view names) const;
    /// The user's, else the first of those.
    Column pick(const std::string& role, std::string_view names) const;

    std::string listed(const std::vector<std::size_t>& columns) const;
    [[noreturn]] void refuse(const std::string& problem) const;

private:
    const TrackHeader& header_;
    const std::string& where_;
    const TrackOptions& options_;
    std::vector<std::string> compact_;
    std::set<std::size_t> claimed_;
};

/// Fills the bodies and the factors of `columns`, whose other roles are known; and the unit, the
/// point and the warnings of `info`. Throws InputError.
void find_positions(const ColumnPicker& picker, bool is_one_individual, TrackColumns& columns,
                    TrackInfo& info);

}  // namespace throng
