#include "throng/tracks/table/header_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/tracks/table/units.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;

Names cells_of(const CsvRow& row) {
    Names cells;
    cells.reserve(row.size());
    for (std::size_t cell = 0; cell < row.size(); ++cell) cells.emplace_back(row[cell]);
    return cells;
}

/// The column of x: that which the options name, else the first that is found.
std::optional<std::size_t> first_axis(const Names& names, const ColumnChoice& choice) {
    for (const char* role : {"x", "lon"}) {
        const auto given = choice.find(role);
        if (given == choice.end() || index_in(given->second) || names.size() < 2) continue;
        if (const auto column = column_named(names, given->second)) return column;
    }
    const std::vector<PointColumns> bodies = find_points(names);
    return bodies.empty() ? std::optional<std::size_t>() : bodies[0].axes[0];
}

/// Dates and clock times start with a digit too.
bool holds_values(const CsvRow& row) {
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
        const std::string_view text = row[cell];
        if (read_number(text) || (text.find(':') < 14 && text[0] >= '0' && text[0] <= '9'))
            return true;
    }
    return false;
}

std::string_view without_brackets(std::string_view cell) {
    const bool has_them = cell.size() > 1 && (cell[0] == '(' || cell[0] == '[');
    return has_them ? cell.substr(1, cell.size() - 2) : cell;
}

bool is_known_unit(std::string_view cell) {
    cell = without_brackets(cell);
    return seconds_in(cell) || is_degrees(cell) || !length_unit_named(cell).empty();
}

/// TrackMate writes two rows of longer and shorter names and one of units, EthoVision the last.
/// Returns how many such rows there are.
std::size_t take_rows_below(const std::vector<CsvRow>& rows, const TrackOptions& options,
                            Names& names) {
    const std::optional<std::size_t> x = first_axis(names, options.columns);
    std::size_t count = 0;
    for (; count + 1 < rows.size() && !holds_values(rows[count]); ++count) {
        const Names cells = cells_of(rows[count]);
        const bool has_unit = std::any_of(cells.begin(), cells.end(), is_known_unit);
        const bool has_names = !find_points(cells).empty();
        // A start file's units are not used, so none would be refused in place of a wrong cell.
        if (!has_unit && !has_names && (!x || is_gap(rows[count][*x]) || options.start)) break;
        if (has_names) continue;
        for (std::size_t column = 0; column < std::min(names.size(), cells.size()); ++column)
            if (!is_gap(cells[column]) && column_name(names[column]).unit.empty())
                names[column] += fmt::format(" ({})", without_brackets(cells[column]));
        return count + 1;
    }
    return count;
}

/// Whether these are DeepLabCut's x, y and likelihood, with maybe one more for the frame.
bool are_coords(const Names& names) {
    const auto count = [&](const Names& words) {
        return static_cast<std::size_t>(std::count_if(
            names.begin(), names.end(),
            [&](const std::string& name) { return has_word(words, lowercase(name)); }));
    };
    return count({"coords"}) == 1 ||
           (count({"likelihood"}) > 0 && count({"x", "y", "z", "likelihood", ""}) == names.size());
}

/// The rows of individuals and of body parts, which stand above that of the coords. Both are empty
/// if there are none.
std::pair<CsvRow, CsvRow> upper_rows(const TableReader& table, std::optional<std::size_t> index) {
    std::vector<CsvRow> rows;
    CsvRow row;
    for (const std::string& line : table.lines_above()) {
        row.split(line, table.separator());
        if (row.filled_size() > 1) rows.push_back(row);
    }
    std::pair<CsvRow, CsvRow> found;
    if (index && !table.header()[*index].empty()) {
        for (const CsvRow& upper : rows) {
            if (lowercase(upper[*index]) == "individuals") found.first = upper;
            if (lowercase(upper[*index]) == "bodyparts") found.second = upper;
        }
        return found;
    }
    // Saved without its index, a table lacks the rows' names. The scorer comes first.
    if (!rows.empty()) found.second = rows.back();
    if (rows.size() > 2) found.first = rows[rows.size() - 2];
    return found;
}

void take_stacked_rows(const TableReader& table, TrackHeader& header) {
    Names& names = header.names;
    std::optional<std::size_t> index;
    for (std::size_t column = names.size(); column-- > 0;)
        if (lowercase(names[column]) == "coords" || (column == 0 && !index && names[0].empty()))
            index = column;
    const std::pair<CsvRow, CsvRow> upper = upper_rows(table, index);
    std::map<Names, std::size_t> columns;
    const auto key_of = [&](std::size_t column, const std::string& coord) {
        return Names{std::string(upper.first[column]), std::string(upper.second[column]), coord};
    };
    for (std::size_t column = 0; column < names.size(); ++column)
        columns.emplace(key_of(column, column_name(names[column]).stem), column);
    for (std::size_t column = 0; column < names.size(); ++column) {
        const Names key = key_of(column, column_name(names[column]).stem);
        names[column] = trimmed(fmt::format("{} {} {}", key[0], key[1], names[column]));
        if (key[2] != "x") continue;
        if (columns.at(key) != column) {
            // Nothing above tells these from the earlier ones, so no layout fits.
            header.bodies.clear();
            break;
        }
        PointColumns body{.individual = key[0], .point = key[1]};
        for (const char* coord : {"x", "y", "z"}) {
            if (!columns.contains(key_of(column, coord))) break;
            body.axes.push_back(columns.at(key_of(column, coord)));
        }
        if (columns.contains(key_of(column, "likelihood")))
            body.likelihood = columns.at(key_of(column, "likelihood"));
        header.bodies.push_back(std::move(body));
    }
    // "single" holds the points that are of no animal, such as the corners of a cage.
    const auto is_single = [](const PointColumns& body) { return body.individual == "single"; };
    if (!std::all_of(header.bodies.begin(), header.bodies.end(), is_single))
        std::erase_if(header.bodies, is_single);
    std::erase_if(header.bodies, [](const PointColumns& body) { return body.axes.size() < 2; });
    if (index) names[*index] = "frame";
    header.program = tracker::deeplabcut;
}

std::optional<double> stated_rate(const Names& lines) {
    for (const std::string& line : lines) {
        const std::string text =
            lowercase(line.substr(std::min(line.find_first_not_of("# \t\""), line.size())));
        for (const char* key : {"framerate", "frame rate", "frame_rate", "fps"})
            if (text.starts_with(key)) return stated_number(text, key);
    }
    return std::nullopt;
}

/// seconds,x1,y1,x2,y2; newer versions write "time".
bool is_of_idtracker(const Names& names) {
    if (names.size() < 3 || names.size() % 2 == 0) return false;
    for (std::size_t column = 1; column < names.size(); ++column)
        if (lowercase(names[column]) != fmt::format("{}{}", "yx"[column % 2], (column + 1) / 2))
            return false;
    return has_word({"time", "seconds"}, lowercase(names[0]));
}

bool repeats_times(const std::vector<CsvRow>& rows) {
    std::size_t repeats = 0;
    for (std::size_t row = 1; row < rows.size(); ++row)
        if (rows[row][0] == rows[row - 1][0] && cells_of(rows[row]) != cells_of(rows[row - 1]))
            ++repeats;
    return repeats >= 3;
}

}  // namespace

TableKind track_table_kind(const TrackOptions& options) {
    return {
        {"x", "y"},
        "tracks: a table with columns such as frame, id, x and y, a .npy, a .npz or HDF5",
        [&](const CsvRow& row) { return first_axis(cells_of(row), options.columns).has_value(); }};
}

bool table_has_positions(ByteSource source, const TrackOptions& options) {
    try {
        const TableKind kind = track_table_kind(options);
        const TableReader table(std::move(source), "", kind);
        return kind.is_header(table.header()) || options.columns.contains("x") ||
               options.columns.contains("lon");
    } catch (const InputError&) {
        return false;
    }
}

TrackHeader read_track_header(TableReader& table, const TrackOptions& options) {
    TrackHeader header{.names = cells_of(table.header()), .fps = stated_rate(table.lines_above())};
    const std::vector<CsvRow> rows = table.rows_ahead(5);
    std::size_t skipped = 0;
    if (are_coords(header.names) && !table.lines_above().empty()) {
        take_stacked_rows(table, header);
        // pandas gives the name of an index a row of its own.
        if (!rows.empty() && rows[0].filled_size() == 1 && !holds_values(rows[0])) skipped = 1;
    } else if (table.has_header()) {
        header.program = program_with(header.names);
        const bool starts_with_id = has_word({"id", "persid"}, compact_name(header.names[0]));
        const bool has_its_units = has_word(header.names, "x/m") || has_word(header.names, "x/cm");
        if (table.header_is_comment() && starts_with_id && (header.fps || has_its_units))
            header.program = tracker::petrack;
        header.has_every_frame =
            is_of_idtracker(header.names) && repeats_times(table.rows_ahead(200));
        skipped = take_rows_below(rows, options, header.names);
    }
    if (skipped < rows.size()) header.first_cells = cells_of(rows[skipped]);
    header.first_cells.resize(header.names.size());
    for (; skipped > 0; --skipped) table.next_row();
    return header;
}

std::string_view program_with(const Names& names) {
    std::set<std::string> compact;
    for (const std::string& name : names) compact.insert(compact_name(name));
    const auto has = [&](const Names& all) {
        return std::all_of(all.begin(), all.end(),
                           [&](const std::string& name) { return compact.contains(name); });
    };
    const auto is_of_trex = [](const std::string& name) {
        return lowercase(name).starts_with("x#");
    };
    if (std::any_of(names.begin(), names.end(), is_of_trex) || has({"cmperpixel"}))
        return tracker::trex;
    if (has({"xbody", "imagenumber"})) return tracker::fasttrack;
    if (has({"positionx", "trackid"})) return tracker::trackmate;
    if (has({"xcenter", "trialtime"})) return tracker::ethovision;
    if (has({"locationlong", "locationlat"})) return tracker::movebank;
    if (has({"frameidx", "instancescore"})) return tracker::sleap;
    if (has({"persid", "frame"})) return tracker::petrack;
    // Users add columns to its table, and move them.
    const auto has_bare = [&](const char* wanted) {
        return std::any_of(names.begin(), names.end(),
                           [&](const std::string& name) { return lowercase(name) == wanted; });
    };
    if ((has_bare("x1") && has_bare("y1") && (has_bare("time") || has_bare("seconds"))) ||
        has({"frame", "time", "individual", "x", "y", "probability"}))
        return tracker::idtracker;
    return {};
}

std::optional<double> stated_number(std::string_view text, std::string_view key) {
    const std::size_t at = text.find(key);
    if (at == std::string_view::npos) return std::nullopt;
    text.remove_prefix(at + key.size());
    text.remove_prefix(std::min(text.find_first_not_of(" \t:=,;\""), text.size()));
    text = text.substr(0, text.find_first_not_of("0123456789.,e+-"));
    const auto number = read_number(text.substr(0, text.find_last_not_of(',') + 1));
    return number ? number->value : std::optional<double>();
}

void take_idtracker_attributes(std::optional<double> frames_per_second,
                               std::optional<double> length_unit, TrackInfo& info) {
    info.y_down = true;
    if (frames_per_second > 0.0) {
        info.fps = frames_per_second;
        info.fps_source = "the attribute 'frames_per_second'";
    }
    if (!length_unit) return;
    info.unit = pixels;
    // Without a calibration it is negative or NaN.
    if (*length_unit > 1e-12 && *length_unit < 1e12) info.calibration = length_unit;
}

}  // namespace throng
