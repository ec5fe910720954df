#include "throng/tracks/column_names.h"

#include <map>

#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;

bool is_joint(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9');
}

}  // namespace

ColumnName column_name(std::string_view name) {
    const std::size_t bracket = name.find_first_of("([");
    ColumnName parts{lowercase(trimmed(name.substr(0, bracket)))};
    for (char& letter : parts.stem)
        if (letter == ' ' || letter == '.' || letter == '-' || letter == '#') letter = '_';
    if (bracket != std::string::npos) {
        const std::string_view rest = name.substr(bracket + 1);
        parts.unit = trimmed(rest.substr(0, rest.find_first_of(")]")));
    }
    return parts;
}

std::vector<PointColumns> find_points(const Names& names) {
    Names stems;
    std::map<std::string, std::size_t> columns;
    for (const std::string& name : names) {
        stems.push_back(column_name(name).stem);
        columns.emplace(stems.back(), stems.size() - 1);
    }
    std::vector<PointColumns> bodies;
    for (std::size_t column = 0; column < stems.size(); ++column) {
        std::string stem = stems[column];
        if (stem.empty() || columns.at(stem) != column) continue;
        const bool leads = stem[0] == 'x' && (stem.size() == 1 || is_joint(stem[1]));
        const bool trails = stem.size() > 1 && stem.back() == 'x' &&
                            (is_joint(stem[stem.size() - 2]) || stem == "posx");
        if (!leads && !trails) continue;
        const std::size_t at = leads ? 0 : stem.size() - 1;
        PointColumns body{std::string(stem).erase(at, 1), {column}};
        if (body.label.starts_with('_')) body.label.erase(0, 1);
        if (body.label.ends_with('_')) body.label.pop_back();
        for (const char axis : {'y', 'z'}) {
            stem[at] = axis;
            const auto found = columns.find(stem);
            if (found == columns.end()) break;
            body.axes.push_back(found->second);
        }
        if (body.axes.size() > 1) bodies.push_back(std::move(body));
    }
    return bodies;
}

std::optional<std::size_t> index_in(std::string_view text) {
    return read_whole<std::size_t>(trimmed(text));
}

std::optional<std::size_t> column_named(const Names& names, std::string_view typed) {
    typed = trimmed(typed);
    for (int looseness = 0; looseness < 3; ++looseness) {
        const auto form = [&](std::string_view name) {
            if (looseness == 2) return column_name(name).stem;
            return looseness == 1 ? lowercase(name) : std::string(name);
        };
        const std::string wanted = form(typed);
        for (std::size_t column = 0; column < names.size(); ++column)
            if (form(names[column]) == wanted) return column;
    }
    return std::nullopt;
}

}  // namespace throng
