#include "throng/tracks/table/column_picker.h"

#include <fmt/core.h>

#include "throng/core/error.h"
#include "throng/core/text.h"

namespace throng {

ColumnPicker::ColumnPicker(const TrackHeader& header, const std::string& where,
                           const TrackOptions& options)
    : header_(header), where_(where), options_(options) {
    for (const std::string& name : header.names) compact_.push_back(compact_name(name));
    const std::vector<std::string> roles =
        split("frame time date id species x y z lon lat likelihood bodypart", ' ');
    for (const auto& [role, typed] : options.columns) {
        if (!has_word(roles, role))
            throw InputError(fmt::format("{}columns: {} is no role; {}", options.prefix,
                                         excerpt(role), suggest(role, roles)));
        const Column column = chosen(role);
        if (column && !claimed_.insert(*column).second)
            refuse(fmt::format("{}columns takes the column {} twice", options.prefix,
                               excerpt(name(*column))));
    }
    // A parameter's values play no role, whatever their column is called.
    if (!options.start) return;
    for (const std::string& name : options.start->columns) {
        const Column column = column_named(header.names, name);
        if (column && !has_word({"x", "y", "z", "id"}, compact_[*column])) claimed_.insert(*column);
    }
}

ColumnPicker::Column ColumnPicker::chosen(const std::string& role) const {
    if (!is_given(role)) return std::nullopt;
    const std::vector<std::string>& names = header_.names;
    const std::string& typed = options_.columns.at(role);
    if (const Column column = column_named(names, typed)) return column;
    if (typed == "none" && !has_word({"x", "y", "lon", "lat"}, role)) return std::nullopt;
    if (const Column index = index_in(typed); index && *index < names.size()) return index;
    const std::string nearest = index_in(typed) ? "" : nearest_word(typed, names);
    refuse(fmt::format("there is no column {} for {}; {}", excerpt(typed), role,
                       nearest.empty() ? fmt::format("it has {}, which count from 0 to {}",
                                                     some_of(names), names.size() - 1)
                                       : fmt::format("did you mean {}?", excerpt(nearest))));
}

std::vector<std::size_t> ColumnPicker::all_named(std::string_view names) const {
    std::vector<std::size_t> columns;
    for (const std::string& wanted : split(names, ' ')) {
        std::size_t column = 0;
        while (column < compact_.size() && (compact_[column] != wanted || !is_free(column)))
            ++column;
        if (column < compact_.size()) columns.push_back(column);
    }
    return columns;
}

ColumnPicker::Column ColumnPicker::pick(const std::string& role, std::string_view names) const {
    if (is_given(role)) return chosen(role);
    const std::vector<std::size_t> columns = all_named(names);
    return columns.empty() ? Column() : columns[0];
}

std::string ColumnPicker::listed(const std::vector<std::size_t>& columns) const {
    std::vector<std::string> names;
    names.reserve(columns.size());
    for (const std::size_t column : columns) names.push_back(name(column));
    return some_of(names);
}

void ColumnPicker::refuse(const std::string& problem) const {
    throw InputError(where_ + ": " + problem);
}

}  // namespace throng
